package reflection_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"assent/configs"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
)

const stateFile = ".git/assent/reflection.json"

// ownersVersion returns the owner's edited version of a proposal.
func ownersVersion(r *Rig, p *proposals.Proposal, edit proposals.FileEdit) *proposals.Proposal {
	r.T.Helper()
	edits, _ := proposals.Edits([]proposals.FileEdit{edit}, "")
	revised, err := r.Gate.Revise(r.T.Context(), p.ID, proposals.Revision{Digest: p.Digest, Edits: edits})
	if err != nil {
		r.T.Fatal(err)
	}
	return revised
}

func TestQuotesStoredInFormat1AreShownAndGetTheirProposalsNumber(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := correctedTwice(r)
	revised := ownersVersion(r, p, Append("playbooks/main.md", "- Use grams."))
	want := quotes(r, p)
	r.Write(stateFile, fmt.Sprintf(`{"format":1,"read":{%[1]q:4},"corrections":[],"grounds":[
		{"justification":"It was never proposed.","sources":[]},
		{"justification":%[2]q,"sources":[{"conversation":%[1]q,"message":0},{"conversation":%[1]q,"message":2}]}]}`,
		want[0].Conversation, p.Justification))
	check := func() {
		t.Helper()
		if got := JSON(quotes(r, p)); got != JSON(want) || got != JSON(quotes(r, revised)) {
			t.Errorf("the quotes are %s, and those of the owner's version %v", got, quotes(r, revised))
		}
	}
	check()
	says(r, "Hello")
	expectProposals(r, 0, nothing)
	check()
	stored := r.Read(stateFile)
	if Mentions(t, stored, `"format":2`, `{"proposal":1,"sources"`); strings.Contains(stored, "justification") {
		t.Errorf("the file has %s", stored)
	}
}

func TestAProposalHasItsQuotesBeforeItsNumberIsStored(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Land(Write("memory/other.md", "Other.\n"))
	p := correctedTwice(r)
	want := JSON(quotes(r, p))
	// The run stored the next number, another proposal took that number, and the run was killed after it submitted.
	stored := r.Read(stateFile)
	Mentions(t, stored, `"proposal":2,`)
	r.Write(stateFile, strings.Replace(stored, `"proposal":2,`, `"proposal":1,"or_later":true,`, 1))
	if got := JSON(quotes(r, p)); got != want || len(quotes(r, r.Expect(1, ledger.Applied))) > 0 {
		t.Errorf("the quotes are %s, or the other proposal has some", got)
	}
	if err := os.Remove(r.Dir + "/" + stateFile); err != nil || len(quotes(r, p)) > 0 {
		t.Errorf("with no file, the quotes are %v; %v", quotes(r, p), err)
	}
}

func TestTheOwnersVersionOfAReplacedMemoryKeepsItsQuotes(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(configs.MemoryPath, "- The owner drives a van\n")
	says(r, "since I sold the van I cycle")
	p := expectProposals(r, 1, nothing, news("The owner has sold the van."),
		Say(`{"answer": "contradicts"}`))[0]
	revised := ownersVersion(r, p, Write(configs.MemoryPath, "- The owner cycles\n"))
	Mentions(t, quotes(r, revised), "since I sold the van I cycle")
}
