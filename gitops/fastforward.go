package gitops

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

// FastForward moves a branch to a stored commit that descends from its tip, and updates the work tree that has
// the branch checked out, if any. Call [Repo.CheckClear] first. It returns nil only if the branch has moved; on
// an error the work tree is as it was. It ignores the cancellation of ctx.
//
// It does not run git merge, which reads the index before it locks it, and so can overwrite what the owner has
// staged or committed in between. It locks the index and the branch, and holds both locks until both are up to
// date.
func (l *Lock) FastForward(ctx context.Context, b Branch, to Hash) error {
	ctx = context.WithoutCancel(ctx)
	move := Move{b.Name, b.Tip, to}
	if descends, err := l.repo.Includes(ctx, to, b.Tip); err != nil || !descends {
		return cmp.Or(err, fmt.Errorf("%s does not descend from %s", to.Short(), b.Name))
	}
	if b.Worktree == "" {
		return l.Update(ctx, l.repo.NewBatch(), move)
	}
	changes, err := l.repo.Changes(b.Tip, to)
	// Recover before locking the index, because recovery releases that lock.
	if err := cmp.Or(err, l.recover(ctx)); err != nil {
		return err
	}
	index, err := l.holdIndex(ctx, b.Worktree)
	if err != nil {
		return err
	}
	defer index.release()
	plan, touched := intent{Moves: []Move{move}, Worktree: b.Worktree}, false
	if err := l.writeIntent(ctx, &plan); err != nil {
		return err
	}
	_, err = l.updateRefs(ctx, l.git(b.Worktree), plan.Moves, func() error {
		if err := l.repo.checkUnchanged(ctx, b, changes); err != nil {
			return err
		}
		err := index.checkOut(ctx, move)
		touched = !failedWith(err, readTreeRefusals...)
		return err
	})
	if err == nil {
		return l.clearIntent()
	}
	if !touched && exitCode(err) >= 0 {
		plan.Moves, plan.Worktree = nil, "" // git failed before it wrote anything, so there is nothing to undo
	}
	switch done, repairErr := l.finishOrUndo(ctx, plan, exitCode(err) < 0); {
	case repairErr != nil:
		return errors.Join(err, repairErr)
	case done:
		return nil
	case l.repo.tip(b.Name) != b.Tip:
		return fmt.Errorf("%s: %w", b.Name, ErrMoved)
	case failedWith(err, readTreeRefusals...): // prefer CheckClear's message, which is clearer than git's
		obstacle := &Obstacle{strings.TrimSuffix(err.Error(), "."), "see git status in " + b.Worktree + " and fix that"}
		return cmp.Or[error](l.repo.CheckClear(ctx, b, changes), obstacle)
	}
	return err
}

// checkUnchanged repeats, while the branch is locked, the two checks that git read-tree does not make: that the
// work tree is still on the branch, and that no ignored file is at a path to be added.
func (r *Repo) checkUnchanged(ctx context.Context, b Branch, changes []Change) error {
	if now, err := r.Branches(ctx, b.Name); err != nil {
		return err
	} else if now[b.Name] != b {
		return fmt.Errorf("%s: %w", b.Name, ErrMoved)
	}
	tree := newWorktree(git{dir: b.Worktree}, changes)
	for _, c := range changes {
		if c.Old.Exists() {
			continue
		}
		var s pathState
		if err := tree.readDisk(ctx, c, &s); err != nil {
			return err
		}
		if err := s.checkClear(c); err != nil {
			return err
		}
	}
	return nil
}

// checkOut updates the index and the work tree's files from the move's old commit to its new one. Staged and
// unstaged edits at other paths are kept.
func (h *lockedIndex) checkOut(ctx context.Context, m Move) error {
	readTree := []string{"read-tree", "-m", "-u", "--no-recurse-submodules", string(m.Old), string(m.New)}
	_, err := h.run(ctx, readTree...)
	if failedWith(err, notUpToDate) {
		// read-tree compares only stat data, which may be stale. A refresh looks at every file, so it runs only
		// after a refusal.
		if _, err = h.run(ctx, "update-index", "-q", "--ignore-submodules", "--refresh"); err == nil {
			_, err = h.run(ctx, readTree...)
		}
	}
	if err != nil {
		return err
	}
	return h.publish()
}

const notUpToDate = "not uptodate"

// readTreeRefusals are the error messages with which git read-tree stops before it has written anything.
var readTreeRefusals = []string{
	notUpToDate, "would be overwritten", "would be removed", "would lose untracked files", "resolve your current index",
}
