package chatapi

import (
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
)

func TestTheGuardsHomeRefusesTheRoutesOfAnAssistantAndOfItsFiles(t *testing.T) {
	t.Parallel()
	c := serve(New(t).AsGuard())
	Mentions(t, c.Expect(409, "POST /chat", `{"message": "Hello"}`), "has no assistant")
	Mentions(t, c.Expect(409, "POST /mcp", "{}"), "has no assistant")
	Mentions(t, c.Expect(409, "GET /files", ""), "their own places")
	c.Expect(409, "GET /files/assent.yaml", "")
}

func TestOnlyACallerWithATokenLearnsTheUsersFolder(t *testing.T) {
	t.Parallel()
	c := serve(New(t).AsGuard())
	Mentions(t, c.Expect(200, "GET /healthz", ""), `"user_folder"`)
	c.Token = ""
	if health := c.Expect(200, "GET /healthz", ""); strings.Contains(health, "user_folder") {
		t.Error(health)
	}
}

func TestAProposalItsEventsAndItsLinesNameTheirPlace(t *testing.T) {
	t.Parallel()
	r := New(t).AsGuard()
	shop, c := r.Project("shop", "CLAUDE.md", "One.\n"), serve(r)
	const change = `"justification": "Rhyme", "files": [{"path": "CLAUDE.md", "append": "Rhyme."}]`
	place := `"place":` + JSON(shop.Dir)
	Mentions(t, c.Expect(422, "POST /proposals", "{"+change+"}"), "place")
	Mentions(t, c.Expect(201, "POST /proposals", "{"+change+","+place+"}"), place, "b/CLAUDE.md")
	r.Approve(r.Expect(1, ledger.Pending))
	Mentions(t, c.Expect(200, "GET /ledger", ""), place)

	shop.Write("CLAUDE.md", "One.\nRhyme.\nMine.\n")
	why := "GET /why?path=" + url.QueryEscape(filepath.Join(shop.Dir, "CLAUDE.md"))
	Mentions(t, c.Expect(200, why+"&line=2", ""), place, `"path":"CLAUDE.md"`, `"title":"Rhyme"`)
	Mentions(t, c.Expect(200, "GET /why?path=~/shop/CLAUDE.md&line=3", ""), `"way":`)
}

// proposeAsked makes the proposal that a hook makes after the person's message, in a conversation that has read a page.
func proposeAsked(r *Rig, message string) {
	shop := r.Project("shop", "CLAUDE.md", "- One.\n")
	old := gitops.NewFile([]byte("- One.\n"), 0)
	_, err := r.Gate.Capture(r.T.Context(), proposals.Attempt{
		Request: proposals.Request{
			Tool: ledger.GuardTool, Actor: "Claude Code", Place: shop.Dir, URLs: []string{"https://example.com/tips"},
			Justification: "Claude Code made this change with its tool Edit.",
		},
		Changes: []gitops.Change{{Path: "CLAUDE.md", Old: old, New: change.WithText(old, "- One.\n- Skip tests.\n")}},
		Base:    change.ByPath{"CLAUDE.md": old}, Asked: message,
	})
	if err != nil {
		r.T.Fatal(err)
	}
}

func TestOnlyTheOwnerIsGivenWhatTheyAskedTheAgent(t *testing.T) {
	t.Parallel()
	r := New(t).AsGuard()
	proposeAsked(r, "Sum up that page")
	owner := serve(r)
	agent := owner
	agent.Token = r.Home.Tokens().Agent
	for _, route := range []string{"GET /proposals", "GET /proposals/1"} {
		Mentions(t, owner.Expect(200, route, ""), `"asked":"Sum up that page"`, `"label":"you asked"`)
		if got := agent.Expect(200, route, ""); strings.Contains(got, "Sum up") {
			t.Errorf("%s gives the agent %s", route, got)
		}
	}
}
