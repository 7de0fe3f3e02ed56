package proof

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"assent/configs"
	"assent/gitops"

	"golang.org/x/crypto/ssh"
)

// A step is one file's transition in an approval whose signature verifies.
type step struct {
	transition
	key   ssh.PublicKey
	after []gitops.Hash
	parts []step // set by chains: the steps that were joined into this one
}

// closeGaps closes the gaps that c's approvals cover. An invalid approval only sets the reason of c's own gaps.
func (w *walk) closeGaps(c gitops.Commit, open gaps) gaps {
	steps := map[string][]step{}
	for _, a := range approvalsIn(c.Message) {
		key, err := w.accept(a)
		for _, t := range a.files {
			if err == nil {
				w.approvedPaths[t.path] = true
				steps[t.path] = append(steps[t.path], step{transition: t, key: key, after: a.after})
			} else {
				open = open.with(t.path, withReason(open[t.path], c, err))
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(steps)) {
		open = open.with(path, w.closeFileGaps(c, path, open[path], steps[path]))
	}
	return open
}

// hasOwnGap reports whether c has opened one of a file's gaps. That gap is always the last in list.
func hasOwnGap(list []Gap, c gitops.Commit) bool {
	return len(list) > 0 && list[len(list)-1].Commit == c.Hash
}

// withReason sets the reason of c's own gap, if it has one.
func withReason(list []Gap, c gitops.Commit, cause error) []Gap {
	if !hasOwnGap(list, c) {
		return list
	}
	last := len(list) - 1
	return append(slices.Clip(list[:last]), list[last].withCause(cause))
}

// accept returns the key that signed an approval, if the approval is for this repository and has not been used.
func (w *walk) accept(a *approval) (ssh.PublicKey, error) {
	key, err := a.signer()
	if err != nil {
		return nil, err
	}
	if !slices.Contains(w.roots, a.repository) { // a merge may have given the base another root since the last read
		w.roots, err = w.repo.Roots(w.ctx, w.base)
		w.fail(err)
	}
	switch {
	case !slices.Contains(w.roots, a.repository):
		return nil, errOtherRepository
	case w.used[a.text] || w.replay.isInBase(a):
		return nil, errReplayed
	}
	w.used[a.text] = true
	return key, nil
}

// closeFileGaps returns the gaps of one file that stay open after the steps in c's approvals.
func (w *walk) closeFileGaps(c gitops.Commit, path string, list []Gap, steps []step) []Gap {
	now := w.file(c.Hash, path)
	closed, cause := w.firstCovered(c, list, now, steps)
	if cause == nil {
		return list[:closed]
	}
	own := gitops.Change{Path: path, Old: w.file(c.Parent(), path), New: now}
	isDone := func(s step) bool {
		return s.to == now.ID() || s.to == s.from || !w.steers(path) && w.matchRebased(s, own) == nil
	}
	switch counted := signedBy(w.approvers, steps); {
	case len(counted) == 0:
		cause = fmt.Errorf("it is signed by %s, which is not one of the approvers", ssh.FingerprintSHA256(steps[0].key))
	case !hasOwnGap(list, c) && !slices.ContainsFunc(counted, isDone):
		// An approval covers its files together, so leaving one of them out is an unsigned change too.
		return append(list, w.gap(c.Hash, c.Hash, path, cause))
	}
	return withReason(list, c, cause)
}

// firstCovered returns the index of the gap from which the steps lead to the file now, and adds that change to
// w.signed. If there is no such gap, it returns the reason.
func (w *walk) firstCovered(c gitops.Commit, list []Gap, now gitops.File, steps []step) (_ int, cause error) {
	cause = errDiffers
	if hasOwnGap(list, c) { // only a current approver can sign a new change
		steps = signedBy(w.approvers, steps)
	}
	covers := func(i int, match func(step, gitops.Change) error) bool {
		g, approvers := list[i], w.approvers
		if g.Path == configs.SettingsPath { // else a key could sign its own addition to the list
			approvers = g.approvers
		}
		change := gitops.Change{Path: g.Path, Old: w.file(g.from, g.Path), New: now}
		for _, chain := range chains(signedBy(approvers, steps)) {
			err := match(chain, change)
			if err == nil && w.replay.isReplay(chain, change) {
				err = errReplayed
			}
			if err == nil {
				signed := Signed{Commit: c.Hash, Path: g.Path, By: approvers.nameOf(chain.key)}
				for _, closed := range list[i:] {
					signed.Covers = append(signed.Covers, closed.Commit)
				}
				w.signed = append(w.signed, signed)
				w.starts[g.Path] = append(w.starts[g.Path], g.from)
				return true
			} else if !errors.Is(err, errDiffers) && !errors.Is(cause, errReplayed) {
				cause = err
			}
		}
		return false
	}
	for i := range list {
		if covers(i, matchExactly) {
			return i, nil
		}
	}
	for i := len(list) - 1; i >= max(len(list)-maxMergeTries, 0); i-- {
		if covers(i, w.matchRebased) {
			return i, nil
		}
	}
	isUnbroken := func(chain step) bool { return len(chain.parts) == len(steps) }
	if errors.Is(cause, errDiffers) && !slices.ContainsFunc(chains(steps), isUnbroken) {
		cause = errUncheckable // a squash has lost what came between two steps, such as a merge
	}
	return 0, cause
}

func matchExactly(s step, c gitops.Change) error {
	if s.from != c.Old.ID() || s.to != c.New.ID() {
		return errDiffers
	}
	return nil
}

func signedBy(approvers Approvers, steps []step) []step {
	return slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return approvers.nameOf(s.key) == "" })
}

// chains returns each step alone, and each sequence of steps that start where the one before ends, joined into a single
// step. A squash of several approved commits is such a chain.
func chains(steps []step) (all []step) {
	for i, chain := range steps {
		rest := slices.Delete(slices.Clone(steps), i, i+1)
		chain.parts = []step{chain}
		for {
			all = append(all, chain)
			next := slices.IndexFunc(rest, func(s step) bool { return s.from == chain.to })
			if next < 0 {
				break
			}
			chain.to, chain.key, chain.parts = rest[next].to, rest[next].key, append(chain.parts, rest[next])
			rest = slices.Delete(rest, next, next+1)
		}
	}
	return all
}
