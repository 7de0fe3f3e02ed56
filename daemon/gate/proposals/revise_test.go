package proposals_test

import (
	"strings"
	"testing"

	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

// editable returns the files of the first proposal.
func editable(t *testing.T, r *Rig) *proposals.Editable {
	t.Helper()
	e, err := r.Gate.Editable(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// revise gives the owner's version of the first proposal.
func revise(r *Rig, e *proposals.Editable, text string) (*proposals.Proposal, error) {
	edits, _ := proposals.Edits([]proposals.FileEdit{Write(e.Files[0].Path, text)}, "")
	return r.Gate.Revise(r.T.Context(), 1, proposals.Revision{Digest: e.Digest, Base: e.Base, Edits: edits})
}

func TestTheOwnersVersionReplacesAProposalAndKeepsWhatMainGainedMeanwhile(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(active, sevenLines)
	r.Propose(ledger.Pending, Replace(active, "1", "one"))
	e := editable(t, r)
	r.Land(Replace(active, "2", "two"))
	p, err := revise(r, e, strings.Replace(e.Files[0].Parts[0].Text, "one", "uno", 1))
	if err != nil {
		t.Fatal(err)
	}
	if r.Approve(p); r.Read(active) != "uno\ntwo\n3\n4\n5\n6\n7\n" || r.Expect(1, ledger.Superseded).RevisedBy != p.ID {
		t.Errorf("got %q", r.Read(active))
	}
	Mentions(t, r.Git("log", "-1"), "Revises: 1", "Written-by: Owner", "Critic: approved")
	_, err = revise(r, e, "again\n")
	refused(t, err, proposals.ErrConflict, "edited already")
	r.ExpectSound()
}

func TestAConflictShowsBothVersionsAndIsResolvedByAnEdit(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, sevenLines)
	r.Propose(ledger.Pending, Replace(notes, "2", "two"), Append("memory/USER.md", "Kept."))
	r.Land(Replace(notes, "2", "dos"))
	if r.Expect(1, ledger.Conflicted).Conflict != notes {
		t.Error("it does not name the file")
	}
	e := editable(t, r)
	for _, f := range e.Files {
		if f.Path == notes && (len(f.Parts) != 3 || f.Parts[1].Main != "dos\n" || f.Parts[1].Proposed != "two\n") {
			t.Errorf("got %+v", f.Parts)
		}
	}
	if p, err := revise(r, e, "Resolved.\n"); err != nil || p.State != ledger.Pending {
		t.Error(p, err)
	}
	r.Expect(1, ledger.Superseded)
}

func TestAnEditThatIsRefusedLeavesTheProposalAsItWas(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, sevenLines)
	r.Propose(ledger.Pending, Replace(notes, "1", "one"))
	e := editable(t, r)
	_, err := revise(r, e, e.Files[0].Parts[0].Text)
	refused(t, err, proposals.ErrInvalid, "nothing was edited")
	_, err = revise(r, e, sevenLines)
	refused(t, err, proposals.ErrInvalid, "changes nothing")
	_, err = revise(r, &proposals.Editable{Digest: strings.Repeat("0", 64), Files: e.Files}, "x\n")
	refused(t, err, proposals.ErrConflict, "digest")
	if p, err := revise(r, e, sevenLines+Key+"\n"); err != nil || !p.VetoedBy(ledger.Precheck) {
		t.Error(p, err)
	}
	if r.Expect(1, ledger.Pending); strings.Contains(r.Git("log", "--all", "-p"), Key) {
		t.Error("the secret is in git")
	}
}

func TestAVetoIsShownRebuiltAndCanBeOverriddenAfterMainHasMoved(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(active, sevenLines)
	r.Model.Critic(Verdict(false, "No."))
	old := r.Propose(ledger.Vetoed, Replace(active, "1", "one"))
	r.Commit(active, strings.Replace(sevenLines, "2", "two", 1))
	_, err := r.TryApprove(old, "I read it")
	refused(t, err, proposals.ErrConflict, "digest")
	now := r.Expect(1, ledger.Vetoed)
	Mentions(t, now.Diff, "+one\n two\n")
	if _, err := r.TryApprove(now, "I read it"); err != nil || r.Read(active) != "one\ntwo\n3\n4\n5\n6\n7\n" {
		t.Error(r.Read(active), err)
	}
	r.ExpectSound()
}

func TestTheOwnersVersionHasATitleThatIsTrueOfIt(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(active, sevenLines)
	if _, err := r.Submit("Answer in French", Append(active, "- Answer in French.")); err != nil {
		t.Fatal(err)
	}
	p, err := revise(r, editable(t, r), sevenLines+"- Answer in German.\n")
	if err != nil {
		t.Fatal(err)
	}
	r.Approve(p)
	if got := r.Git("log", "-1", "--format=%s"); got != "Add to playbooks/main.md: Answer in German." {
		t.Errorf("the commit's subject is %q", got)
	}
	Mentions(t, p.Justification, "before the edit, was:\n\nAnswer in French")
}
