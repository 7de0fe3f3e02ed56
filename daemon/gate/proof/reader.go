package proof

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"assent/daemon/gate/change"
	"assent/gitops"
)

// A reader reads and merges versions of files. It keeps its first error in err, so that callers need not check each
// read. They must check err before they use any result.
type reader struct {
	ctx       context.Context
	repo      *gitops.Repo
	recovered map[string]gitops.File   // by file ID, signed versions that no commit has after a rebase
	starts    map[string][]gitops.Hash // by path, the commits that the signed changes so far started from
	err       error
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

// mergeBases returns the merge bases of two commits, or a single "" if they share no history.
func (r *reader) mergeBases(a, b gitops.Hash) []gitops.Hash {
	bases, err := r.repo.MergeBases(r.ctx, a, b)
	if err != nil {
		r.fail(err)
		return []gitops.Hash{""}
	}
	return bases
}

// version returns the file with a [gitops.File.ID], or false if the repository lacks it.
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

// maxMergeTries limits how many earlier versions of a file are merged in the search for a signed version.
const maxMergeTries = 20

// signedStart returns the version of the file that a step starts from. After a second rebase no commit has that
// version, so it is rebuilt: from main as the signer had it, and the branch's earlier changes.
func (r *reader) signedStart(s step, c gitops.Change) (start gitops.File, ok bool) {
	if f, ok := r.version(s.from); ok {
		return f, true
	}
	isStart := func(f gitops.File) bool {
		start = f
		return f.ID() == s.from
	}
	earlier := r.starts[c.Path]
	for _, seen := range s.after {
		if _, err := r.repo.Commit(seen); err != nil {
			continue
		}
		for _, fork := range slices.Backward(earlier[max(len(earlier)-maxMergeTries, 0):]) {
			if r.anyMerge(c.Path, r.file(fork, c.Path), r.file(seen, c.Path), c.Old, isStart) {
				return start, true
			}
		}
	}
	return start, false
}

// matchRebased returns nil if c is the signed step, rebased onto a file that has changed in other lines.
func (r *reader) matchRebased(s step, c gitops.Change) error {
	before, ok := r.signedStart(s, c)
	if !ok {
		return errUncheckable
	}
	after, ok := r.version(s.to)
	if !ok { // the rebase dropped the signed result, so rebuild it by rebasing c back
		ok = r.anyMerge(c.Path, c.Old, before, c.New, func(f gitops.File) bool {
			after = f
			return f.ID() == s.to
		})
	}
	// Rebasing back proves nothing, as it also succeeds if c undoes the other changes. So merge forwards too.
	if !ok || !r.anyMerge(c.Path, before, c.Old, after, c.New.Equal) {
		return errDiffers
	}
	r.recovered[s.to] = after
	return nil
}

// anyMerge reports whether any three-way merge of a and b gives a file that isWanted accepts. It tries assent's merge
// in both orders, and git's. So two additions at one place may stand in either order.
func (r *reader) anyMerge(path string, base, a, b gitops.File, isWanted func(gitops.File) bool) bool {
	switch {
	case a.Equal(base):
		return isWanted(b)
	case b.Equal(base):
		return isWanted(a)
	}
	for _, sides := range [][2]gitops.File{{a, b}, {b, a}} {
		carried := []gitops.Change{{Path: path, Old: base, New: sides[1]}}
		merged, _, err := change.Rebase(r.ctx, r.repo, carried, change.Only(sides[0]))
		r.fail(err)
		if len(merged) > 0 && isWanted(merged[0].New) {
			return true
		}
	}
	merged, clean, err := r.repo.MergeFile(r.ctx, base, a, b)
	r.fail(err)
	return clean && isWanted(merged)
}
