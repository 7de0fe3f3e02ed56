package agent_test

import (
	"strings"
	"testing"

	"assent/daemon/assistant/consent"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestTheModelHearsOnceOfWhatTheOwnerDecidedElsewhere(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.audience = consent.Away
	s.say("Go", addRule("Rhyme."), addRule("Be blunt."), done)
	s.Approve(s.Expect(1, ledger.Pending))
	if _, err := s.Gate.Deny(t.Context(), 2, "Too rude.", "cli"); err != nil {
		t.Fatal(err)
	}
	s.say("And?", done)
	Mentions(t, s.lastRequest().Last(), `Proposal 1 ("Rhyme") was approved and applied.`,
		`Proposal 2 ("Be blunt") was denied by the owner, and nothing changed. The reason: Too rude.`)
	s.say("And now?", done)
	if last := s.lastRequest().Last(); strings.Contains(last, "Proposal") {
		t.Errorf("it was told again: %s", last)
	}
}

func TestTheModelHearsWhatBecameOfTheOwnersVersion(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.audience = consent.Away
	s.say("Go", addRule("Answer in French."), done)
	edit := func(id int, rule string) {
		edits, _ := proposals.Edits([]proposals.FileEdit{Append("playbooks/main.md", rule)}, "")
		revision := proposals.Revision{Digest: s.Expect(id, ledger.Pending).Digest, Edits: edits}
		if _, err := s.Gate.Revise(t.Context(), id, revision); err != nil {
			t.Fatal(err)
		}
	}
	edit(1, "- Answer in Dutch.")
	s.say("And?", done)
	Mentions(t, s.lastRequest().Last(), "whose version is proposal 2", `Answer in Dutch.") waits for the owner.`)
	edit(2, "- Answer in German.")
	s.Approve(s.Expect(3, ledger.Pending))
	s.say("And now?", done)
	Mentions(t, s.lastRequest().Last(), "whose version is proposal 3", `Answer in German.") was approved and applied.`)
	s.say("Anything else?", done)
	if last := s.lastRequest().Last(); strings.Contains(last, "Proposal") {
		t.Errorf("it was told again: %s", last)
	}
}

func TestTheModelHearsOfTheVariableThatOverridesItsSetting(t *testing.T) {
	s := newSession(t)
	s.audience = consent.Away
	s.say("Go", Call("edit_settings", `{"changes": {"timezone": "Asia/Tokyo"}, "justification": "Moved"}`), done)
	t.Setenv("ASSENT_TIMEZONE", "Europe/Lisbon") // only now, or the tool would have refused
	s.Approve(s.Expect(1, ledger.Pending))
	s.say("And?", done)
	Mentions(t, s.lastRequest().Last(), "was approved and applied", "ASSENT_TIMEZONE overrides timezone")
}
