package proof

import (
	"context"
	"slices"

	"assent/configs"
	"assent/gitops"
)

// History checks all that a branch has gained since it first had approvers. Each commit of its own
// line is held to the approvers and the rules of the one before, together with all that it merges.
// So a key counts for its time. It returns nil if there never were any.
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
	for _, added := range additions(commits) {
		c, before := added[len(added)-1], rules
		w.base, w.approvers = c.Parent(), approvers
		if slices.ContainsFunc(paths[c.Hash], before.Steers) {
			rules, approvers = w.rulesAt(c.Hash, guards)
		}
		hadApprovers = hadApprovers || len(approvers) > 0
		w.steers = func(path string) bool { return before.Steers(path) || rules.Steers(path) }
		switch {
		case len(w.approvers) == 0:
		case len(added) == 1 && len(c.Parents) == 1:
			open = w.settle(c, w.afterCommit(c, open))
		default:
			for path, list := range w.over(added) {
				open = open.with(path, append(open[path], list...))
			}
		}
	}
	if !hadApprovers {
		return nil, w.err
	}
	return &Result{w.signed, open.all()}, w.err
}

func (r *reader) rulesAt(commit gitops.Hash, guards configs.Guards) (*configs.Config, Approvers) {
	files, err := r.repo.Snapshot(commit)
	if r.fail(err); err != nil {
		files, _ = r.repo.Snapshot("") // which cannot fail
	}
	approvers, err := ApproversAt(r.ctx, r.repo, commit)
	r.fail(err)
	return guards.Load(files), approvers
}

// additions splits commits by the one of the last's first-parent line that brought them in. It keeps their order.
func additions(commits []gitops.Commit) [][]gitops.Commit {
	broughtBy := map[gitops.Hash]int{} // counted from the tip, which is 1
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
