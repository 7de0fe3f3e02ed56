package gitops

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// restoreFiles takes back what an unfinished fast-forward wrote. The paths were
// clean before it began, so anything else that is found at one is the owner's, and stays.
func (l *Lock) restoreFiles(ctx context.Context, note intent) error {
	if _, err := os.Stat(note.Worktree); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	g, move := l.git(note.Worktree), note.Moves[0]
	if branch, err := g.text(ctx, "branch", "--show-current"); err != nil || branch != move.Branch {
		return err
	}
	changes, err := l.repo.Changes(move.Old, move.New)
	if err != nil {
		return err
	}
	head, err := l.repo.Snapshot(l.repo.tip(move.Branch))
	if err != nil {
		return err
	}
	// Added files go first, since one may stand where a folder did, or in a folder where a file did.
	for _, existed := range []bool{false, true} {
		some := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.Old.Exists() != existed })
		if err := (worktree{git: g}).restore(ctx, head, some); err != nil {
			return err
		}
	}
	return nil
}

// restore passes over the paths that the owner has committed to since.
func (w worktree) restore(ctx context.Context, head *Snapshot, changes []Change) error {
	states, err := w.inspect(ctx, changes)
	if err != nil {
		return err
	}
	for i, c := range changes {
		if committed, err := head.File(c.Path); err != nil {
			return err
		} else if committed.Equal(c.Old) {
			if err := patiently(func() error { return w.restoreFile(ctx, c, states[i]) }); err != nil {
				return fmt.Errorf("restoring %s: %w", c.Path, err)
			}
		}
	}
	return nil
}

func (w worktree) restoreFile(ctx context.Context, c Change, s pathState) error {
	if s.staged != c.Old.Hash && s.staged != c.New.Hash || s.blocker != "" {
		return nil
	}
	if s.staged == c.New.Hash {
		if err := w.unstage(ctx, c, s.sparse); err != nil {
			return err
		}
	}
	if !s.isHalfDone(c) {
		return nil
	}
	if !c.Old.Exists() {
		return os.Remove(filepath.Join(w.dir, c.Path))
	}
	_, err := w.run(ctx, "checkout-index", "--force", "--", c.Path)
	return err
}

// unstage does not run git reset, which like git merge reads the index before it locks it.
func (w worktree) unstage(ctx context.Context, c Change, sparse bool) error {
	args := []string{"update-index", "--force-remove", "--", c.Path}
	if c.Old.Exists() {
		args = []string{"update-index", "--add", "--cacheinfo", fmt.Sprintf("%o,%s,%s", uint32(gitMode(c.Old.Mode)), c.Old.Hash, c.Path)}
		if sparse {
			args = append(args, "--skip-worktree", "--", c.Path)
		}
	}
	_, err := w.run(ctx, args...)
	return err
}

// isHalfDone reports whether what is on disk is one of the states that git takes
// a file through: removed, partly written, and written.
func (s *pathState) isHalfDone(c Change) bool {
	const page = 4096 // a write that is cut short stops at the end of one
	switch {
	case s.sparse, s.onDisk == c.Old.Hash:
		return false
	case s.onDisk == "", s.onDisk == c.New.Hash:
		return true
	}
	return s.data != nil && len(s.data)%page == 0 && bytes.HasPrefix(c.New.Data, s.data)
}
