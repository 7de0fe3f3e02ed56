package shell

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func parse(line string) Command {
	return Parse(line, "/p", func(dir, name string) string {
		if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(dir, name)
	})
}

func TestOnlyKnownProgramsOnlyRead(t *testing.T) {
	for line, want := range map[string]bool{
		"ls -l | wc -l 2>&1":             true,
		"git -C lib log -3 >/dev/null":   true,
		"cd lib && grep -r 'rm x' .":     true,
		"echo a >b":                      false,
		"echo $(make)":                   false,
		"./scripts/test":                 false,
		"git diff --output=CLAUDE.md":    false,
		"git checkout main":              false,
		"Set-Content a ( # not for bash": false,
	} {
		if got := parse(line).OnlyReads(); got != want {
			t.Errorf("%s only reads: %t", line, got)
		}
	}
}

func TestTheFilesThatALinePlainlyWritesAreFound(t *testing.T) {
	for line, want := range map[string][]string{
		`echo a >>"my notes.md"`:       {"/p/my notes.md"},
		"cd lib; tee -a A.md <b":       {"/p/A.md", "/p/lib/A.md"}, // the cd may fail
		"sudo sh -c 'rm -f /q/A.md'":   {"/q/A.md"},
		"git -C /q rm A.md; git add B": {"/p/A.md", "/q/A.md"},
		"sed s/a/b/ A.md":              nil,
		"python3 gen.py A.md":          nil,
	} {
		if got := parse(line).Targets; !slices.Equal(got, want) {
			t.Errorf("%s writes %q, want %q", line, got, want)
		}
	}
}

func TestTheOwnersCommandsAreFoundHoweverTheyAreRun(t *testing.T) {
	for line, want := range map[string]string{
		"assent approve 1":                      "approve",
		"yes | /usr/bin/assent --home . deny 1": "deny",
		`env A=1 bash -lc "ass'ent' revert 1"`:  "revert",
		"assent status; assent approve --help":  "",
		"echo assent approve 1":                 "",
		"git commit -m 'assent approve 1'":      "",
	} {
		if got := parse(line).OwnersCommand; got != want {
			t.Errorf("%s runs %q, want %q", line, got, want)
		}
	}
}

func TestAnEndlessDescentIsNotFollowed(t *testing.T) {
	if c := parse(strings.Repeat("cd a; ", 1000) + "make"); !c.GoesTooDeep || len(c.Dirs) > MaxDepth {
		t.Errorf("it has %d folders, and goes too deep: %t", len(c.Dirs), c.GoesTooDeep)
	}
}
