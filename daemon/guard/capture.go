package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"assent/configs"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

var errBusy = errors.New("a merge or a rebase is in progress; finish or abort it first")

// lockHome takes the guard lock of a home that is already open. The guard need not be installed there.
func lockHome(ctx context.Context, gate *proposals.Service) (*lockedTree, error) {
	place, _ := gitops.Locate(gate.Home().Repo.Dir())
	w := &workTree{Place: place, rules: loadRules(gate.Home().Guards, place.Dir)}
	return w.lock(ctx, gate)
}

func (t *lockedTree) ownersAttempt(why string) proposals.Attempt {
	return proposals.Attempt{
		Request: proposals.Request{Tool: ledger.CaptureTool, Actor: t.Home.Owner(), Justification: why},
		Target:  t.branch,
	}
}

// uncommittedSteering lists the steering files that differ from HEAD.
func uncommittedSteering(ctx context.Context, repo *gitops.Repo, rules *configs.Config) ([]string, error) {
	paths, err := repo.Uncommitted(ctx, gitops.Branch{Worktree: repo.Dir()})
	return slices.DeleteFunc(paths, func(path string) bool {
		return !rules.Steers(path) || filepath.Base(path) == gitops.DraftName
	}), err
}

// Capture proposes the uncommitted edits of the steering files at or under the absolute paths, or of all of them if
// paths is empty. It then restores the files. The caller runs the critic, with [proposals.Service.FinishReview].
func Capture(ctx context.Context, gate *proposals.Service, paths []string, why string) (Outcome, error) {
	t, err := lockHome(ctx, gate)
	if err != nil {
		return Outcome{}, err
	}
	defer t.close()
	attempt := t.ownersAttempt(why)
	edits, err := t.editsUnder(ctx, paths)
	if err != nil {
		return Outcome{}, err
	}
	attempt.Changes = slices.DeleteFunc(slices.Clone(edits), t.addsHook)
	if len(attempt.Changes) == 0 {
		return Outcome{}, fmt.Errorf("putting %s back would take assent's hook out; commit it instead", edits[0].Path)
	}
	if _, others, err := t.stagedAmong(ctx, attempt.Changes); err != nil {
		return Outcome{}, err
	} else if len(others) > 0 {
		return Outcome{}, fmt.Errorf("%s is staged with other edits than it now has; `git add` it, or unstage it",
			others[0])
	}
	o, err := t.store(ctx, attempt)
	if err != nil {
		return o, err
	}
	o.Left = without(gitops.Paths(edits), o.paths)
	for _, c := range attempt.Changes {
		if c.Old.Exists() {
			o.PutBack = append(o.PutBack, c.Path)
		} else {
			o.Removed = append(o.Removed, c.Path)
		}
	}
	return o, t.putBack(ctx, attempt.Changes)
}

// addsHook reports whether c adds assent's own hook to a file, so that undoing c would switch the guard off.
func (t *lockedTree) addsHook(c gitops.Change) bool {
	return slices.ContainsFunc(hooks.All, func(a *hooks.Adapter) bool {
		return slices.ContainsFunc(hooksOf(a, t.Place, t.Home.Guards), func(h hooks.Hook) bool {
			return t.Inside(realPath(h.File)) == c.Path &&
				h.IsIn(texts.Plain(c.New.Data)) && !h.IsIn(texts.Plain(c.Old.Data))
		})
	})
}

func (t *lockedTree) editsUnder(ctx context.Context, tops []string) (changes []gitops.Change, err error) {
	if t.IsBusy() {
		return nil, errBusy
	}
	edited, err := uncommittedSteering(ctx, t.Home.Repo, t.rules)
	if err != nil {
		return nil, err
	}
	isIn := func(top, path string) bool { return hooks.IsUnder(realPath(top), filepath.Join(t.Dir, path)) }
	for _, top := range tops {
		if !slices.ContainsFunc(edited, func(path string) bool { return isIn(top, path) }) {
			return nil, fmt.Errorf(
				"no steering file at %s has uncommitted edits; `assent status` lists those that have", top)
		}
	}
	head, err := t.Home.Repo.Snapshot(t.Resolve(ctx, "HEAD"))
	if err != nil {
		return nil, err
	}
	for _, path := range sortedSet(edited) {
		if len(tops) > 0 && !slices.ContainsFunc(tops, func(top string) bool { return isIn(top, path) }) {
			continue
		}
		old, oldErr := t.Home.Repo.AsCheckedOut(ctx, head, path)
		now, newErr := t.Read(path)
		if err := cmp.Or(oldErr, newErr); err != nil {
			return nil, err
		} else if !old.Equal(now) {
			changes = append(changes, gitops.Change{Path: path, Old: old, New: now})
		}
	}
	if len(changes) == 0 {
		return nil, errors.New("no steering file has uncommitted edits, so there is nothing to capture")
	}
	return changes, nil
}

// CaptureCommit undoes a commit's changes to steering files with a new commit, and proposes those changes.
// It does not rewrite history, so the changes stay in git whatever happens to the proposal.
func CaptureCommit(ctx context.Context, gate *proposals.Service, revision, why string) (Outcome, error) {
	t, err := lockHome(ctx, gate)
	if err != nil {
		return Outcome{}, err
	}
	defer t.close()
	hash, err := t.Home.Repo.Resolve(revision + "^{commit}")
	if err != nil {
		return Outcome{}, err
	}
	c, err := t.Home.Repo.Commit(hash)
	if err != nil {
		return Outcome{}, err
	}
	attempt := t.ownersAttempt(why)
	err = t.withRepoLock(ctx, func(lock *gitops.Lock) error {
		undoing, err := t.undo(ctx, lock, c)
		for _, one := range undoing {
			attempt.Changes = append(attempt.Changes, gitops.Change{Path: one.Path, Old: one.New, New: one.Old})
		}
		return err
	})
	if err != nil {
		return Outcome{}, err
	}
	return t.store(ctx, attempt)
}

func (t *lockedTree) undo(ctx context.Context, lock *gitops.Lock, c gitops.Commit) ([]gitops.Change, error) {
	repo := t.Home.Repo
	if t.IsBusy() {
		return nil, errBusy
	} else if t.branch == "" {
		return nil, errors.New("no branch is checked out; switch to the one that has the commit")
	}
	branches, err := repo.Branches(ctx, t.branch)
	if err != nil {
		return nil, err
	}
	b := branches[t.branch]
	tip, tipErr := repo.Snapshot(b.Tip)
	changes, err := t.steeringChanges(ctx, c)
	if err := cmp.Or(tipErr, err); err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(changes, t.addsHook); at >= 0 {
		return nil, fmt.Errorf("%s adds assent's hook to %s, and capturing it would take that out; "+
			"`assent guard uninstall` is for that", c.Hash.Short(), changes[at].Path)
	}
	undoing, conflict, err := change.Undo(ctx, repo, changes, tip)
	switch {
	case err != nil:
		return nil, err
	case conflict != "":
		return nil, fmt.Errorf("a later commit changed the same lines of %s; capture that one first", conflict)
	case len(undoing) == 0:
		return nil, fmt.Errorf("%s has no change of %s to a steering file", t.branch, c.Hash.Short())
	}
	batch := repo.NewBatch()
	commit, err := batch.NewCommit(b.Tip, undoing, undoMessage(c.Hash), time.Now())
	if err == nil {
		err = repo.CheckClear(ctx, b, undoing)
	}
	if err == nil {
		err = lock.Update(ctx, batch)
	}
	if err != nil {
		return nil, err
	}
	return undoing, lock.FastForward(ctx, b, commit)
}

// undoMessage returns the message of the commit that undoes a captured commit. `assent status` looks for this text.
func undoMessage(commit gitops.Hash) string {
	return fmt.Sprintf("Take back what %s did to the steering files\n\nIt is proposed instead.\n", commit.Short())
}
