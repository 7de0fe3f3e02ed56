package home_test

import (
	"os"
	"testing"

	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/audit"
)

func TestADeletedLedgerIsReportedWithTheCommandThatRestoresIt(t *testing.T) {
	t.Parallel()
	r := New(t)
	p, last := r.Propose(ledger.Pending, Append("memory/USER.md", "a")), r.Tip(ledger.Branch)
	r.Git("branch", "-D", ledger.Branch)
	_, err := r.Reopen().TryApprove(p, "")
	Mentions(t, err, "assent/ledger is gone", "`git branch assent/ledger "+last+"`")
	r.Git("branch", ledger.Branch, last)
	r.Approve(p)
	r.ExpectSound()

	r.Git("branch", "-D", ledger.Branch)
	r.Git("gc", "--prune=now")
	_, err = r.Reopen().TryApprove(p, "")
	Mentions(t, err, "`git branch assent/ledger COMMIT`", "`assent init`")
}

func TestProposalNumbersNeverStartAgain(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		lose         func(r *Rig, afterFirst string)
		next, listed int
	}{
		"deleted":  {func(r *Rig, _ string) { r.Git("branch", "-D", ledger.Branch) }, 3, 1},
		"set back": {func(r *Rig, afterFirst string) { r.Git("branch", "-f", ledger.Branch, afterFirst) }, 3, 2},
		"deleted with the hint, so that only main knows": {func(r *Rig, _ string) {
			r.Git("branch", "-D", ledger.Branch)
			_ = os.Remove(r.Home.Repo.Private("ledger-tip"))
		}, 2, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := New(t)
			r.Land(Append("memory/USER.md", "a"))
			afterFirst := r.Tip(ledger.Branch)
			r.Propose(ledger.Vetoed, Append("memory/USER.md", Key))
			c.lose(r, afterFirst)
			initHome(t, r.Dir)
			if p := r.Land(Append("memory/USER.md", "b")); p.ID != c.next {
				t.Errorf("the next proposal is %d, want %d", p.ID, c.next)
			}
			if list, err := r.Audit.List(t.Context(), audit.Query{}); err != nil || len(list) != c.listed {
				t.Errorf("%d are listed, want %d: %v", len(list), c.listed, err)
			}
			_, err := r.Audit.Get(t.Context(), c.next-1)
			Mentions(t, err, "was lost")
			r.ExpectSound()
		})
	}
}
