package proof

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"assent/daemon/gate/change"
	"assent/gitops"
)

// A reader gives a walk the versions of files, and merges them. It keeps its first failure, so that
// the walk need not ask after each read. No result counts unless err is nil at the end.
type reader struct {
	ctx       context.Context
	repo      *gitops.Repo
	recovered map[string]gitops.File   // signed versions that a rebase has left in no commit
	starts    map[string][]gitops.Hash // by path, the commits that its signed changes so far have started from
	err       error
}

func newReader(ctx context.Context, repo *gitops.Repo) reader {
	return reader{ctx: ctx, repo: repo, recovered: map[string]gitops.File{}, starts: map[string][]gitops.Hash{}}
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) file(commit gitops.Hash, path string) (f gitops.File) {
	files, err := r.repo.Snapshot(commit)
	if err == nil {
		f, err = files.File(path)
	}
	r.fail(err)
	return f
}

// mergeBases returns at least one, which is "" if the two share no commit.
func (r *reader) mergeBases(a, b gitops.Hash) []gitops.Hash {
	bases, err := r.repo.MergeBases(r.ctx, a, b)
	if r.fail(err); err != nil {
		return []gitops.Hash{""}
	}
	return bases
}

// version returns the file that has an ID, if it can be had.
func (r *reader) version(id string) (gitops.File, bool) {
	if f, ok := r.recovered[id]; ok {
		return f, true
	}
	f, err := r.repo.FileByID(id)
	if !errors.Is(err, gitops.ErrMissing) {
		r.fail(err)
	}
	return f, err == nil
}

// mostMerged bounds how many versions of a file are merged in search of one.
const mostMerged = 20

// startOf returns the version that a step was signed for. If its branch had been rebased before and was rebased
// again, that is in no commit. It was then main as the signer had it, with the branch's earlier changes.
func (r *reader) startOf(s step, c gitops.Change) (start gitops.File, ok bool) {
	if start, ok = r.version(s.from); ok {
		return start, true
	}
	isIt := func(f gitops.File) bool {
		start = f
		return f.ID() == s.from
	}
	earlier := r.starts[c.Path]
	for _, seen := range s.after {
		if _, err := r.repo.Commit(seen); err != nil {
			continue
		}
		for _, fork := range slices.Backward(earlier[max(len(earlier)-mostMerged, 0):]) {
			if r.anyMerge(c.Path, r.file(fork, c.Path), r.file(seen, c.Path), c.Old, isIt) {
				return start, true
			}
		}
	}
	return start, false
}

// isRebased returns nil if a change is a step, carried over to a file that has changed in other places.
func (r *reader) isRebased(s step, c gitops.Change) error {
	before, ok := r.startOf(s, c)
	if !ok {
		return errUncheckable
	}
	after, ok := r.version(s.to)
	if !ok { // it went with its commit, and carrying the change back makes it again
		ok = r.anyMerge(c.Path, c.Old, before, c.New, func(f gitops.File) bool {
			after = f
			return f.ID() == s.to
		})
	}
	// Carrying it back proves nothing, since that would also swallow an undoing of the other changes.
	if !ok || !r.anyMerge(c.Path, before, c.Old, after, c.New.Equal) {
		return errDiffers
	}
	r.recovered[s.to] = after
	return nil
}

// anyMerge reports whether merging two versions of a file gives a wanted result. It merges as assent does, with
// either one first, and as git does. So two additions at one place may stand in either order.
func (r *reader) anyMerge(path string, base, a, b gitops.File, isWanted func(gitops.File) bool) bool {
	switch {
	case a.Equal(base):
		return isWanted(b)
	case b.Equal(base):
		return isWanted(a)
	}
	for _, sides := range [][2]gitops.File{{a, b}, {b, a}} {
		carried := []gitops.Change{{Path: path, Old: base, New: sides[1]}}
		merged, _, err := change.Rebase(r.ctx, r.repo, carried, oneFile(sides[0]))
		if r.fail(err); len(merged) > 0 && isWanted(merged[0].New) {
			return true
		}
	}
	merged, clean, err := r.repo.MergeFile(r.ctx, base, a, b)
	r.fail(err)
	return clean && isWanted(merged)
}

type oneFile gitops.File

func (f oneFile) File(string) (gitops.File, error) { return gitops.File(f), nil }
