package configs

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestSkillsAreFoundInNestedFoldersButNotInHiddenOnes(t *testing.T) {
	files := fstest.MapFS{SettingsPath: {Data: []byte("playbook: pack")}}
	for _, name := range []string{
		"a/b/trip/SKILL.md", "a/b/trip/x/run.sh", "a/b/trip/pack/SKILL.md", "a/b/trip/pack/list.md", "z/trip/SKILL.md",
		".archive/old/SKILL.md", "z/trip/node_modules/dep/SKILL.md", "README.md", "SKILL.md",
	} {
		files["skills/"+name] = &fstest.MapFile{Data: []byte("Do it.\n")}
	}
	c := LoadFiles(files)
	const want = "[{trip skills/z/trip [SKILL.md node_modules/dep/SKILL.md]} " +
		"{trip skills/a/b/trip [SKILL.md x/run.sh]} {pack skills/a/b/trip/pack [SKILL.md list.md]}]"
	if got := fmt.Sprint(c.Skills()); got != want {
		t.Errorf("the skills are %s", got)
	}
	if others, _ := c.Others(); len(others) != 2 || c.Active.Path != "skills/a/b/trip/pack/SKILL.md" {
		t.Errorf("%s is active, and the others are %v", c.Active.Path, others)
	}
	for name, want := range map[string]string{
		"PACK": "skills/a/b/trip/pack", "z/trip": "skills/z/trip", "skills/z/trip/SKILL.md": "skills/z/trip",
		"trip": "give the folder", "old": "no skill called",
	} {
		if s, err := c.FindSkill(name); !strings.Contains(fmt.Sprint(s.Dir, err), want) {
			t.Errorf("%s is %s, %v", name, s.Dir, err)
		}
	}
}

func TestTheHookOfANestedSkillReachesItsScript(t *testing.T) {
	const skill = "---\nhooks:\n  Stop:\n    - hooks: [{type: command, command: tools/end.sh}]\n---\nDo it.\n"
	c := LoadFiles(fstest.MapFS{".claude/skills/team/ship/SKILL.md": {Data: []byte(skill)}})
	if got := c.Reaches("tools/end.sh"); got != Executed {
		t.Errorf("its reach is %d", got)
	}
}
