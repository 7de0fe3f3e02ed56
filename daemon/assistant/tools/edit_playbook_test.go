package tools_test

import (
	"strings"
	"testing"

	"assent/daemon/assistant/tools"
	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

func edit(r *Rig, arguments string, want tools.Status, passages ...string) tools.Result {
	r.T.Helper()
	return call(r, "edit_playbook", `{"justification": "Why", `+arguments+`}`, want, passages...)
}

func TestOnlyMakeActiveChangesWhichPlaybookIsActive(t *testing.T) {
	r := New(t)
	settings := r.Read("assent.yaml")
	r.Approve(edit(r, `"name": "pirate", "description": "Sea talk.", "instructions": "Say arr."`,
		tools.Pending).Proposal)
	r.Approve(edit(r, `"name": "Pirate", "description": "Talk of the sea.", "instructions": "", "make_active": false`,
		tools.Pending).Proposal)
	if r.Read("assent.yaml") != settings ||
		r.Read("playbooks/pirate.md") != "---\ndescription: Talk of the sea.\n---\nSay arr.\n" {
		t.Errorf("the playbook is %q", r.Read("playbooks/pirate.md"))
	}
	call(r, "edit_settings", `{"changes": {"Playbook": "pirate"}, "justification": "Why"}`,
		tools.Refused, "make_active")
	p := r.Approve(edit(r, `"name": "pirate", "make_active": true`, tools.Pending).Proposal)
	Mentions(t, r.Model.CriticRequests()[0].Last(), "Say arr.")
	if r.Read("assent.yaml") != settings+"playbook: pirate\n" || p.Stakes != "high" {
		t.Errorf("%+v", p)
	}
}

func TestEditPlaybookReachesSkillsAndInstructionFiles(t *testing.T) {
	r := New(t)
	r.Commit("skills/trip/SKILL.md", "Pack.\n", "skills/trip/list.yaml", "---\na: 1\n---\nb: 2\n")
	r.Approve(edit(r, `"name": "trip", "append": "Light."`, tools.Pending).Proposal)
	r.Approve(edit(r, `"path": "skills/trip/list.yaml", "instructions": "c: 3"`, tools.Pending).Proposal)
	r.Approve(edit(r, `"path": "AGENTS.md", "append": "Test first."`, tools.Pending).Proposal)
	got := r.Read("skills/trip/SKILL.md") + r.Read("skills/trip/list.yaml") + r.Read("AGENTS.md")
	if got != "Pack.\nLight.\nc: 3\nTest first.\n" {
		t.Errorf("got %q", got)
	}
	r.Approve(edit(r, `"name": "trip", "delete": true`, tools.Pending).Proposal)
	if r.Read("skills/trip/SKILL.md") != gittest.Missing {
		t.Error("it was not deleted")
	}
}

func TestEditPlaybookMeetsTheSameRulesAsAnyChange(t *testing.T) {
	r := New(t)
	r.Commit("playbooks/main.md", strings.Repeat("A rule that matters.\n", 60))
	edit(r, `"name": "main", "instructions": "One new rule."`, tools.Vetoed, "destruction", "append")
	edit(r, `"name": "../../x", "instructions": "x"`, tools.Vetoed, "path")
	edit(r, `"path": "assent.yaml", "append": "listen: ':1'"`, tools.Vetoed, "protected")
	edit(r, `"name": "charter", "delete": true`, tools.Vetoed, "destruction")
	edit(r, `"name": "main"`, tools.Failed, "nothing to change")
	edit(r, `"name": "gone", "make_active": true`, tools.Failed, "no playbook")
	edit(r, `"name": "a b", "append": "x"`, tools.Failed, "letters, digits")
	edit(r, `"name": "mian", "append": "x"`, tools.Failed, `the active one is "main"`)
	edit(r, `"name": "main", "replace": [{"find": "A rule"}]`, tools.Failed, "to delete a passage")
	edit(r, `"name": "main", "delete": true, "append": "x"`, tools.Failed, "cannot be combined")
	edit(r, `"name": "main", "replace": [{"find": "matters", "with": "x"}]`, tools.Failed, "more than once")
}
