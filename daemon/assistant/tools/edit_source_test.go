package tools_test

import (
	"testing"

	"assent/configs"
	"assent/daemon/assistant/tools"

	. "assent/daemon/daemontest"
)

func TestEditSourceIsWithheldOutsideACheckoutAndSaysHowToGetOne(t *testing.T) {
	tool, _ := tools.BuiltIn().Find(tools.EditSource)
	Mentions(t, tool.WithheldFromAgents(configs.LoadFiles(configs.Starter())), "--source URL", "source.enabled: true")
}

func TestEditSourceChangesSeveralFilesUnderTheGatesRules(t *testing.T) {
	r := New(t, "source.enabled: true")
	r.Commit("a.txt", "one two\n", "b.txt", "old\n")
	edit := func(files string, want tools.Status, passages ...string) tools.Result {
		return call(r, "edit_source", `{"justification": "Tidy", "files": [`+files+`]}`, want, passages...)
	}
	r.Approve(edit(`{"path": "a.txt", "replace": [{"find": "two", "with": "2"}]}, `+
		`{"path": "b.txt", "delete": true}, {"path": "c/d.txt", "content": "new\n"}`, tools.Pending).Proposal)
	if got := r.Git("show", "--format=", "--name-status", "--no-notes"); got != "M\ta.txt\nD\tb.txt\nA\tc/d.txt" {
		t.Error(got)
	}
	edit(`{"path": "../x", "content": "x"}`, tools.Vetoed, "path")
	edit(`{"path": "assent.yaml", "append": "locked: []"}`, tools.Vetoed, "protected")
	edit(`{"path": "a.txt"}`, tools.Failed, "exactly one")
}
