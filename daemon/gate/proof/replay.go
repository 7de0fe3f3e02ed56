package proof

import (
	"fmt"
	"slices"

	"assent/daemon/gate/change"
	"assent/gitops"
)

// replays knows what a base has already had. Without it, an approval of something that was since
// reverted would be good again. A nil one knows of nothing.
type replays struct {
	*reader
	base  gitops.Hash
	ahead map[gitops.Hash]bool // the base, and the commits at hand that descend from it

	texts map[string]bool                     // of the approvals in the base's messages, once needed
	since map[string]map[gitops.Hash][]string // what the base has gained since some commits
}

func newReplays(r *reader, base gitops.Hash, commits []gitops.Commit) *replays {
	all := &replays{reader: r, base: base, ahead: map[gitops.Hash]bool{base: true}}
	all.since = map[string]map[gitops.Hash][]string{}
	for _, c := range commits {
		all.ahead[c.Hash] = slices.ContainsFunc(c.Parents, all.isAhead)
	}
	return all
}

func (r *replays) isAhead(commit gitops.Hash) bool { return r.ahead[commit] }

// isInBase reports whether a message in the base's history has the approval.
func (r *replays) isInBase(a *approval) bool {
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

// wasUndone reports whether the base has gained a change since it was signed, and lost it again.
// That finds a replay whose first use went in by a squash that kept no message.
func (r *replays) wasUndone(signedAfter []gitops.Hash, c gitops.Change) bool {
	if r == nil || slices.ContainsFunc(signedAfter, r.isAhead) {
		return false
	}
	key := fmt.Sprint(signedAfter)
	if r.since[key] == nil {
		var err error
		r.since[key], err = r.repo.PathsSince(r.ctx, r.base, signedAfter...)
		r.fail(err)
	}
	has := func(commit gitops.Hash) bool {
		has, err := change.Contains(r.ctx, r.repo, oneFile(r.file(commit, c.Path)), []gitops.Change{c})
		r.fail(err)
		return has
	}
	for hash, paths := range r.since[key] {
		if slices.Contains(paths, c.Path) && has(hash) {
			commit, err := r.repo.Commit(hash)
			if r.fail(err); !has(commit.Parent()) {
				return !has(r.base)
			}
		}
	}
	return false
}
