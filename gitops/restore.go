package gitops

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// restoreFiles undoes what an interrupted fast-forward wrote to the work tree and the index. The paths were clean
// before it began, so any other content at one of them is the owner's edit, and is kept.
func (l *Lock) restoreFiles(ctx context.Context, plan intent) error {
	if _, err := os.Stat(plan.Worktree); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	index, err := l.holdIndex(ctx, plan.Worktree)
	if err != nil {
		return err
	}
	defer index.release()
	move := plan.Moves[0]
	if branch, err := index.text(ctx, "branch", "--show-current"); err != nil || branch != move.Branch {
		return err
	}
	added, existed, err := l.repo.uncommittedPart(move)
	if err != nil {
		return err
	}
	// Inspect every path before restoring any, since restoring .gitattributes changes how they compare.
	w := worktree{index.git, map[string]bool{}}
	unstageAdded, remove, err := w.halfDone(ctx, added)
	if err != nil {
		return err
	}
	for _, name := range remove {
		w.removed[name] = true
	}
	unstage, rewrite, err := w.halfDone(ctx, existed)
	if err != nil {
		return err
	}

	unstage = append(unstage, unstageAdded...)
	if len(unstage) > 0 {
		if err := index.unstage(ctx, unstage); err != nil {
			return err
		}
	}
	for _, name := range remove {
		if err := os.Remove(filepath.Join(w.dir, name)); err != nil {
			return err
		}
	}
	if len(unstage)+len(rewrite) == 0 {
		return nil
	}
	args := []string{"checkout-index", "--index", "--force", "--ignore-skip-worktree-bits", "-z", "--stdin"}
	if _, err := w.with(joinNull(rewrite)).run(ctx, args...); err != nil {
		return err
	}
	return index.publish()
}

// uncommittedPart returns a move's changes, split into those of new files and of existing ones. It leaves out the
// paths at which the owner has committed since.
func (r *Repo) uncommittedPart(m Move) (added, existed []Change, err error) {
	changes, err := r.Changes(m.Old, m.New)
	if err != nil {
		return nil, nil, err
	}
	head, err := r.Snapshot(r.tip(m.Branch))
	if err != nil {
		return nil, nil, err
	}
	for _, c := range changes {
		switch committed, err := head.File(c.Path); {
		case err != nil:
			return nil, nil, err
		case !committed.Equal(c.Old):
		case c.Old.Exists():
			existed = append(existed, c)
		default:
			added = append(added, c)
		}
	}
	return added, existed, nil
}

// halfDone returns the paths that an interrupted fast-forward has already changed in the index, and on disk.
func (w worktree) halfDone(ctx context.Context, changes []Change) (staged, written []string, err error) {
	states, err := w.inspect(ctx, changes)
	for i, s := range states {
		c := changes[i]
		if s.staged != c.Old.Hash && s.staged != c.New.Hash || s.blocker != "" {
			continue
		}
		if s.staged == c.New.Hash {
			staged = append(staged, c.Path)
		}
		if s.isWritten(c) {
			written = append(written, c.Path)
		}
	}
	return staged, written, err
}

// isWritten reports whether the file on disk is in a state that git's checkout of c could have left: removed,
// partly written, or fully written.
func (s *pathState) isWritten(c Change) bool {
	const page = 4096 // an interrupted write stops at a page boundary
	switch s.onDisk {
	case "":
		return c.Old.Exists() && !s.sparse
	case c.New.Hash: // also the old hash, if only the mode changes
		return true
	case c.Old.Hash:
		return false
	}
	return s.data != nil && len(s.data)%page == 0 && bytes.HasPrefix(c.New.Data, s.data)
}
