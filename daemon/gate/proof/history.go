package proof

import (
	"context"
	"slices"

	"assent/configs"
	"assent/gitops"
)

// History checks the signatures of all that tip has gained since it first listed approvers, or returns nil if it never
// did. Each commit on the first-parent line, with all that it merges, is checked against its parent's approvers. So a
// key counts for as long as it was listed.
func History(ctx context.Context, repo *gitops.Repo, tip gitops.Hash, guards configs.Guards) (*Result, error) {
	start, err := repo.FirstChangeOfText(ctx, tip, configs.SettingsPath, "approvers")
	if err != nil || start == "" {
		return nil, err
	}
	commits, err := repo.Since(ctx, start, tip)
	if err != nil {
		return nil, err
	}
	paths, err := repo.PathsSince(ctx, tip, start)
	if err != nil {
		return nil, err
	}
	w := newWalk(ctx, repo, paths)
	rules, approvers := w.rulesAt(start, guards)
	hadApprovers := len(approvers) > 0
	var open gaps
	for _, added := range groupByFirstParent(commits) {
		c, before := added[len(added)-1], rules
		w.base, w.approvers = c.Parent(), approvers
		if slices.ContainsFunc(paths[c.Hash], before.Steers) {
			rules, approvers = w.rulesAt(c.Hash, guards)
		}
		hadApprovers = hadApprovers || len(approvers) > 0
		after := rules
		w.steers = func(path string) bool { return before.Steers(path) || after.Steers(path) }
		switch {
		case len(w.approvers) == 0:
		case len(added) == 1 && len(c.Parents) == 1:
			open = w.closeGaps(c, w.afterCommit(c, open))
		default:
			for path, list := range w.gapsAfter(added) {
				open = open.with(path, append(open[path], list...))
			}
		}
	}
	if !hadApprovers {
		return nil, w.err
	}
	result := &Result{w.signed, open.all()}
	for i, g := range result.Gaps {
		if g.IsUnsigned() && len(g.approvers.Logins()) > 0 { // a review leaves no trace in git
			result.Gaps[i] = g.withCause(errMayBeReviewed)
		}
	}
	return result, w.err
}

func (r *reader) rulesAt(commit gitops.Hash, guards configs.Guards) (*configs.Config, Approvers) {
	files, err := r.repo.Snapshot(commit)
	if err != nil {
		r.fail(err)
		files, _ = r.repo.Snapshot("") // the empty tree, which cannot fail
	}
	approvers, err := ApproversAt(r.ctx, r.repo, commit)
	r.fail(err)
	return guards.Load(files), approvers
}

// groupByFirstParent returns a group for each commit on the first-parent line of the last commit. A group has the
// commits that were merged in, and then that commit. The order of commits is kept.
func groupByFirstParent(commits []gitops.Commit) [][]gitops.Commit {
	broughtBy := map[gitops.Hash]int{} // each commit's group, counted from the tip, which is 1
	var line gitops.Hash
	length := 0
	for i, c := range slices.Backward(commits) {
		if i == len(commits)-1 || c.Hash == line {
			length++
			broughtBy[c.Hash], line = length, c.Parent()
		}
		for _, parent := range c.Parents {
			broughtBy[parent] = max(broughtBy[parent], broughtBy[c.Hash])
		}
	}
	all := make([][]gitops.Commit, length)
	for _, c := range commits {
		at := length - broughtBy[c.Hash]
		all[at] = append(all[at], c)
	}
	return all
}
