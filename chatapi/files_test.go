package chatapi

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"assent/daemon/gate/audit"
	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

const notesPath = "playbooks/notes.md"

// proposalOf returns the number of the proposal behind a commit, or 0.
func proposalOf(s audit.Source) int {
	if s.Proposal == nil {
		return 0
	}
	return s.Proposal.ID
}

func TestOnlyTheSteeringFilesAreListedAndRead(t *testing.T) {
	r := New(t)
	r.Commit("main.go", "package main\n", "AGENTS.md", "Be brief.\n", "skills/a #1?/logo.png", "\x89PNG\x00")
	c := serve(r)
	list := Decode[audit.Files](t, c.Expect(200, "GET /files", ""))
	Mentions(t, fmt.Sprint(list.Files), "{playbooks/main.md playbook true}", "{assent.yaml settings false}",
		"{AGENTS.md instructions false}", "{skills/a #1?/logo.png skill false}", " charter false}")
	if strings.Contains(fmt.Sprint(list.Files), "main.go") || string(list.Commit) != r.Tip("main") {
		t.Errorf("got %+v", list)
	}
	for _, path := range []string{
		"main.go", "playbooks", "playbooks/gone.md", "playbooks/main.md/x", ".git/config", "",
		"playbooks%2F..%2Fmain.go", "%2Fassent.yaml", "playbooks/a%00b", "playbooks/a%0Ab",
	} {
		c.Expect(404, "GET /files/"+path, "")
	}
	Mentions(t, c.Expect(422, "GET /files/skills/a%20%231%3F/logo.png", ""), "not UTF-8 text")
}

func TestEachLineOfAFileHasItsOriginNowAndAtAPastCommit(t *testing.T) {
	r := New(t)
	r.Commit(notesPath, "\ufeffBy hand.\r\n\tIndented.\r\n\r\n")
	r.Land(Append(notesPath, "Approved."))
	past := r.Tip("main")
	r.Land(Replace(notesPath, "By hand.", "Reworded."))
	r.Commit("memory/later.md", "")
	c := serve(r)
	for query, want := range map[string]string{
		"":                     `"Reworded.\n\tIndented.\n\nApproved.\n" [2 0 0 1]`,
		"&commit=" + past:      `"By hand.\n\tIndented.\n\nApproved.\n" [0 0 0 1]`,
		"&commit=" + past[:10]: `"By hand.\n\tIndented.\n\nApproved.\n" [0 0 0 1]`,
	} {
		f := Decode[audit.File](t, c.Expect(200, "GET /files/"+notesPath+"?blame=true"+query, ""))
		var ids []int
		for _, commit := range f.Lines {
			ids = append(ids, proposalOf(f.Origins[commit]))
		}
		if got := fmt.Sprintf("%q %v", f.Content, ids); got != want {
			t.Fatalf("%q: got %s, want %s", query, got, want)
		}
		byHand, approved := f.Origins[f.Lines[1]], f.Origins[f.Lines[3]]
		if byHand.Author != gittest.Owner || approved.Proposal.Approval.By != gittest.Owner {
			t.Errorf("%q: got %+v", query, f.Origins)
		}
	}
	Mentions(t, c.Expect(200, "GET /files/memory/later.md?blame=true", ""), `"content":""`)
	c.Expect(404, "GET /files/memory/later.md?commit="+past, "")
	list := c.Expect(200, "GET /files?commit="+past, "")
	if Mentions(t, list, `"commit":"`+past, `"tip":"`+r.Tip("main")); strings.Contains(list, "later.md") {
		t.Errorf("got %s", list)
	}
}

func TestFilesSayWhatIsInForceWhileMainDoesNotLoad(t *testing.T) {
	r := New(t)
	c, good := serve(r), r.Tip("main")
	r.Commit("assent.yaml", "playbook: gone\n")
	bad := r.Tip("main")
	Mentions(t, c.Expect(200, "GET /files", ""), `"in_force":"`+good, `"commit":"`+bad, "gone")
	Mentions(t, c.Expect(200, "GET /files/assent.yaml", ""), "playbook: gone")
	r.Commit("assent.yaml", "playbook: main\n")
	Mentions(t, c.Expect(200, "GET /files?commit="+bad, ""), "playbooks/main.md")
}

func TestWhyExplainsALineOrAText(t *testing.T) {
	r := New(t)
	r.Commit(notesPath, "By hand.\r\nDoomed.\r\nSee gone.md:1\r\n")
	r.Land(Append(notesPath, "- Prefer zebras."))
	r.Land(Replace(notesPath, "Doomed.\n", ""))
	c := serve(r)
	for query, want := range map[string]string{
		"path=" + notesPath + "&line=1": `1 "By hand." false 0`,
		"path=" + notesPath + "&line=3": `3 "- Prefer zebras." false 1`,
		"text=-+prefer+ZEBRAS":          `3 "- Prefer zebras." false 1`,
		"text=doomed":                   `0 "doomed" true 2`,
	} {
		o := Decode[struct{ Origins []audit.Origin }](t, c.Expect(200, "GET /why?"+query, "")).Origins[0]
		if got := fmt.Sprintf("%d %q %v %d", o.Line, o.Text, o.Removed, proposalOf(o.Source)); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
	Mentions(t, c.Expect(404, "GET /why?path=gone.md&line=1", ""), "has no file")
}

func TestTheLedgerIsSearchedByChangedTextAndPath(t *testing.T) {
	r := New(t)
	r.Commit(notesPath, "A neighbour.\n")
	r.Land(Append(notesPath, "- Prefer zebras."))
	r.Land(Replace(notesPath, "zebras", "Éléphants"))
	r.Propose(ledger.Pending, Append("playbooks/code.md", "- Writes C++."))
	c := serve(r)
	c.Expect(200, "POST /proposals/3/deny", `{"reason": "Untrue."}`)
	for text, want := range map[string][]int{
		"ZEBRAS": {2, 1}, "éléphants": {2}, "playbooks/COD": {3}, "untrue": {3}, "+": {3}, "neighbour": nil, "@@": nil,
	} {
		body := c.Expect(200, "GET /ledger?event=applied,denied&text="+url.QueryEscape(text), "")
		var got []int
		for _, e := range Decode[struct{ Events []ledger.Event }](t, body).Events {
			got = append(got, e.Proposal)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
	Mentions(t, c.Expect(200, "GET /ledger?proposal=3&text=zebras", ""), `"events":[]`)
}

func TestABadQuestionAboutAFileNamesItsFault(t *testing.T) {
	r := New(t)
	c := serve(r)
	for _, tt := range []struct {
		status      int
		route, want string
	}{
		{422, "/files?commit=main", "must be the hash"},
		{422, "/files?commit=" + strings.Repeat("0", 40), "must be the hash"},
		{422, "/files/assent.yaml?commit=" + strings.TrimSpace(r.Git("rev-parse", "main^{tree}")), "must be the hash"},
		{400, "/files/assent.yaml?blame=yes", "true or false"},
		{400, "/why", "or else text"},
		{400, "/why?path=assent.yaml", "or else text"},
		{400, "/why?text=a&line=1", "or else text"},
		{400, "/why?path=assent.yaml&line=0", "above 0"},
		{404, "/why?path=assent.yaml&line=9999", "lines on main"},
		{404, "/why?text=--never-written", "never had"},
		{422, "/why?text=+", "single line"},
		{422, "/why?text=a%0Ab", "single line"},
		{422, "/why?text=a%00b", "single line"},
		{422, "/why?text=" + strings.Repeat("a", 5000), "4096 bytes"},
	} {
		Mentions(t, c.Expect(tt.status, "GET "+tt.route, ""), tt.want)
	}
}

func TestAnAgentReadsTheFilesWithSecretsMasked(t *testing.T) {
	r := New(t)
	c, secret := serve(r), r.Home.Tokens().Owner
	r.Commit(notesPath, "The password is "+secret+".\n")
	r.Git("commit", "--amend", "-m", "Keep "+secret)
	r.Commit("assent.yaml", "playbook: "+secret+"\n")
	agent := Client{T: t, URL: c.URL, Token: r.Home.Tokens().Agent}
	for _, route := range []string{
		"/files", "/files/" + notesPath + "?blame=true", "/why?text=password+is", "/why?line=1&path=" + notesPath,
	} {
		if body := agent.Expect(200, "GET "+route, ""); strings.Contains(body, secret) {
			t.Errorf("%s: got %s", route, body)
		}
	}
	Mentions(t, c.Expect(200, "GET /files/"+notesPath, ""), secret)

	// Nor can it guess a secret by searching, before or after that is removed.
	for range 2 {
		agent.Expect(404, "GET /why?text="+secret[:20], "")
		c.Expect(200, "GET /why?text="+secret[:20], "")
		r.Commit(notesPath, "Gone.\n", "assent.yaml", "playbook: main\n")
	}
}
