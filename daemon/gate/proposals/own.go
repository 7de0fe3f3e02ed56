package proposals

import (
	"context"
	"errors"

	"assent/gitops"
)

// CommitOwn makes the commit that the owner would make by hand: on main, in their name, and with
// no proposal. It passes no gate, so only the owner's own request may lead here, and never a model's.
func (s *Service) CommitOwn(ctx context.Context, message string, edits ...Edit) (commit gitops.Hash, err error) {
	if at := s.pullRemote(ctx); at != "" {
		return "", Refuse(ErrConflict, "main takes changes only by a pull request; open one at %s", at)
	}
	_, err = s.transact(ctx, func(ctx context.Context, t *tx) error {
		switch {
		case commit == t.Main.Tip: // only the rebase of the open proposals had to start over
			return nil
		case t.IsFollower():
			return errFollower
		case t.NeedsSignature():
			return Refuse(ErrConflict, "this home lists approvers, so make the change by hand and run `assent sign`")
		}
		changes, err := t.edit(edits)
		if err != nil {
			return err
		}
		if err := t.Repo.CheckClear(ctx, t.Main, changes); err != nil {
			return err
		}
		if commit, err = t.Batch.NewCommitBy(t.Repo.Owner(ctx), t.Main.Tip, changes, message, t.now); err != nil {
			return err
		}
		if err := t.lock.Update(ctx, t.Batch); err != nil {
			return err
		}
		if err := t.fastForward(ctx, commit); err != nil {
			return err
		}
		return t.refresh(ctx)
	})
	if _, isInTheWay := errors.AsType[*gitops.Obstacle](err); isInTheWay {
		return "", Refuse(ErrConflict, "%v, then try again", err)
	}
	return commit, err
}
