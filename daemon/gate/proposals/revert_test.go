package proposals_test

import (
	"errors"
	"strings"
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func revert(r *Rig, id int) error {
	_, err := r.Gate.Revert(r.T.Context(), id, proposals.Yes{Via: "cli"})
	return err
}

func TestRevertTakesOutTheMiddleOfThreeAppendsWithNoModel(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(active, "b\r\nx\r\n")
	for _, line := range []string{"a", "b", "c"} {
		r.Land(Append(active, line))
	}
	if err := revert(r, 2); err != nil || r.Read(active) != "b\r\nx\r\na\r\nc\r\n" ||
		len(r.Model.CriticRequests()) != 3 {
		t.Fatalf("%q, %v", r.Read(active), err)
	}
	r.ExpectStory(2, highStory+" approved applied reverted")
	r.ExpectStory(4, lowStory+" approved applied")
	refused(t, revert(r, 2), proposals.ErrConflict, "already reverted by proposal 4")
	r.ExpectSound()
}

func TestRevertLeavesTheOwnersCopyOfTheSameLine(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, "## Always\n## Never\n")
	r.Land(Append(notes, "- Send mail."))
	r.Commit(notes, "## Always\n- Send mail.\n## Never\n- Send mail.\n## Later\n- Send mail.\n")
	if err := revert(r, 1); err != nil ||
		r.Read(notes) != "## Always\n- Send mail.\n## Never\n## Later\n- Send mail.\n" {
		t.Errorf("%q, %v", r.Read(notes), err)
	}
}

func TestRevertKeepsLaterChangesAndMayDestroyWhatItUndoes(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, sevenLines, "memory/gone.md", "Back.\n", active, "Short.\n")
	r.Land(Replace(notes, "1", "one"), Write("memory/new.md", "New.\n"),
		proposals.FileEdit{Path: "memory/gone.md", Delete: true},
		Write(active, strings.Repeat("A much longer playbook.\n", 40)))
	r.Land(Replace(notes, "7", "seven"))
	if err := revert(r, 1); err != nil {
		t.Fatal(err)
	}
	got := r.Read(notes) + r.Read("memory/gone.md") + r.Read("memory/new.md") + r.Read(active)
	if got != "1\n2\n3\n4\n5\n6\nseven\nBack.\n"+gittest.Missing+"Short.\n" {
		t.Errorf("got %q", got)
	}
}

func TestARevertThatCannotBeMadeSaysWhyAndLeavesNothingOpen(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Land(Write(notes, "a\n"))
	r.Write(notes, "Mine.\n")
	refused(t, revert(r, 1), proposals.ErrConflict, "uncommitted")
	r.Commit(notes, "b\n")
	refused(t, revert(r, 1), proposals.ErrConflict, "a later change touched the same lines")
	pending := r.Propose(ledger.Pending, Append(memory, "x"))
	refused(t, revert(r, pending.ID), proposals.ErrConflict, "proposal 2 is pending")

	r.Land(Write("playbooks/next.md", "Next.\n"))
	r.Land(Append("assent.yaml", "playbook: next"))
	refused(t, revert(r, 3), proposals.ErrConflict, "would not load")
}

func TestARevertThatALaterChangeBlocksNamesThatChange(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, sevenLines)
	r.Land(Replace(notes, "1", "one"))
	r.Land(Replace(notes, "4", "four"))
	r.Land(Replace(notes, "one", "uno"))
	r.Land(Replace(notes, "7", "seven"))
	refused(t, revert(r, 1), proposals.ErrConflict, "revert proposal 3 (")
	if err := errors.Join(revert(r, 3), revert(r, 1)); err != nil {
		t.Fatal(err)
	}
	mine := r.Commit(notes, strings.Replace(r.Read(notes), "four", "vier", 1))
	r.Land(Replace(notes, "seven", "sieben"))
	refused(t, revert(r, 2), proposals.ErrConflict, "undo commit "+mine[:10])
}
