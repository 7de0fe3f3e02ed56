package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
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

// deskOf returns the desk of an open home, which need not be guarded.
func deskOf(ctx context.Context, gate *proposals.Service) (*desk, error) {
	place, _ := gitops.Locate(gate.Home().Repo.Dir())
	s := &site{Place: place, rules: gate.Home().Guards.Load(os.DirFS(place.Dir))}
	return s.deskIn(ctx, gate)
}

func (d *desk) ownersAttempt(why string) proposals.Attempt {
	return proposals.Attempt{
		Request: proposals.Request{Tool: ledger.CaptureTool, Actor: d.Home.Owner(), Justification: why},
		Target:  d.branch,
	}
}

// uncommitted lists the steering files that differ from HEAD.
func (d *desk) uncommitted(ctx context.Context) ([]string, error) {
	return uncommittedIn(ctx, d.Home.Repo, d.rules)
}

func uncommittedIn(ctx context.Context, repo *gitops.Repo, rules *configs.Config) ([]string, error) {
	paths, err := repo.Uncommitted(ctx, gitops.Branch{Worktree: repo.Dir()})
	return slices.DeleteFunc(paths, func(path string) bool {
		return !rules.Steers(path) || filepath.Base(path) == gitops.DraftName
	}), err
}

// Capture makes a proposal of the uncommitted edits to steering files, at or under some absolute paths or with none
// anywhere. Only once that is stored does it put the files back. It leaves the critic to
// [proposals.Service.FinishReview].
func Capture(ctx context.Context, gate *proposals.Service, paths []string, why string) (Outcome, error) {
	d, err := deskOf(ctx, gate)
	if err != nil {
		return Outcome{}, err
	}
	defer d.close()
	attempt := d.ownersAttempt(why)
	edits, err := d.editsUnder(ctx, paths)
	if err != nil {
		return Outcome{}, err
	}
	attempt.Changes = slices.DeleteFunc(slices.Clone(edits), d.addsHook)
	if len(attempt.Changes) == 0 {
		return Outcome{}, fmt.Errorf("putting %s back would take assent's hook out; commit it instead", edits[0].Path)
	}
	if _, others, err := d.stagedAmong(ctx, attempt.Changes); err != nil {
		return Outcome{}, err
	} else if len(others) > 0 {
		return Outcome{}, fmt.Errorf("%s is staged with other edits than it now has; `git add` it, or unstage it",
			others[0])
	}
	o, err := d.store(ctx, attempt)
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
	return o, d.putBack(ctx, attempt.Changes)
}

// addsHook reports whether undoing a change would take assent's own hook out of force.
func (d *desk) addsHook(c gitops.Change) bool {
	return slices.ContainsFunc(hooks.All, func(a *hooks.Adapter) bool {
		return slices.ContainsFunc(hooksOf(a, d.Place, d.Home.Guards), func(h hookFile) bool {
			return d.Inside(realPath(h.File)) == c.Path &&
				h.IsIn(texts.Plain(c.New.Data)) && !h.IsIn(texts.Plain(c.Old.Data))
		})
	})
}

func (d *desk) editsUnder(ctx context.Context, tops []string) (changes []gitops.Change, err error) {
	if d.IsBusy() {
		return nil, errBusy
	}
	edited, err := d.uncommitted(ctx)
	if err != nil {
		return nil, err
	}
	isIn := func(top, path string) bool { return isUnder(realPath(top), filepath.Join(d.Dir, path)) }
	for _, top := range tops {
		if !slices.ContainsFunc(edited, func(path string) bool { return isIn(top, path) }) {
			return nil, fmt.Errorf(
				"no steering file at %s has uncommitted edits; `assent status` lists those that have", top)
		}
	}
	head, err := d.Home.Repo.Snapshot(d.Resolve(ctx, "HEAD"))
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(edited))) {
		if len(tops) > 0 && !slices.ContainsFunc(tops, func(top string) bool { return isIn(top, path) }) {
			continue
		}
		c := gitops.Change{Path: path}
		if c.Old, err = d.Home.Repo.AsCheckedOut(ctx, head, path); err == nil {
			c.New, err = d.Read(path)
		}
		if err != nil {
			return nil, err
		} else if !c.Old.Equal(c.New) {
			changes = append(changes, c)
		}
	}
	if len(changes) == 0 {
		return nil, errors.New("no steering file has uncommitted edits, so there is nothing to capture")
	}
	return changes, nil
}

// CaptureCommit takes what a commit did to the steering files out again, by a new commit, and proposes it.
// It rewrites no history, so the change stays in git whatever happens.
func CaptureCommit(ctx context.Context, gate *proposals.Service, revision, why string) (Outcome, error) {
	d, err := deskOf(ctx, gate)
	if err != nil {
		return Outcome{}, err
	}
	defer d.close()
	hash, err := d.Home.Repo.Resolve(revision + "^{commit}")
	if err != nil {
		return Outcome{}, err
	}
	c, err := d.Home.Repo.Commit(hash)
	if err != nil {
		return Outcome{}, err
	}
	attempt := d.ownersAttempt(why)
	err = d.locked(ctx, func(lock *gitops.Lock) error {
		undoing, err := d.undo(ctx, lock, c)
		for _, one := range undoing {
			attempt.Changes = append(attempt.Changes, gitops.Change{Path: one.Path, Old: one.New, New: one.Old})
		}
		return err
	})
	if err != nil {
		return Outcome{}, err
	}
	return d.store(ctx, attempt)
}

func (d *desk) undo(ctx context.Context, lock *gitops.Lock, c gitops.Commit) ([]gitops.Change, error) {
	repo := d.Home.Repo
	if d.IsBusy() {
		return nil, errBusy
	} else if d.branch == "" {
		return nil, errors.New("no branch is checked out; switch to the one that has the commit")
	}
	branches, err := repo.Branches(ctx, d.branch)
	if err != nil {
		return nil, err
	}
	b := branches[d.branch]
	tip, tipErr := repo.Snapshot(b.Tip)
	changes, err := d.steeringChanges(ctx, c)
	if err := cmp.Or(tipErr, err); err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(changes, d.addsHook); at >= 0 {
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
		return nil, fmt.Errorf("%s has no change of %s to a steering file", d.branch, c.Hash.Short())
	}
	batch := repo.NewBatch()
	commit, err := batch.NewCommit(b.Tip, undoing, takingBack(c.Hash), time.Now())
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

// takingBack returns the message of the commit that undoes a captured one.
func takingBack(commit gitops.Hash) string {
	return fmt.Sprintf("Take back what %s did to the steering files\n\nIt is proposed instead.\n", commit.Short())
}
