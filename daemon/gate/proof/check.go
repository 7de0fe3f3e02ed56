package proof

import (
	"context"
	"slices"

	"assent/configs"
	"assent/gitops"
)

// A Result says which changes to steering files are signed, and which are not.
type Result struct {
	Signed []Signed `json:"signed"`
	Gaps   []Gap    `json:"unsigned"`
}

// Covers reports whether the file at path has changes, and all of them are signed.
func (r Result) Covers(path string) bool {
	return slices.ContainsFunc(r.Signed, func(s Signed) bool { return s.Path == path }) &&
		!slices.ContainsFunc(r.Gaps, func(g Gap) bool { return g.Path == path })
}

// SignersOf returns the approvers who have signed a commit's changes.
func (r Result) SignersOf(commit gitops.Hash) []string {
	return r.Signers(func(s Signed) bool { return slices.Contains(s.Covers, commit) })
}

// Signers returns the approvers of the signed changes that match, each once.
func (r Result) Signers(matches func(Signed) bool) (names []string) {
	for _, s := range r.Signed {
		if matches(s) && !slices.Contains(names, s.By) {
			names = append(names, s.By)
		}
	}
	return names
}

// ApproversAt returns the approvers that a commit's settings list. If those settings do not load, it returns the last
// list that did, so that the repair can be signed and no unsigned change gets in before it.
func ApproversAt(ctx context.Context, repo *gitops.Repo, commit gitops.Hash) (Approvers, error) {
	for {
		files, err := repo.Snapshot(commit)
		if err != nil {
			return nil, err
		}
		config := configs.Project.Load(files)
		if len(config.Settings.Approvers) > 0 || len(config.Problems) == 0 {
			return config.Settings.Approvers, nil
		}
		broken, err := repo.LastChange(ctx, commit, configs.SettingsPath)
		commit = broken.Parent()
		if err != nil || commit == "" {
			return nil, ctx.Err() // no earlier commit has approvers
		}
	}
}

// Check finds which of a branch's changes to steering files the approvers of base have signed. The commits must be all
// those that the branch has and base lacks, parents first.
func Check(
	ctx context.Context, repo *gitops.Repo, base gitops.Hash, commits []gitops.Commit, steers func(path string) bool,
) (Result, error) {
	approvers, err := ApproversAt(ctx, repo, base)
	if err != nil || len(commits) == 0 {
		return Result{[]Signed{}, []Gap{}}, err
	}
	paths, err := repo.PathsSince(ctx, commits[len(commits)-1].Hash, base)
	if err != nil {
		return Result{}, err
	}
	w := newWalk(ctx, repo, paths)
	w.base, w.approvers, w.steers, w.replay = base, approvers, steers, newReplayFinder(&w.reader, base, commits)
	open := w.gapsAfter(commits)
	return Result{w.signed, open.all()}, w.err
}

// StatementFor returns the statement that covers all of the open gaps at tip, and the approvers from when each file's
// first gap opened. The gaps must be sorted by path.
func StatementFor(repo *gitops.Repo, tip gitops.Hash, open []Gap) (s Statement, approvers Approvers, err error) {
	r := reader{repo: repo}
	for i, g := range open {
		if i == 0 || g.Path != open[i-1].Path {
			change := gitops.Change{Path: g.Path, Old: r.file(g.from, g.Path), New: r.file(tip, g.Path)}
			s.Changes, approvers = append(s.Changes, change), append(approvers, g.approvers...)
		}
	}
	return s, approvers, r.err
}
