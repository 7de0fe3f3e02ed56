package guard

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"assent/gitops"
	"assent/gitops/private"
)

// putBack undoes the changes in the work tree and the index. The caller must have stored them first.
// A file that has changed again in the meantime is left alone.
func (t *lockedTree) putBack(ctx context.Context, changes []gitops.Change) error {
	staged, others, err := t.stagedAmong(ctx, changes)
	for _, c := range changes {
		if !c.Old.Exists() && slices.Contains(others, c.Path) { // a new file is unstaged, whichever version is staged
			staged = append(staged, c.Path)
		}
	}
	if err == nil && len(staged) > 0 {
		err = t.withRepoLock(ctx, func(lock *gitops.Lock) error { return lock.Unstage(ctx, staged) })
	}
	for _, c := range changes {
		if _, failure := t.Replace(gitops.Change{Path: c.Path, Old: c.New, New: c.Old}); failure != nil {
			err = errors.Join(err, fmt.Errorf("putting %s back: %w", c.Path, failure))
		}
	}
	if err == nil && len(staged) > 0 && t.IsBusy() { // or the merge commit would lack what git merged
		err = t.Stage(ctx, staged)
	}
	// A command that started meanwhile has the changed files in its snapshot. Correct that, or it would restore them.
	t.eachRunningSnapshot(func(file private.File[snapshot], running *snapshot) {
		for _, c := range changes {
			if running.Files[c.Path].Hash != c.New.Hash {
				continue
			}
			delete(running.Files, c.Path)
			if c.Old.Exists() {
				running.Files[c.Path] = fileVersion{Mode: c.Old.Mode, Hash: c.Old.Hash}
				err = errors.Join(err, t.saveCopy(c.Old))
			}
			err = errors.Join(err, file.Write(*running))
		}
	})
	return err
}

// stagedAmong compares the changes with the index. same lists the paths where the change itself is staged, and
// others the paths where different content is. A path with a merge conflict is in neither list.
func (t *lockedTree) stagedAmong(ctx context.Context, changes []gitops.Change) (same, others []string, err error) {
	staged, err := t.Home.Repo.Staged(ctx, t.Resolve(ctx, "HEAD"), "")
	if err != nil || len(staged) == 0 {
		return nil, nil, err
	}
	unmerged, err := t.Unmerged(ctx)
	for _, s := range staged {
		switch at := slices.Index(gitops.Paths(changes), s.Path); {
		case at < 0, slices.Contains(unmerged, s.Path):
		case isSame(s.New, changes[at].New), !s.New.Exists():
			same = append(same, s.Path)
		default:
			others = append(others, s.Path)
		}
	}
	return same, others, err
}

func (t *lockedTree) withRepoLock(ctx context.Context, do func(*gitops.Lock) error) error {
	lock, err := t.Home.Repo.Lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	return do(lock)
}
