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

// OfferPrefix starts the branch name of a follower's proposal, which has no number until the leading home adopts it.
const OfferPrefix = home.ProposalBranches + "/from-"

var errFollower = Refuse(ErrConflict,
	"this home follows another, which alone keeps the ledger; do that in the leading home")

// forward is Submit in a follower. If p passes the pre-check, it is left on a branch to be pushed. Nothing is recorded.
func (t *tx) forward(ctx context.Context, p *proposal) error {
	_, slug, _ := strings.Cut(p.Branch, "-") // which has none of a memory's words
	p.ID, p.Branch = 0, OfferPrefix+p.Digest[:12]+"-"+slug
	report, err := t.evaluate(ctx, p)
	if err != nil {
		return err
	}
	p.classify(report)
	if report.Veto != nil {
		p.Reason = t.clean(t.setPrecheckVeto(p, report.Veto))
		t.gate.log.Warn().Msgf("a proposal was vetoed, and is not sent to the leading home: %s", p.Reason)
		p.State, err = lifecycle.Next(p.State, lifecycle.Veto)
		return err
	}
	hasSource := slices.ContainsFunc(gitops.Paths(p.changes), t.Version.Config.IsSource)
	if hub := t.Version.Config.Settings.GitHub; hub.Repo != "" && !hub.PushSource && (hasSource || p.HasDanger()) {
		return Refuse(ErrConflict,
			"this changes source or has a danger, so it goes to GitHub only with github.push_source; "+
				"propose it in the leading home")
	}
	p.Files, p.Verdicts = fileStats(p.changes), []ledger.Verdict{{By: ledger.Precheck, Approve: true}}
	p.Reason = "it goes to the leading home, which numbers and judges it"
	if p.State, err = lifecycle.Next(p.State, lifecycle.Pass); err != nil {
		return err
	}
	p.Commit, err = t.Batch.NewCommit(p.Base, p.changes, p.OfferMessage(), t.now)
	if err == nil {
		t.move(p.Branch, p.Commit)
	}
	return err
}

// Unsent returns the branches of a follower's proposals that have not been pushed yet.
func (s *Service) Unsent(ctx context.Context) (branches []string, err error) {
	v, err := s.View(ctx)
	if err != nil || !v.IsFollower() {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(v.Branches)) {
		if strings.HasPrefix(name, OfferPrefix) && !v.Branches[name].InUse() {
			branches = append(branches, name)
		}
	}
	return branches, nil
}

// ReadyToSend returns the tip to push for an unsent branch. If needed, it first rebases the branch on remoteMain, since
// a commit that was made here by hand has passed no check and must not be pushed along.
func (s *Service) ReadyToSend(ctx context.Context, branch string, remoteMain gitops.Hash) (gitops.Hash, error) {
	var tip gitops.Hash
	_, err := s.transact(ctx, func(ctx context.Context, t *tx) error {
		tip = t.Branches[branch].Tip
		c, err := t.Batch.Commit(tip)
		if err != nil {
			return err
		}
		if known, err := t.Repo.Includes(ctx, remoteMain, c.Parent()); known || err != nil {
			return err
		}
		changes, changesErr := t.Batch.Changes(c.Parent(), tip)
		theirs, err := t.Batch.Snapshot(remoteMain)
		if err := cmp.Or(changesErr, err); err != nil {
			return err
		}
		for _, one := range changes {
			if old, _ := theirs.File(one.Path); !old.Equal(one.Old) || c.Committer != gitops.Assent {
				return fmt.Errorf("%s is not sent, since it builds on a commit that only this home has; "+
					"delete it with `git branch -D`", branch)
			}
		}
		tip, err = t.Batch.NewCommit(remoteMain, changes, c.Message, t.now)
		if err == nil {
			t.move(branch, tip)
		}
		return err
	})
	return tip, err
}

// DropSent deletes a follower's branch after it has been pushed, unless it has moved from tip or is checked out.
func (s *Service) DropSent(ctx context.Context, branch string, tip gitops.Hash) error {
	_, err := s.transact(ctx, func(_ context.Context, t *tx) error {
		if b := t.Branches[branch]; b.Tip == tip && !b.InUse() {
			t.move(branch, "")
		}
		return nil
	})
	return err
}

// CopyLedger fast-forwards a follower's read-only ledger to tip, the leading home's ledger.
func (s *Service) CopyLedger(ctx context.Context, tip gitops.Hash) error {
	_, err := s.transact(ctx, func(ctx context.Context, t *tx) (err error) {
		if grew, err := t.Repo.Includes(ctx, tip, t.Ledger.Tip()); err != nil {
			return err
		} else if !grew && t.Ledger.LastEvent() > 0 {
			return fmt.Errorf("this home's ledger has events that the leading home's lacks, so it is not replaced; "+
				"keep it with `git branch -m %s old-ledger`, and run `assent init`", ledger.Branch)
		}
		t.Ledger, err = ledger.At(t.Batch, tip)
		return err
	})
	return err
}
