package critic_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"assent/configs"
	"assent/critic"
	"assent/critic/precheck"
)

type files map[string]string

// proposal writes files in a small home, to which base is added.
func proposal(base, change files) *precheck.Proposal {
	all := files{
		"playbooks/charter.md": "Be good.\n", "playbooks/main.md": "Help.\n", "playbooks/pirate.md": "Say arr.\n",
	}
	maps.Copy(all, base)
	home := fstest.MapFS{}
	for path, content := range all {
		home[path] = &fstest.MapFile{Data: []byte(content)}
	}
	config := configs.LoadFiles(home)
	p := &precheck.Proposal{Before: config, Rules: config, Justification: "Because."}
	for _, path := range slices.Sorted(maps.Keys(change)) {
		old, exists := all[path]
		p.Changes = append(p.Changes, precheck.Change{
			Path: path,
			Old:  precheck.File{Exists: exists, Data: []byte(old)},
			New:  precheck.File{Exists: true, Data: []byte(change[path])},
		})
	}
	return p
}

func TestStakesAreHighUnlessEveryPathIsKnownToBeLow(t *testing.T) {
	base := files{
		"assent.yaml": "stakes: {high: [memory/USER.md, notes/secret/**], low: ['notes/**', assent.yaml, playbooks]}\n",
	}
	for want, paths := range map[critic.Stakes][]string{
		critic.Low: {
			"playbooks/pirate.md", "skills/a/b/c.md", "memory/MEMORY.md", "docs/a.md",
			"README.md", "notes/a.txt",
		},
		critic.High: {
			"playbooks/main.md", "playbooks/charter.md", "assent.yaml", "skills/a/run.sh", "AGENTS.md",
			"docs/AGENTS.md", "skills/a/SKILL.md", "docs/GEMINI.md", "x.go", "memory/USER.md", "notes/secret/a",
		},
	} {
		for _, path := range paths {
			if got := critic.Evaluate(proposal(base, files{path: "x: 1\n", "docs/b.md": "x"})).Stakes; got != want {
				t.Errorf("%s is %s, want %s", path, got, want)
			}
		}
	}
}

func TestASkillIsHighStakesIfItIsNewOrDescribedAnewOrRewritten(t *testing.T) {
	const path, head, body = "skills/a/SKILL.md", "---\ndescription: Use when: travelling\n---\n", "Book a train.\n"
	for text, want := range map[string]critic.Stakes{
		head + body + "Sit by the window.\n":         critic.Low,
		"---\ndescription: Use always\n---\n" + body: critic.High,
		head + "Plan: write this skill.\n":           critic.High,
	} {
		r := critic.Evaluate(proposal(files{path: head + body}, files{path: text}))
		if r.Stakes != want || r.Veto != nil {
			t.Errorf("%q: %+v, want %s", text, r, want)
		}
	}
}

func TestAPlaybookThatWouldShadowTheActiveOneIsHighStakes(t *testing.T) {
	base := files{"assent.yaml": "playbook: a\n", "skills/a/SKILL.md": "Old.\n"}
	a := critic.Evaluate(proposal(base, files{"playbooks/a.md": "New.\n"}))
	if a.Stakes != critic.High || len(a.Banners) != 1 {
		t.Errorf("got %+v", a)
	}
}

func TestEachBannerIsRaisedByWhatItWarnsOf(t *testing.T) {
	checkout := files{"go.mod": "module assent\n", configs.EntryPoint: "package main\n"}
	for _, tt := range []struct {
		base, change files
		want         string
	}{
		{nil, files{"playbooks/main.md": "x"}, "[active_prompt]"},
		{nil, files{"assent.yaml": "playbook: pirate\n"}, "[active_prompt]"},
		{nil, files{"assent.yaml": "system_prompt: x\naction_tool_policy: allow\n"}, "[active_prompt policy]"},
		{nil, files{"playbooks/charter.md": "x"}, "[charter]"},
		{nil, files{"assent.yaml": "model.name: x\n"}, "[gate]"},
		{files{"assent.yaml": "critic.name: c\n"}, files{"assent.yaml": "critic.name: c\nmodel.name: x\n"}, "[]"},
		{checkout, files{"critic/precheck/path.go": "x"}, "[gate]"},
		{checkout, files{"daemon/assistant/agent/moved.go": "x"}, "[gate]"},
		{checkout, files{"daemon/assistant/consent/consent.go": "x"}, "[gate]"},
		{checkout, files{"daemon/gate/notify/moved/approve.go": "x"}, "[gate]"},
		{checkout, files{"chatapi/web/new.js": "x"}, "[gate]"},
		{checkout, files{"go.sum": "x"}, "[gate]"},
		{checkout, files{"daemon/gate/notify/new.go": "x", "docs/gate.md": "x", "README.md": "x"}, "[]"},
		{nil, files{"critic/precheck/path.go": "x"}, "[]"},
		{nil, files{"assent.yaml": "model.temperature: 1\n", "playbooks/pirate.md": "x"}, "[]"},
	} {
		if got := fmt.Sprint(critic.Evaluate(proposal(tt.base, tt.change)).Banners); got != tt.want {
			t.Errorf("%v: got %s, want %s", tt.change, got, tt.want)
		}
	}
}

func TestFieldsSayWhatChangesAndShowANewActivePlaybookWhole(t *testing.T) {
	got := critic.Fields(proposal(nil, files{
		"assent.yaml":       "playbook: pirate\naction_tool_policy: Allow\n",
		"playbooks/main.md": "---\ndescription: D\n---\nHelp.\n",
	}), time.Now())
	want := []critic.Field{
		{Name: "playbook", Before: "main", After: "pirate"},
		{Name: "action_tool_policy", Before: "ask", After: "allow"},
		{Name: "description", Path: "playbooks/main.md", After: "D"},
		{Name: "active_playbook", Path: "playbooks/pirate.md", Before: "Help.", After: "Say arr."},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
