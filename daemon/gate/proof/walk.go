package proof

import (
	"context"
	"errors"
	"maps"
	"slices"

	"assent/gitops"
)

// A Gap is a change to a steering file that no approver has signed.
type Gap struct {
	Commit gitops.Hash `json:"commit"`
	Path   string      `json:"path"`
	Reason string      `json:"reason"`

	cause     error
	from      gitops.Hash // an approval that closes the gap must start from this commit's file
	approvers Approvers   // at the time of the change
	steers    func(path string) bool
}

// Approvers returns those who could approve the change when it was made.
func (g Gap) Approvers() Approvers { return g.approvers }

func (g Gap) withCause(cause error) Gap {
	g.cause, g.Reason = cause, cause.Error()
	return g
}

// IsInvalid reports whether the commit has an approval for the file that is known not to count.
func (g Gap) IsInvalid() bool {
	return !g.IsUnsigned() && !g.MayBeReviewed() && !errors.Is(g.cause, errUncheckable)
}

// MayBeReviewed reports whether a commit in main's history has no signature for the file, and a review would have done.
func (g Gap) MayBeReviewed() bool { return errors.Is(g.cause, errMayBeReviewed) }

// IsUnsigned reports whether the commit has no approval for the file at all.
func (g Gap) IsUnsigned() bool {
	return errors.Is(g.cause, errUnsigned) || errors.Is(g.cause, errUnsignedMerge)
}

var (
	errUnsigned        = errors.New("it has no approval")
	errUnsignedMerge   = errors.New("this merge makes a change of its own, which has no approval")
	errMayBeReviewed   = errors.New("it has no signature, and no approver's review of it is known")
	errDiffers         = errors.New("its change is not the one that was signed")
	errUncheckable     = errors.New("its approval was for a version of the file that this repository does not have")
	errOtherRepository = errors.New("its approval is for another repository")
	errReplayed        = errors.New("its approval has been used before, and counts only once; " +
		"if the base still has the change, merge the base or rebase onto it")
)

// A gaps holds the open gaps by path, oldest first. Commits share these maps, so change one only through with.
type gaps map[string][]Gap

func (open gaps) with(path string, list []Gap) gaps {
	changed := gaps{}
	maps.Copy(changed, open)
	changed[path] = slices.Clip(list)
	if len(list) == 0 {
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

// A Signed is a change to one file that an approver has signed, or has approved in a review.
type Signed struct {
	Commit gitops.Hash   `json:"commit"` // the commit whose message has the approval, or that was reviewed
	Path   string        `json:"path"`
	By     string        `json:"by"`
	Covers []gitops.Hash `json:"covers"`           // the commits that made the change
	Review string        `json:"review,omitempty"` // the review's address
}

// A walk goes through commits, parents first. Each change to a steering file opens a gap. An approval closes gaps: its
// own commit's, or all since the version that it starts from. The gaps left at the end are unsigned.
type walk struct {
	reader
	paths map[gitops.Hash][]string // by commit, the paths in which it differs from any parent

	// The commits that are being checked are added to base, which gives the approvers and the steering files.
	base      gitops.Hash
	approvers Approvers
	steers    func(path string) bool

	roots         []gitops.Hash
	approvedPaths map[string]bool // the paths in the accepted approvals of the commits being checked
	used          map[string]bool // the signed texts of the approvals accepted so far
	replay        *replayFinder   // nil if the walk has itself been through the base's history
	signed        []Signed
}

func newWalk(ctx context.Context, repo *gitops.Repo, paths map[gitops.Hash][]string) *walk {
	return &walk{
		reader: reader{ctx: ctx, repo: repo, recovered: map[string]gitops.File{}, starts: map[string][]gitops.Hash{}},
		paths:  paths, approvedPaths: map[string]bool{}, used: map[string]bool{}, signed: []Signed{},
	}
}

// gapsAfter returns the gaps that are open after the last of commits. It takes the base to have none.
func (w *walk) gapsAfter(commits []gitops.Commit) (open gaps) {
	at := map[gitops.Hash]gaps{}
	clear(w.approvedPaths)
	for _, c := range commits {
		if len(c.Parents) > 1 {
			open = w.closeGaps(c, w.afterMerge(c, at))
		} else {
			open = w.closeGaps(c, w.afterCommit(c, at[c.Parent()]))
		}
		at[c.Hash] = open
	}
	return open
}

func (w *walk) gap(commit, from gitops.Hash, path string, cause error) Gap {
	return Gap{Commit: commit, Path: path, from: from, approvers: w.approvers, steers: w.steers}.withCause(cause)
}

func (w *walk) afterCommit(c gitops.Commit, open gaps) gaps {
	for _, path := range w.paths[c.Hash] {
		if w.steers(path) {
			open = open.with(path, append(open[path], w.gap(c.Hash, c.Parent(), path, errUnsigned)))
		}
	}
	return open
}

// afterMerge returns the gaps of a merge's parents, and a new gap for each file that is not just the parents' versions
// merged. An approval for these gaps must start from the merge base of c and the walk's base.
func (w *walk) afterMerge(c gitops.Commit, at map[gitops.Hash]gaps) (open gaps) {
	paths := slices.DeleteFunc(slices.Clone(w.paths[c.Hash]), func(path string) bool { return !w.steers(path) })
	for _, parent := range c.Parents {
		paths = slices.AppendSeq(paths, maps.Keys(at[parent]))
	}
	if len(paths) == 0 {
		return nil
	}
	// A criss-cross history has several merge bases, in an order that an author can choose, so all are checked.
	forks, commonBases := w.mergeBases(w.base, c.Hash), w.mergeBases(c.Parents[0], c.Parents[1])
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		result := w.file(c.Hash, path)
		isNew := func(fork gitops.Hash) bool { return !result.Equal(w.file(fork, path)) }
		if !slices.ContainsFunc(forks, isNew) && !w.approvedPaths[path] {
			continue // the branch has dropped its changes to the file, and no approval included them
		}
		// Gaps at the parents' merge base count too. Compared with an unsigned merge base, an unchanged parent looks
		// changed, and could undo the base's work.
		var list []Gap
		for _, commit := range slices.Concat(commonBases, c.Parents) {
			for _, g := range at[commit][path] {
				if !slices.ContainsFunc(list, func(other Gap) bool { return other.Commit == g.Commit }) {
					g.from = forks[0]
					list = append(list, g)
				}
			}
		}
		addsChange := func(common gitops.Hash) bool {
			return len(c.Parents) > 2 || !w.anyMerge(
				path, w.file(common, path), w.file(c.Parents[0], path), w.file(c.Parents[1], path), result.Equal)
		}
		if slices.Contains(w.paths[c.Hash], path) && slices.ContainsFunc(commonBases, addsChange) {
			list = append(list, w.gap(c.Hash, forks[0], path, errUnsignedMerge))
		}
		open = open.with(path, list)
	}
	return open
}
