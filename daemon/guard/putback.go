package guard

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"assent/gitops"
	"assent/gitops/private"
)

// putBack undoes changes in the work tree and the index, once they are stored.
// A file that has changed again since stays.
func (d *desk) putBack(ctx context.Context, changes []gitops.Change) error {
	staged, others, err := d.stagedAmong(ctx, changes)
	for _, c := range changes {
		if !c.Old.Exists() && slices.Contains(others, c.Path) { // it is new in every version
			staged = append(staged, c.Path)
		}
	}
	if err == nil && len(staged) > 0 {
		err = d.locked(ctx, func(lock *gitops.Lock) error { return lock.Unstage(ctx, staged) })
	}
	for _, c := range changes {
		if _, failure := d.Replace(gitops.Change{Path: c.Path, Old: c.New, New: c.Old}); failure != nil {
			err = errors.Join(err, fmt.Errorf("putting %s back: %w", c.Path, failure))
		}
	}
	if err == nil && len(staged) > 0 && d.IsBusy() { // or the merge would go on without what git merged
		err = d.Stage(ctx, staged)
	}
	// A command that began meanwhile has seen the changed files, and must not bring them back.
	d.eachCall(func(file private.File[survey], call *survey) {
		for _, c := range changes {
			if call.Files[c.Path].Hash != c.New.Hash {
				continue
			}
			if delete(call.Files, c.Path); c.Old.Exists() {
				call.Files[c.Path], err = stamp{Mode: c.Old.Mode, Hash: c.Old.Hash}, errors.Join(err, d.saveCopy(c.Old))
			}
			err = errors.Join(err, file.Write(*call))
		}
	})
	return err
}

// stagedAmong returns the paths at which the changes are staged too, and those at which a third version is.
// A conflict is neither.
func (d *desk) stagedAmong(ctx context.Context, changes []gitops.Change) (same, others []string, err error) {
	staged, err := d.Home.Repo.Staged(ctx, d.Resolve(ctx, "HEAD"), "")
	if err != nil || len(staged) == 0 {
		return nil, nil, err
	}
	unmerged, err := d.Unmerged(ctx)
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

func (d *desk) locked(ctx context.Context, do func(*gitops.Lock) error) error {
	lock, err := d.Home.Repo.Lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	return do(lock)
}
