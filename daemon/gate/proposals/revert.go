package proposals

import (
	"context"
	"fmt"
	"slices"

	"assent/daemon/gate/change"
	"assent/daemon/gate/lifecycle"
	"assent/gitops"
	"assent/gitops/ledger"
)

// PlanRevert returns what [Service.Revert] would do, and writes nothing.
func (s *Service) PlanRevert(ctx context.Context, id int) (diff, changeDigest string, err error) {
	v, err := s.refresh(ctx, []int{id}, isApplied)
	if err != nil {
		return "", "", err
	}
	p, err := v.load(id)
	if err != nil {
		return "", "", err
	}
	changes, err := v.undo(ctx, p)
	return gitops.Patch(inPlace(p.Place, changes)), change.Digest(changes), err
}

func isApplied(p *proposal) bool { return p.State == ledger.Applied }

// Revert makes a proposal that undoes an applied one, and applies it. The owner asks for it, so no critic is needed. An
// empty yes.Digest approves the revert whatever its diff is.
func (s *Service) Revert(ctx context.Context, id int, yes Yes) (*Proposal, error) {
	if s.places != nil {
		if _, err := s.WriteApplied(ctx); err != nil {
			return nil, err
		} else if _, err := s.refresh(ctx, []int{id}, isApplied); err != nil {
			return nil, err
		}
	}
	var revert *proposal
	pullsURL := s.pullRemote(ctx)
	v, err := s.transactSigned(ctx, yes.Signer, onProposal(id, func(ctx context.Context, t *tx, p *proposal) error {
		if revert != nil && revert.ID <= t.Ledger.LastID() { // a retry, after the revert was recorded
			again, err := t.load(revert.ID)
			if err != nil || again.Reverts == id && again.State == ledger.Applied {
				return err
			}
			if again.Reverts == id && again.State == ledger.Pending && again.Digest == revert.Digest {
				return t.applyRevert(ctx, again, yes)
			}
		}
		changes, err := t.undo(ctx, p)
		if err != nil {
			return err
		}
		if err := t.checkCanSign("revert", p); err != nil {
			return err
		}
		req := Request{
			Actor: s.home.Owner(), Title: fmt.Sprintf(`Revert "%s"`, p.Title), Place: p.Place,
			Justification: fmt.Sprintf("Undoes proposal %d, commit %s.", p.ID, p.Commit.Short()),
		}
		revert = t.draftRevert(req, changes, id)
		if yes.Digest != "" && !change.IsDigest(yes.Digest, revert.Digest) {
			return Refuse(ErrConflict,
				"the files of proposal %s have changed since its revert was shown; try again", p.Number())
		}
		if err := t.propose(ctx, revert); err != nil || revert.State != ledger.Pending || pullsURL != "" {
			return err
		}
		return t.applyRevert(ctx, revert, yes)
	}))
	if err != nil {
		return nil, err
	}
	if revert.State == ledger.Vetoed {
		return nil, Refuse(ErrConflict, "the revert of proposal %s was vetoed as proposal %s: %s",
			revert.NumberOf(id), revert.Number(), revert.Reason)
	}
	if pullsURL != "" {
		return nil, errProtected(&revert.Summary, pullsURL)
	}
	return s.written(ctx, v, revert.ID)
}

func (t *tx) applyRevert(ctx context.Context, p *proposal, yes Yes) error {
	if err := t.checkClear(ctx, p); err != nil {
		return err
	} else if err := t.recordApproval(ctx, p, yes); err != nil {
		return err
	}
	return t.applyApproved(ctx, p)
}

// draftRevert drafts a proposal that undoes proposal id, which may be 0. Nothing else makes a [ledger.Undoing].
func (v *View) draftRevert(req Request, changes []gitops.Change, id int) *proposal {
	req.Tool = ledger.RevertTool
	p := v.draft(req, v.Main.Tip, changes)
	p.Authority, p.Reverts = ledger.Undoing, id
	return p
}

// undo returns the changes that revert p on main, and keep all later changes.
func (v *View) undo(ctx context.Context, p *proposal) ([]gitops.Change, error) {
	switch {
	case !lifecycle.Allows(&p.Summary, lifecycle.Revert):
		return nil, Refuse(ErrConflict, "proposal %s is %s, and only an applied one can be reverted",
			p.Number(), p.State)
	case p.RevertedBy != 0:
		return nil, Refuse(ErrConflict, "proposal %s was already reverted by proposal %s",
			p.Number(), p.NumberOf(p.RevertedBy))
	case p.changes == nil:
		return nil, Refuse(ErrConflict, "the change of proposal %s is no longer in git, so it cannot be undone; "+
			"edit the files by hand", p.Number())
	}
	if err := v.Version.Usable(); err != nil {
		return nil, err
	}
	changes, conflict, err := change.Undo(ctx, v.Repo, p.changes, v.Version.Tip)
	if err != nil {
		return nil, err
	} else if conflict != "" {
		return nil, Refuse(ErrConflict, "proposal %s cannot be reverted alone: a later change touched the "+
			"same lines of %s; %s", p.Number(), p.localPath(conflict), v.nextStepToRevert(ctx, p, conflict))
	}
	if len(changes) == 0 {
		return nil, Refuse(ErrConflict,
			"%s no longer has the change of proposal %s, so there is nothing to revert", holderOf(p.Place), p.Number())
	}
	return changes, nil
}

// nextStepToRevert names the later change to path that keeps p from being reverted, and what the owner can do about it.
func (v *View) nextStepToRevert(ctx context.Context, p *proposal, path string) string {
	const byHand = "edit the file by hand"
	commit, ok := v.blockerOf(ctx, p, path)
	if !ok {
		return byHand
	}
	later, _ := v.Ledger.AppliedBy(commit.Hash) // without its record, the commit is named
	switch {
	case later != nil && later.RevertedBy == 0:
		return fmt.Sprintf("revert proposal %s (%q) first, or %s", later.Number(), later.Title, byHand)
	case p.Place != "":
		return "that change was made outside of any proposal, so " + byHand
	}
	return fmt.Sprintf("undo commit %s first with `git revert`, or %s", commit.Hash.Short(), byHand)
}

// blockerOf returns the latest commit on main before which p could still be undone in path. An error counts as none,
// since the revert is refused either way.
func (v *View) blockerOf(ctx context.Context, p *proposal, path string) (gitops.Commit, bool) {
	changes := slices.DeleteFunc(slices.Clone(p.changes), func(c gitops.Change) bool { return c.Path != path })
	commits, _ := v.Repo.CommitsChanging(ctx, p.Commit, v.Main.Tip, func(other string) bool { return other == path })
	for _, commit := range commits {
		before, err := v.Batch.Snapshot(commit.Parent())
		if err != nil {
			break
		}
		_, conflict, err := change.Undo(ctx, v.Repo, changes, before)
		if err == nil && conflict == "" {
			return commit, true
		}
	}
	return gitops.Commit{}, false
}
