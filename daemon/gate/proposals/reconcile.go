package proposals

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assent/daemon/gate/lifecycle"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
)

// reconcile records in the ledger whatever the refs show and the ledger lacks. This is how a merge or a deletion with
// plain git counts as a decision, and how assent recovers from a crash.
func (t *tx) reconcile(ctx context.Context) error {
	ours := map[string]bool{}
	for _, id := range t.Ledger.Open() {
		p, err := t.load(id)
		if err == nil {
			err = t.reconcileOpen(ctx, p)
		}
		if err != nil {
			return fmt.Errorf("reconciling proposal %d: %w", id, err)
		}
		ours[p.Branch] = p.onBranch
	}
	if err := t.landClosed(); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(t.Branches)) {
		if !strings.HasPrefix(name, home.ProposalBranches+"/") || ours[name] || t.Branches[name].Tip == "" {
			continue
		}
		if err := t.tidyOrAdopt(ctx, t.Branches[name]); err != nil {
			return fmt.Errorf("reconciling the branch %s: %w", name, err)
		}
	}
	return nil
}

// reconcileOpen brings an open proposal up to date with main and with its branch.
func (t *tx) reconcileOpen(ctx context.Context, p *proposal) error {
	if landed, err := t.findLanding(ctx, p, cmp.Or(t.settled.main, p.Base)); err != nil {
		return err
	} else if landed != nil {
		return t.land(p, landed)
	}
	if p.Approval != nil {
		if err := t.abort(p); err != nil || !p.State.IsOpen() {
			return err
		}
	}
	switch b, exists := t.Branches[p.Branch]; {
	case !exists:
		// Branches are read one by one. If the branch was merged and deleted in between, that must not look like a
		// denial.
		if tip, _ := t.Repo.Resolve(gitops.Ref(t.Main.Name)); tip != t.Main.Tip {
			return gitops.ErrMoved
		}
		return t.deny(p, t.gate.home.Owner(), "its branch was deleted", "")
	case !p.onBranch:
		return t.giveUpBranch(p, b.Tip)
	}
	if p.Base == t.Main.Tip || t.Branches[p.Branch].InUse() || t.Version.Usable() != nil {
		return nil
	}
	return t.rebase(ctx, p)
}

// giveUpBranch supersedes p because someone else has committed on its branch. The branch is left to them.
func (t *tx) giveUpBranch(p *proposal, theirTip gitops.Hash) error {
	theirs, err := t.Batch.Commit(theirTip)
	if err != nil {
		return err
	}
	return t.supersede(p, t.committerOf(theirs), "someone committed on its branch, which is now theirs", theirTip)
}

func (t *tx) supersede(p *proposal, actor, reason string, commit gitops.Hash) error {
	return t.step(p, lifecycle.Supersede, reason,
		ledger.Event{Kind: ledger.EventSuperseded, Actor: actor, Reason: reason, Commit: commit})
}

// abort withdraws an approval whose fast-forward did not happen.
func (t *tx) abort(p *proposal) error {
	const reason = "the approval did not take effect, and main is without the change"
	aborted := ledger.Event{Kind: ledger.EventAborted, Actor: ledger.Assent, Reason: reason}
	p.Approval = nil
	if p.VetoedBy(ledger.Critic) {
		return t.step(p, lifecycle.Veto, p.Reason, aborted)
	}
	return t.record(p, aborted)
}

// committerOf returns c's committer, or the owner if the committer is assent.
func (t *tx) committerOf(c gitops.Commit) string {
	if c.Committer == gitops.Assent {
		return t.gate.home.Owner()
	}
	return c.Committer.String()
}
