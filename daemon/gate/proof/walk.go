package proof

import (
	"context"
	"errors"
	"maps"
	"slices"

	"assent/gitops"
)

// A walk goes through commits, parents first. Each change to a steering file opens a gap, and
// an approval closes it: one in the same commit, or a later one for all that has changed since.
// What is open at the end has no yes.

// A Gap is a change to a steering file that no approver has signed.
type Gap struct {
	Commit gitops.Hash `json:"commit"`
	Path   string      `json:"path"`
	Reason string      `json:"reason"`

	why       error
	from      gitops.Hash // the commit whose file an approval must start from
	approvers Approvers   // at the time of the change
}

func (g Gap) because(why error) Gap {
	g.why, g.Reason = why, why.Error()
	return g
}

// IsInvalid reports whether the commit has an approval for the file, and that is no good.
func (g Gap) IsInvalid() bool { return !g.IsUnsigned() && !errors.Is(g.why, errUncheckable) }

// IsUnsigned reports whether the commit has no approval for the file at all.
func (g Gap) IsUnsigned() bool { return errors.Is(g.why, errUnsigned) || errors.Is(g.why, errMerged) }

var (
	errUnsigned    = errors.New("it has no approval")
	errMerged      = errors.New("this merge makes a change of its own, which has no approval")
	errDiffers     = errors.New("its change is not the one that was signed")
	errUncheckable = errors.New("its approval was for a version of the file that this repository does not have")
	errElsewhere   = errors.New("its approval is for another repository")
	errSpent       = errors.New("its approval has been used before, and counts only once; " +
		"if the base still has the change, merge the base or rebase onto it")
)

// gaps holds the open ones by path, oldest first. Commits share it, so it is copied before a change.
type gaps map[string][]Gap

func (open gaps) with(path string, list []Gap) gaps {
	changed := gaps{}
	maps.Copy(changed, open)
	if changed[path] = slices.Clip(list); len(list) == 0 {
		delete(changed, path)
	}
	return changed
}

func (open gaps) all() []Gap {
	all := []Gap{}
	for _, path := range slices.Sorted(maps.Keys(open)) {
		all = append(all, open[path]...)
	}
	return all
}

// A Signed is a change to a file that an approver has signed.
type Signed struct {
	Commit gitops.Hash   `json:"commit"` // that holds the approval
	Path   string        `json:"path"`
	By     string        `json:"by"`
	Covers []gitops.Hash `json:"covers"` // the commits that made the change
}

type walk struct {
	reader
	paths map[gitops.Hash][]string // in which each commit differs from any parent

	// The base is what the commits at hand are added to. It gives the approvers, and says what steers.
	base      gitops.Hash
	approvers Approvers
	steers    func(path string) bool

	roots  []gitops.Hash
	named  map[string]bool // the paths in the good approvals of the commits at hand
	used   map[string]bool // the texts of the approvals so far
	replay *replays        // set if the walk has not been through the base's history
	signed []Signed
}

func newWalk(ctx context.Context, repo *gitops.Repo, paths map[gitops.Hash][]string) *walk {
	return &walk{
		reader: newReader(ctx, repo), paths: paths,
		named: map[string]bool{}, used: map[string]bool{}, signed: []Signed{},
	}
}

// over returns the gaps that are open after the last of some commits. Those of the base are taken as closed.
func (w *walk) over(commits []gitops.Commit) (open gaps) {
	at := map[gitops.Hash]gaps{}
	clear(w.named)
	for _, c := range commits {
		if len(c.Parents) > 1 {
			open = w.settle(c, w.afterMerge(c, at))
		} else {
			open = w.settle(c, w.afterCommit(c, at[c.Parent()]))
		}
		at[c.Hash] = open
	}
	return open
}

func (w *walk) gap(commit, from gitops.Hash, path string, why error) Gap {
	return Gap{Commit: commit, Path: path, from: from, approvers: w.approvers}.because(why)
}

func (w *walk) afterCommit(c gitops.Commit, open gaps) gaps {
	for _, path := range w.paths[c.Hash] {
		if w.steers(path) {
			open = open.with(path, append(open[path], w.gap(c.Hash, c.Parent(), path, errUnsigned)))
		}
	}
	return open
}

// afterMerge has the gaps of both sides, and one more wherever the result is not just the two
// together. An approval of such a file must start from the latest that the merge has of the base.
func (w *walk) afterMerge(c gitops.Commit, at map[gitops.Hash]gaps) (open gaps) {
	paths := slices.DeleteFunc(slices.Clone(w.paths[c.Hash]), func(path string) bool { return !w.steers(path) })
	for _, parent := range c.Parents {
		paths = slices.AppendSeq(paths, maps.Keys(at[parent]))
	}
	if len(paths) == 0 {
		return nil
	}
	// Where histories have crossed there are several of each, and an author can choose which comes first.
	forks, commons := w.mergeBases(w.base, c.Hash), w.mergeBases(c.Parents[0], c.Parents[1])
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		result := w.file(c.Hash, path)
		isNew := func(fork gitops.Hash) bool { return !result.Equal(w.file(fork, path)) }
		if !slices.ContainsFunc(forks, isNew) && !w.named[path] {
			continue // the branch has given up its changes, and none of them was a part of an approval
		}
		// What both sides started from counts too. Against an unsigned version, a side that has not changed
		// would seem to have, and could undo the base's work.
		var list []Gap
		for _, commit := range slices.Concat(commons, c.Parents) {
			for _, g := range at[commit][path] {
				if !slices.ContainsFunc(list, func(other Gap) bool { return other.Commit == g.Commit }) {
					g.from = forks[0]
					list = append(list, g)
				}
			}
		}
		isMore := func(common gitops.Hash) bool {
			return len(c.Parents) > 2 || !w.anyMerge(
				path, w.file(common, path), w.file(c.Parents[0], path), w.file(c.Parents[1], path), result.Equal)
		}
		if slices.Contains(w.paths[c.Hash], path) && slices.ContainsFunc(commons, isMore) {
			list = append(list, w.gap(c.Hash, forks[0], path, errMerged))
		}
		open = open.with(path, list)
	}
	return open
}
