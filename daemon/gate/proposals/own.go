package proposals

import (
	"context"
	"errors"

	"assent/gitops"
)

// CommitOwn commits edits on main in the owner's name, with no proposal. It skips the gate, so call it only for the
// owner's own request, and never for a model's.
func (s *Service) CommitOwn(ctx context.Context, message string, edits ...Edit) (commit gitops.Hash, err error) {
	if at := s.pullRemote(ctx); at != "" {
		return "", Refuse(ErrConflict, "main takes changes only by a pull request; open one at %s", at)
	}
	_, err = s.transact(ctx, func(ctx context.Context, t *tx) error {
		switch {
		case commit == t.Main.Tip: // a retry: the commit is on main, and only rebasing the open proposals failed
			return nil
		case t.IsFollower():
			return errFollower
		case t.NeedsSignature():
			return Refuse(ErrConflict, "this home lists approvers, so make the change by hand and run `assent sign`")
		}
		changes, err := t.edit("", edits)
		if err != nil {
			return err
		}
		if err := t.Repo.CheckClear(ctx, t.Main, changes); err != nil {
			return err
		}
		if commit, err = t.Batch.NewCommitBy(t.Repo.Owner(ctx), t.Main.Tip, changes, message, t.now); err != nil {
			return err
		}
		return t.advanceMain(ctx, commit)
	})
	if _, isObstacle := errors.AsType[*gitops.Obstacle](err); isObstacle {
		return "", Refuse(ErrConflict, "%v, then try again", err)
	}
	return commit, err
}
