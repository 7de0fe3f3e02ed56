package chatapi

import (
	"fmt"
	"strings"
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

const memory = "memory/MEMORY.md"

func TestAnAgentIsShownNoSecretThatStandsNearAChange(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit("playbooks/main.md", "The key is "+Key+"\n")
	owner := serve(r)
	agent := Client{T: t, URL: owner.URL, Token: r.Home.Tokens().Agent}
	body := `{"justification": "Why", "files": [{"path": "playbooks/main.md", "append": "Be brief."}]}`
	seen := agent.Expect(201, "POST /proposals", body) + agent.Expect(200, "GET /proposals/1", "")
	Mentions(t, seen, "The key is", "+Be brief.")
	if strings.Contains(seen, Key) {
		t.Errorf("it was shown %s", seen)
	}
	Mentions(t, owner.Expect(200, "GET /proposals/1", ""), Key)
}

func TestAnAgentProposesAndOnlyTheOwnerApproves(t *testing.T) {
	t.Parallel()
	r := New(t)
	owner := serve(r)
	agent := Client{T: t, URL: owner.URL, Token: r.Home.Tokens().Agent}
	base := r.Tip("main")
	body := `{"justification": "Why", "title": "Note it", "base": "` + base + `", ` +
		`"files": [{"path": "memory/MEMORY.md", "content": "New.\n"}]}`
	p := Decode[proposals.Proposal](t, agent.Expect(201, "POST /proposals", body))
	yes := `{"digest": "` + p.Digest + `"}`
	agent.Expect(403, "POST /proposals/1/approve", yes)
	owner.Expect(409, "POST /proposals/1/approve", `{"digest": "0000000000000000"}`)
	Mentions(t, owner.Expect(200, "POST /proposals/1/approve", yes),
		`"state":"applied"`, `"via":"http"`, `"title":"Note it"`)
	owner.Expect(409, "POST /proposals/1/deny", "")
	Mentions(t, agent.Expect(409, "POST /proposals", body), "stale")
	Mentions(t, owner.Expect(200, "POST /proposals/1/revert", ""), `"reverts":1`)
	deletion := `{"justification": "Why", "files": [{"path": "assent.yaml", "delete": true}]}`
	Mentions(t, agent.Expect(201, "POST /proposals", deletion), `"rule":"destruction"`)
	Mentions(t, agent.Expect(200, "GET /ledger?proposal=1", ""), `"event":"proposed","actor":"assistant"`)
}

func TestListsRunNewestFirstInPages(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	for i := range 4 {
		r.Propose(ledger.Pending, Append(memory, fmt.Sprint(i)))
	}
	c.Expect(200, "POST /proposals/3/deny", `{"reason": "No."}`)
	c.Expect(200, "POST /proposals/2/review", "")
	for route, want := range map[string]string{
		"/proposals":                       "[{4} {3} {2} {1}] []",
		"/proposals?limit=2&before=4":      "[{3} {2}] []",
		"/proposals?state=pending&limit=2": "[{4} {2}] []",
		"/proposals?state=denied":          "[{3}] []",
		"/ledger?limit=2&before=13":        "[] [{12} {11}]",
		"/ledger?proposal=3&limit=2":       "[] [{13} {9}]",
	} {
		list := Decode[struct{ Proposals, Events []struct{ ID int } }](t, c.Expect(200, "GET "+route, ""))
		if got := fmt.Sprint(list.Proposals, list.Events); got != want {
			t.Errorf("%s: got %s, want %s", route, got, want)
		}
	}
}
