package proposals_test

import (
	"strings"
	"testing"

	"assent/gitops/gittest"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

// commitOn commits on a branch, which it creates if need be, and goes back to main.
func commitOn(r *Rig, branch string, files ...string) string {
	if !r.Has(branch) {
		r.Git("branch", branch)
	}
	r.Git("switch", branch)
	defer r.Git("switch", "main")
	return r.Commit(files...)
}

func TestTheOwnersCommitOnAProposalMakesANewOne(t *testing.T) {
	t.Parallel()
	for name, finish := range map[string]func(r *Rig, branch string){
		"approved": func(r *Rig, _ string) { r.Approve(r.Expect(2, ledger.Pending)) },
		"merged":   func(r *Rig, branch string) { r.Git("merge", branch) },
	} {
		r := New(t)
		p := r.Propose(ledger.Pending, Write(notes, "Draft.\n"))
		theirs := commitOn(r, p.Branch, notes, "Better.\n")
		_, err := r.TryApprove(p, "")
		Mentions(t, err, "is superseded")
		if id, err := r.Audit.Find(t.Context(), p.Branch); id != 2 {
			t.Errorf("its branch leads to %d, %v", id, err)
		}
		finish(r, p.Branch)
		if r.Expect(2, ledger.Applied); r.Read(notes) != "Better.\n" || r.Tip(p.Branch) != theirs || r.Story(3) != "" {
			t.Errorf("%s: the file is %q, with the branches\n%s", name, r.Read(notes), r.Git("branch", "-v"))
		}
		r.ExpectSound()
	}
}

func TestAnAmendedProposalThatIsMergedUnseenIsTheOwnersOwnWork(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := r.Propose(ledger.Pending, Write(notes, "Draft.\n"))
	r.Git("switch", p.Branch)
	r.Write(notes, "Better.\n")
	r.Git("commit", "-a", "--amend", "--no-edit")
	r.Git("switch", "main")
	r.Git("merge", p.Branch)
	r.Expect(1, ledger.Superseded)
	r.ExpectSound()
}

func TestACommitSignedAsAssentIsStillJudgedByItsContent(t *testing.T) {
	t.Parallel()
	r := New(t)
	p := r.Propose(ledger.Pending, Append(memory, "Harmless."))
	r.Git("switch", p.Branch)
	r.Write(charter, "")
	r.Git("-c", "user.name=assent", "-c", "user.email=assent@localhost", "commit", "-a", "--amend", "--no-edit")
	r.Git("switch", "main")
	r.Expect(1, ledger.Superseded)
	r.Expect(2, ledger.Vetoed)
}

func TestAPushedBranchIsGatedByItsNetChangeAndNeverMoved(t *testing.T) {
	t.Parallel()
	r := New(t)
	clone := gittest.Repo{T: t, Dir: t.TempDir()}
	clone.Git("clone", r.Dir, ".")
	clone.Commit(notes, "Scrap.\n")
	clone.Git("rm", notes)
	clone.Git("commit", "-m", "Drop the scrap")
	clone.Commit(active, r.Read(active)+"First.\n")
	clone.Git("push", "origin", "HEAD:proposal/1-edit-by-hand") // the very name that its proposal would get
	r.Commit("other", "x")

	p := r.Expect(1, ledger.Reviewing)
	if len(p.Files) != 1 || p.Source.Branch != "proposal/1-edit-by-hand" || len(r.Model.CriticRequests()) != 0 {
		t.Errorf("%+v", p.Summary)
	}
	push := func(line string) {
		clone.Commit(active, clone.Read(active)+line)
		clone.Git("push", "origin", "HEAD:proposal/1-edit-by-hand")
	}
	push("Second.\n")
	r.Expect(1, ledger.Superseded)
	r.Approve(r.Expect(2, ledger.Reviewing))
	push("Third.\n")
	r.Approve(r.Expect(3, ledger.Reviewing))
	if !strings.HasSuffix(r.Read(active), "in.\nFirst.\nSecond.\nThird.\n") ||
		r.Tip("proposal/1-edit-by-hand") != clone.Tip("HEAD") {
		t.Errorf("the playbook is\n%s", r.Read(active))
	}
	r.ExpectSound()
}

func TestSomeoneElsesBranchMeetsTheSameRulesOnce(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(notes, "a\n")
	commitOn(r, "proposal/a", "assent.yaml", r.Read("assent.yaml")+"listen: ':1'\n")
	commitOn(r, "proposal/b", memory, Key)
	commitOn(r, "proposal/c", notes, "b\n")
	r.Git("branch", "proposal/empty")
	r.Commit(notes, "c\n")
	if r.Expect(1, ledger.Vetoed).Verdicts[0].Rule != "protected" ||
		r.Expect(2, ledger.Vetoed).Verdicts[0].Rule != "secret" {
		t.Error("the wrong rules fired")
	}
	r.Expect(3, ledger.Conflicted)
	r.Commit("other", "x")
	r.Expect(3, ledger.Conflicted)
	if r.Story(4) != "" || !r.Has("proposal/a") || strings.Contains(r.Git("log", "-p", ledger.Branch), Key) {
		t.Error("a branch was adopted twice or removed, or the ledger has the secret")
	}
}
