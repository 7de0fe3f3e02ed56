package home_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
)

// A small home is compared without git, and a large one with it.
func TestTheOwnerIsWarnedOfEachUncommittedEditAndOfNothingElse(t *testing.T) {
	t.Parallel()
	for _, notes := range []int{0, 60} {
		r := New(t)
		for i := range notes {
			r.Write(fmt.Sprintf("memory/notes/%d.md", i), "A note.\n")
		}
		r.Write(".gitignore", "*.bak\n")
		r.Git("add", ".")
		r.Git("commit", "--quiet", "-m", "Add notes")
		for _, step := range []struct {
			edit func()
			want string
		}{
			{func() {}, ""},
			{func() { r.Write("README.md", "Not the assistant's.\n") }, ""},
			{func() { r.Write("playbooks/main.md", "Edited.\n") }, "playbooks/main.md"},
			{func() { r.Write("skills/new/SKILL.md", "Untracked.\n") }, "skills/new/SKILL.md"},
			{func() { _ = os.Remove(r.Dir + "/memory/USER.md") }, "memory/USER.md"},
			{func() { r.Write("playbooks/main.bak", "Ignored.\n") }, ""},
		} {
			step.edit()
			_, got, _ := strings.Cut(strings.Join(r.Home.Notices(t.Context(), current(r)), "\n"), "commit them: ")
			if got != step.want {
				t.Errorf("with %d notes, the warning names %q, want %q", notes, got, step.want)
			}
			r.Git("checkout", "--quiet", ".")
			r.Git("clean", "-fdxq")
		}
	}
}
