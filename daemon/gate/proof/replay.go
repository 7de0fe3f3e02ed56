package proof

import (
	"fmt"
	"slices"

	"assent/daemon/gate/change"
	"assent/gitops"
)

// A replayFinder finds approvals that a base has already used. Without it, the approval of a change that was later
// reverted would count again. A nil replayFinder finds none.
type replayFinder struct {
	*reader
	base  gitops.Hash
	ahead map[gitops.Hash]bool // the base, and the checked commits that descend from it

	texts map[string]bool                     // the signed texts in the base's history, read on first use
	since map[string]map[gitops.Hash][]string // a cache of [gitops.Repo.PathsSince], by an approval's tips
}

func newReplayFinder(r *reader, base gitops.Hash, commits []gitops.Commit) *replayFinder {
	all := &replayFinder{reader: r, base: base, ahead: map[gitops.Hash]bool{base: true}}
	all.since = map[string]map[gitops.Hash][]string{}
	for _, c := range commits {
		all.ahead[c.Hash] = slices.ContainsFunc(c.Parents, all.isAhead)
	}
	return all
}

func (r *replayFinder) isAhead(commit gitops.Hash) bool { return r.ahead[commit] }

// isInBase reports whether a commit message in the base's history has the same approval.
func (r *replayFinder) isInBase(a *approval) bool {
	if r == nil || slices.ContainsFunc(a.after, r.isAhead) {
		return false
	}
	if r.texts == nil {
		r.texts = map[string]bool{}
		commits, err := r.repo.SearchMessages(r.ctx, r.base, signatureKey)
		r.fail(err)
		for _, c := range commits {
			for _, earlier := range approvalsIn(c.Message) {
				r.texts[earlier.text] = true
			}
		}
	}
	return r.texts[a.text]
}

// isReplay reports whether the base has already used a chain of steps that makes the change c, or any step of it.
func (r *replayFinder) isReplay(chain step, c gitops.Change) bool {
	return r != nil && (r.wasUndone(chain.after, c) || slices.ContainsFunc(chain.parts, func(s step) bool {
		from, hasFrom := r.version(s.from)
		to, hasTo := r.version(s.to)
		return hasFrom && hasTo && r.wasUndone(s.after, gitops.Change{Path: c.Path, Old: from, New: to})
	}))
}

// wasUndone reports whether the base gained the change c after the commits signedAfter, and then lost it. This finds
// a replay of an approval whose first use was a squash that dropped the message.
func (r *replayFinder) wasUndone(signedAfter []gitops.Hash, c gitops.Change) bool {
	if slices.ContainsFunc(signedAfter, r.isAhead) {
		return false
	}
	key := fmt.Sprint(signedAfter)
	if r.since[key] == nil {
		var err error
		r.since[key], err = r.repo.PathsSince(r.ctx, r.base, signedAfter...)
		r.fail(err)
	}
	has := func(commit gitops.Hash) bool {
		has, err := change.Contains(r.ctx, r.repo, change.Only(r.file(commit, c.Path)), []gitops.Change{c})
		r.fail(err)
		return has
	}
	for hash, paths := range r.since[key] {
		if slices.Contains(paths, c.Path) && has(hash) {
			commit, err := r.repo.Commit(hash)
			r.fail(err)
			if !has(commit.Parent()) {
				return !has(r.base)
			}
		}
	}
	return false
}
