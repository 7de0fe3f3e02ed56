package chatapi

import (
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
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
