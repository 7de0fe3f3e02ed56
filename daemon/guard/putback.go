package guard

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"assent/daemon/guard/places"
	"assent/gitops"
)

// proposeAndPutBack stores an agent's edits, and only then undoes them on disk. If they cannot be stored, they stay,
// and are unclaimed.
func (s *settlement) proposeAndPutBack(ctx context.Context, author places.Author, edits []gitops.Change) error {
	sources, elsewhere := s.sourcesOfMoves(edits)
	a := s.attemptBy(ctx, author)
	a.Changes, a.MayHaveOwnerEdit = append(slices.Clone(edits), sources...), true
	o, err := s.propose(ctx, withBase(a))
	if err == nil {
		err = errors.Join(restore(elsewhere), putBack(ctx, s.repository(ctx), a.Changes, s.place.Replace))
	}
	for _, c := range edits {
		if now, _ := s.place.Read(c.Path); err != nil && now.Equal(c.New) {
			why := fmt.Sprintf("during an agent's command, and could not be put back (%v)", err)
			if err := s.record(ctx, c, s.state.Git, places.Change{Way: places.Unclaimed, Why: why}); err != nil {
				return err
			}
		} else if err := s.accept(c.Path, c.Old); err != nil {
			return err
		} else if !now.Equal(c.Old) { // it has changed again, so the next comparison has something to settle
			s.state.Pending[c.Path] = places.Evidence{Git: s.scan.Git, MayWrite: true, Ended: []string{""}}
		}
	}
	if o.author = author; err == nil {
		s.putBack = append(s.putBack, o)
	}
	return nil
}

// sourcesOfMoves completes the moves among edits whose source was no steering file, and so has no accepted copy. It
// returns the removal of each such source: those in the place, and those elsewhere, by their absolute paths.
func (s *settlement) sourcesOfMoves(edits []gitops.Change) (here, elsewhere []gitops.Change) {
	for _, c := range edits {
		for _, command := range slices.Concat(s.ended, s.running) {
			source := command.sourceOf(filepath.Join(s.place.Dir, c.Path))
			inside := s.place.Inside(source)
			switch {
			case source == "" || !c.New.Exists() || isThere(source) || slices.Contains(gitops.Paths(edits), inside):
			case inside != "" && isReviewable(c.New):
				here = append(here, gitops.Change{Path: inside, Old: c.New})
			default:
				elsewhere = append(elsewhere, gitops.Change{Path: source, Old: c.New})
			}
		}
	}
	return here, elsewhere
}

// restore writes again the files that changes have removed. Their paths are absolute.
func restore(changes []gitops.Change) (err error) {
	for _, c := range changes {
		dir, name := filepath.Dir(c.Path), filepath.Base(c.Path)
		_, failure := gitops.Folder(dir).Replace(gitops.Change{Path: name, New: c.Old})
		err = errors.Join(err, failure)
	}
	return err
}

// putBack undoes the changes on disk and, if there is a repository, in its index. The caller must have stored them
// first. A file that has changed again in the meantime is left alone.
func putBack(
	ctx context.Context, repo *repository, changes []gitops.Change, replace func(gitops.Change) (bool, error),
) (err error) {
	var staged []string
	if repo != nil {
		var others []string
		staged, others = repo.stagedAmong(ctx, changes)
		for _, c := range changes {
			// A new file is unstaged, whichever version is staged.
			if !c.Old.Exists() && slices.Contains(others, c.Path) {
				staged = append(staged, c.Path)
			}
		}
	}
	if len(staged) > 0 {
		if err := repo.tree.Unstage(ctx, staged); err != nil {
			return err
		}
	}
	// New files go first, since one of them may be where an old one needs a folder.
	removalsFirst := func(a, b gitops.Change) int { return len(a.Old.Hash) - len(b.Old.Hash) }
	for _, c := range slices.SortedStableFunc(slices.Values(changes), removalsFirst) {
		if _, failure := replace(gitops.Change{Path: c.Path, Old: c.New, New: c.Old}); failure != nil {
			err = errors.Join(err, fmt.Errorf("putting %s back: %w", c.Path, failure))
		}
	}
	if err == nil && len(staged) > 0 && repo.tree.IsBusy() { // or the merge commit would lack what git merged
		err = repo.tree.Stage(ctx, staged)
	}
	return err
}
