package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/gitops/github"
)

// A reviewReader closes gaps with the approving reviews that GitHub has. GitHub is trusted for who has approved which
// commit. Whether that commit has the same change is worked out here.
type reviewReader struct {
	repo   *gitops.Repo
	job    *github.Job
	result *proof.Result

	author  string   // the login of the author of the job's pull request
	notices []string // why each other approval does not count
}

// AcceptReviews closes the gaps in tip's history that an approver's review has approved, in the pull request that
// merged them. It returns why other reviews do not count. It asks GitHub only about times when logins were listed.
func AcceptReviews(
	ctx context.Context, repo *gitops.Repo, job *github.Job, tip gitops.Hash, result *proof.Result,
) (notices []string, err error) {
	r := reviewReader{repo: repo, job: job, result: result}
	hasNoLogins := func(g proof.Gap) bool { return len(g.Approvers().Logins()) == 0 }
	err = r.readMerged(ctx, tip, slices.DeleteFunc(slices.Clone(result.Gaps), hasNoLogins))
	return r.notices, err
}

// readRange reads the reviews of the job's pull request. A job that has none, as after a push, is for merged ones.
func (r *reviewReader) readRange(ctx context.Context, t Target) error {
	if r.job.Pull == 0 {
		return r.readMerged(ctx, t.head(), r.result.Gaps)
	}
	pull, err := r.job.Get(ctx, r.job.Pull)
	if err != nil {
		return err
	}
	r.author = pull.Author
	return r.readPull(ctx, pull, proof.Branch{Base: t.rules, Head: t.head(), Gaps: r.result.Gaps})
}

// readMerged reads the reviews of the pull requests that brought some gaps into tip's history.
func (r *reviewReader) readMerged(ctx context.Context, tip gitops.Hash, gaps []proof.Gap) (err error) {
	var pulls []github.Pull
	byCommit, byPull := map[gitops.Hash]github.Pull{}, map[int][]proof.Gap{}
	for _, g := range gaps {
		pull, isKnown := byCommit[g.Commit]
		if !isKnown {
			pull, err = r.job.MergedWith(ctx, g.Commit)
			if err != nil {
				return err
			}
			byCommit[g.Commit] = pull
		}
		if pull.Number != 0 && byPull[pull.Number] == nil {
			pulls = append(pulls, pull)
		}
		byPull[pull.Number] = append(byPull[pull.Number], g)
	}
	for _, pull := range pulls {
		branch, isThere, err := r.mergedBranch(ctx, tip, gitops.Hash(pull.MergeCommit), byPull[pull.Number])
		if isThere {
			err = r.readPull(ctx, pull, branch)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mergedBranch returns what a pull request did to tip's history: from before the first of its gaps, to its last commit.
// That fits a merge, a squash and a rebase. It returns false if the history lacks that commit, or that commit a gap.
func (r *reviewReader) mergedBranch(
	ctx context.Context, tip, last gitops.Hash, gaps []proof.Gap,
) (_ proof.Branch, isThere bool, err error) {
	includes := func(tip, commit gitops.Hash) bool {
		has, failure := r.repo.Includes(ctx, tip, commit)
		err = errors.Join(err, failure)
		return has
	}
	if _, missing := r.repo.Resolve(string(last)); missing != nil || !includes(tip, last) {
		return proof.Branch{}, false, err
	}
	base := last
	for _, g := range gaps {
		if !includes(last, g.Commit) {
			return proof.Branch{}, false, err
		}
		for includes(base, g.Commit) {
			c, err := r.repo.Commit(base)
			if err != nil {
				return proof.Branch{}, false, err
			}
			base = c.Parent()
		}
	}
	return proof.Branch{Base: base, Head: last, Gaps: gaps}, err == nil, err
}

// readPull closes a branch's gaps with the first approval of its pull request that counts.
func (r *reviewReader) readPull(ctx context.Context, pull github.Pull, b proof.Branch) error {
	approvals, err := r.job.Approvals(ctx, pull.Number)
	if err != nil {
		return err
	}
	var notices []string
	for _, a := range approvals {
		reason, err := r.accept(ctx, pull, b, a)
		if reason == "" || err != nil {
			return err
		}
		notices = append(notices,
			fmt.Sprintf("the review of pull request %d by @%s does not count: %s", pull.Number, a.Login, reason))
	}
	r.notices = append(r.notices, notices...)
	return nil
}

// accept closes a branch's gaps with an approval, or returns why it does not count.
func (r *reviewReader) accept(
	ctx context.Context, pull github.Pull, b proof.Branch, a github.Approval,
) (reason string, err error) {
	approvers := b.Gaps[0].Approvers()
	switch {
	case strings.EqualFold(a.Login, pull.Author):
		return "they are its author", nil
	case len(approvers) == 0:
		canWrite, err := r.job.CanWrite(ctx, a.Login)
		if !canWrite {
			return "they have no write access", err
		}
	case slices.ContainsFunc(b.Gaps, func(g proof.Gap) bool { return !isListed(g.Approvers(), a.Login) }):
		return "they are not among the base's approvers", nil
	}
	if a.Doubt != "" {
		return a.Doubt + ", so it needs a new one", nil
	}
	if err := r.repo.FetchCommit(ctx, r.job.Remote(), a.Commit); err != nil {
		return "the commit that it was of cannot be fetched: " + err.Error(), ctx.Err()
	}
	isSame, err := r.result.Accept(ctx, r.repo, b, proof.Review{By: "@" + a.Login, URL: a.URL, Commit: a.Commit})
	if !isSame {
		return "it was of " + a.Commit.Short() + ", and the change to the steering files is not the same now", err
	}
	return "", nil
}

func isListed(approvers proof.Approvers, login string) bool {
	return slices.ContainsFunc(approvers, func(entry string) bool { return strings.EqualFold(entry, "@"+login) })
}
