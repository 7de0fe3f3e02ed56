package proof

import (
	"context"
	"slices"

	"assent/gitops"
)

// A Review is an approver's yes to a pull request as it was at one commit.
type Review struct {
	By, URL string
	Commit  gitops.Hash
}

// A Branch is what a pull request adds to Base, with the gaps that it opens. It has at least one.
type Branch struct {
	Base, Head gitops.Hash
	Gaps       []Gap
}

// Accept closes a branch's gaps, and reports true, if the reviewed commit changed the steering files just as the branch
// now does. The base may have changed other lines since. A review is of all the files together, so it closes every gap
// or none.
func (r *Result) Accept(ctx context.Context, repo *gitops.Repo, b Branch, review Review) (bool, error) {
	files := reader{ctx: ctx, repo: repo}
	if !files.makesSameChange(b, review.Commit) || files.err != nil {
		return false, files.err
	}
	for _, g := range b.Gaps {
		last := len(r.Signed) - 1
		if last >= 0 && r.Signed[last].Review == review.URL && r.Signed[last].Path == g.Path {
			r.Signed[last].Covers = append(r.Signed[last].Covers, g.Commit)
		} else {
			r.Signed = append(r.Signed, Signed{review.Commit, g.Path, review.By, []gitops.Hash{g.Commit}, review.URL})
		}
	}
	r.Gaps = slices.DeleteFunc(slices.Clone(r.Gaps), func(open Gap) bool {
		return slices.ContainsFunc(b.Gaps, func(g Gap) bool { return g.Commit == open.Commit })
	})
	return true, nil
}

func (r *reader) makesSameChange(b Branch, reviewed gitops.Hash) bool {
	forksThen, forksNow := r.mergeBases(b.Base, reviewed), r.mergeBases(b.Base, b.Head)
	if len(forksThen) > 1 || len(forksNow) > 1 { // the diff that the reviewer saw may not be what git would merge
		return false
	}
	then, now := forksThen[0], forksNow[0]
	pathsThen, err := r.repo.ChangedPaths(r.ctx, then, reviewed)
	r.fail(err)
	pathsNow, err := r.repo.ChangedPaths(r.ctx, now, b.Head)
	r.fail(err)
	for _, path := range slices.Concat(pathsThen, pathsNow) {
		if !slices.ContainsFunc(b.Gaps, func(g Gap) bool { return g.steers(path) }) {
			continue
		}
		offered := r.file(b.Head, path)
		if !r.anyMerge(path, r.file(then, path), r.file(now, path), r.file(reviewed, path), offered.Equal) {
			return false
		}
	}
	return true
}
