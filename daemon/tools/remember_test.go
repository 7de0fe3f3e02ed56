package tools_test

import (
	"strings"
	"testing"

	"assent/daemon/tools"

	. "assent/daemon/daemontest"
)

func TestRememberAddsPinsCorrectsAndForgets(t *testing.T) {
	r := New(t)
	r.Commit("memory/MEMORY.md", "# Memory\r\n\r\n* Has a cat,\r\n  called Mog.\r\n- Has a car.\r\n")
	for _, step := range [][3]string{
		{`{"text": "Likes\n# tea."}`, "Has a car.\r\n- Likes # tea.\r\n", ""},
		{`{"forget": "called mog"}`, "# Memory\r\n\r\n- Has a car.\r\n", ""},
		{`{"text": "Lives in Oslo.", "pin": true}`, "tea.", "\n- Lives in Oslo.\n"},
		{`{"text": "Lives in Bergen.", "forget": "- Lives in Oslo"}`, "tea.", "owner\n\n- Lives in Bergen.\n"},
	} {
		r.Approve(call(r, "remember", step[0], tools.Pending).Proposal)
		Mentions(t, r.Read("memory/MEMORY.md"), step[1])
		Mentions(t, r.Read("memory/USER.md"), step[2])
	}
	call(r, "remember", `{"text": "lives in bergen"}`, tools.OK, "already")
	call(r, "remember", `{"forget": "Li"}`, tools.Failed, "2 entries")
	call(r, "remember", `{"forget": "Memory"}`, tools.Failed, "no entry")
	call(r, "remember", `{"pin": true}`, tools.Failed, "give text")
}

func TestRememberKeepsAKeyOutOfGit(t *testing.T) {
	r := New(t, "tools.remember: allow")
	call(r, "remember", `{"text": "The key is `+Key+`"}`, tools.Vetoed, "secret")
	if strings.Contains(r.Git("cat-file", "--batch-all-objects", "--batch")+r.Git("branch"), Key[4:20]) {
		t.Error("the key is in git")
	}
}
