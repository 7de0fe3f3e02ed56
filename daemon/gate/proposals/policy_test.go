package proposals_test

import (
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestPolicyAppliesAnAddedMemoryAndNothingElse(t *testing.T) {
	t.Parallel()
	r := New(t, "tools.remember: allow")
	approve := func(tool string, urls []string, files ...proposals.FileEdit) error {
		edits, _ := proposals.Edits(files, "")
		p, err := r.Gate.Submit(t.Context(), proposals.Request{
			Tool: tool, Actor: ledger.Assistant, Justification: "Why not", Edits: edits, URLs: urls,
		})
		if err != nil {
			t.Fatal(err)
		}
		_, err = r.Gate.ApproveByPolicy(t.Context(), p.ID, p.Digest)
		return err
	}
	fact := Append("memory/MEMORY.md", "- A fact.")
	for _, err := range []error{
		approve("remember", nil, Append("playbooks/main.md", "- A rule.")),
		approve("remember", nil, Write("memory/other.md", "- A fact.")),
		approve("remember", nil, fact, Write("playbooks/new.md", "A rule.")),
		approve("remember", nil, Replace("memory/MEMORY.md", "Memory", "Rules")),
		approve("remember", []string{"https://a.example"}, fact),
		approve("http", nil, fact),
	} {
		Mentions(t, err, "needs the owner's yes")
	}
	if err := approve("remember", nil, Append("memory/USER.md", "- A fact.")); err != nil {
		t.Error(err)
	}
	r.Commit("assent.yaml", "action_tool_policy: allow\ntools.remember: ask\n")
	Mentions(t, approve("remember", nil, fact), "needs the owner's yes")
}
