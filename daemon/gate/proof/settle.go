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

// A step is one file of an approval whose signature is good.
type step struct {
	transition
	key    ssh.PublicKey
	after  []gitops.Hash
	length int // of a run of steps
}

// settle closes the gaps that a commit's approvals cover. One that does not count is passed over, and
// only gives its reason to the commit's own gaps.
func (w *walk) settle(c gitops.Commit, open gaps) gaps {
	steps := map[string][]step{}
	for _, a := range approvalsIn(c.Message) {
		key, err := w.accept(a)
		for _, t := range a.files {
			if err == nil {
				w.named[t.path] = true
				steps[t.path] = append(steps[t.path], step{transition: t, key: key, after: a.after})
			} else {
				open = open.with(t.path, blame(open[t.path], c, err))
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(steps)) {
		open = open.with(path, w.settleFile(c, path, open[path], steps[path]))
	}
	return open
}

// blame gives a reason to a commit's own gap, which is the last if it has one.
func blame(list []Gap, c gitops.Commit, why error) []Gap {
	last := len(list) - 1
	if last < 0 || list[last].Commit != c.Hash {
		return list
	}
	return append(slices.Clip(list[:last]), list[last].because(why))
}

// accept returns who signed an approval, if it is for this repository and has not been used.
func (w *walk) accept(a *approval) (ssh.PublicKey, error) {
	key, err := a.signer()
	if err != nil {
		return nil, err
	}
	if w.roots == nil {
		w.roots, err = w.repo.Roots(w.ctx, w.base)
		w.fail(err)
	}
	switch {
	case !slices.Contains(w.roots, a.repository):
		return nil, errElsewhere
	case w.used[a.text] || w.replay.isInBase(a):
		return nil, errSpent
	}
	w.used[a.text] = true
	return key, nil
}

// settleFile returns a file's gaps, without the latest ones if the steps cover just those.
func (w *walk) settleFile(c gitops.Commit, path string, list []Gap, steps []step) []Gap {
	now := w.file(c.Hash, path)
	closed, why := w.firstCovered(c, list, now, steps)
	if why == nil {
		return list[:closed]
	}
	changesIt := len(list) > 0 && list[len(list)-1].Commit == c.Hash
	isDone := func(s step) bool { return s.to == now.ID() || s.to == s.from }
	switch counted := signedBy(w.approvers, steps); {
	case len(counted) == 0:
		why = fmt.Errorf("it is signed by %s, which is not one of the approvers", ssh.FingerprintSHA256(steps[0].key))
	case !changesIt && !slices.ContainsFunc(counted, isDone):
		// An approval is for all of its files, so leaving one out is a change too.
		return append(list, w.gap(c.Hash, c.Hash, path, why))
	}
	return blame(list, c, why)
}

// firstCovered returns the gap from which the steps lead to a file as it now is.
func (w *walk) firstCovered(c gitops.Commit, list []Gap, now gitops.File, steps []step) (_ int, why error) {
	why = errDiffers
	if len(list) > 0 && list[len(list)-1].Commit == c.Hash { // only an approver of today can make a new change
		steps = signedBy(w.approvers, steps)
	}
	covers := func(i int, isSame func(step, gitops.Change) error) bool {
		g, approvers := list[i], w.approvers
		if g.Path == configs.SettingsPath { // or a key could sign for its own addition
			approvers = g.approvers
		}
		change := gitops.Change{Path: g.Path, Old: w.file(g.from, g.Path), New: now}
		for _, run := range runs(signedBy(approvers, steps)) {
			err := isSame(run, change)
			if err == nil && w.replay.wasUndone(run.after, change) {
				err = errSpent
			}
			if err == nil {
				signed := Signed{Commit: c.Hash, Path: g.Path, By: approvers.nameOf(run.key)}
				for _, closed := range list[i:] {
					signed.Covers = append(signed.Covers, closed.Commit)
				}
				w.signed = append(w.signed, signed)
				w.starts[g.Path] = append(w.starts[g.Path], g.from)
				return true
			} else if !errors.Is(err, errDiffers) && !errors.Is(why, errSpent) {
				why = err
			}
		}
		return false
	}
	for i := range list {
		if covers(i, isExactly) {
			return i, nil
		}
	}
	for i := len(list) - 1; i >= max(len(list)-mostMerged, 0); i-- {
		if covers(i, w.isRebased) {
			return i, nil
		}
	}
	if isUnbroken := func(run step) bool { return run.length == len(steps) }; errors.Is(why, errDiffers) &&
		!slices.ContainsFunc(runs(steps), isUnbroken) {
		why = errUncheckable // something came between two of them, such as a merge, that a squash has lost
	}
	return 0, why
}

func isExactly(s step, c gitops.Change) error {
	if s.from != c.Old.ID() || s.to != c.New.ID() {
		return errDiffers
	}
	return nil
}

func signedBy(approvers Approvers, steps []step) []step {
	return slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return approvers.nameOf(s.key) == "" })
}

// runs returns each step, and each run of steps that follow from one another, as one. A squash makes such a run.
func runs(steps []step) (all []step) {
	for i, run := range steps {
		rest := slices.Delete(slices.Clone(steps), i, i+1)
		for run.length = 1; ; run.length++ {
			all = append(all, run)
			next := slices.IndexFunc(rest, func(s step) bool { return s.from == run.to })
			if next < 0 {
				break
			}
			run.to, run.key = rest[next].to, rest[next].key
			rest = slices.Delete(rest, next, next+1)
		}
	}
	return all
}
