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

	"assent/daemon/gate/audit"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// A Capture asks for a proposal of changes that are already made, and for the files to go back until it is approved.
// The caller runs the critic, with [proposals.Service.FinishReview].
type Capture struct {
	Dir    string   // where the owner stands
	Paths  []string // absolute. The uncommitted edits at or under them are taken, or all if there are none
	Commit string   // if set, the changes of this commit are taken instead
	Why    string
}

var (
	errBusy             = errors.New("a merge or a rebase is in progress; finish or abort it first")
	errNothingToCapture = errors.New("no steering file has uncommitted edits, so there is nothing to capture")
)

func (c Capture) request(gate *proposals.Service) proposals.Request {
	return proposals.Request{Tool: ledger.CaptureTool, Actor: gate.Home().Owner(), Justification: c.Why}
}

// Capture captures changes in a place. It makes no commit there, so undoing a commit leaves an uncommitted edit.
func (g *Guard) Capture(ctx context.Context, c Capture) (o Outcome, _ error) {
	gate, err := g.gate(ctx)
	if err != nil {
		return o, err
	}
	p, _, err := g.placeOf(ctx, c.Dir, cmp.Or(append(c.Paths, c.Dir)...))
	if err != nil {
		return o, err
	}
	return o, g.withPlace(ctx, p, places.Scope{}, nil, func(s *settlement) (err error) {
		a := s.attempt(ctx, c.request(gate))
		if a.Changes, err = s.toCapture(ctx, c); err != nil {
			return err
		} else if o, err = g.capture(ctx, withBase(a), p.Folder, s.repository(ctx), p.Replace); err != nil {
			return err
		}
		for _, c := range a.Changes {
			if !slices.Contains(o.Left, c.Path) {
				err = errors.Join(err, s.accept(c.Path, c.Old))
			}
		}
		return err
	})
}

func (s *settlement) toCapture(ctx context.Context, c Capture) ([]gitops.Change, error) {
	repo := s.repository(ctx)
	switch {
	case len(s.undecided) > 0:
		return nil, fmt.Errorf("%s has changed while an agent runs a command; try again later", s.undecided[0])
	case repo == nil:
		return nil, fmt.Errorf("%s is in no git repository, so it has no uncommitted edits to capture; "+
			"`assent revert PATH` takes a change out", texts.HomePath(s.place.Dir))
	case c.Commit != "":
		undoing, _, err := repo.undoing(ctx, c.Commit, onDisk{s.place})
		return change.Inverse(undoing), err
	}
	changes, err := repo.uncommittedEdits(ctx, c.Paths)
	for i, edit := range changes { // an approved edit is uncommitted too, and is not proposed again
		for _, earlier := range s.history.Changes {
			approved, _ := s.place.Content(earlier)
			if earlier.Way == places.Approved && earlier.Path == edit.Path &&
				change.HasAll(edit.New, approved) && !change.HasAll(changes[i].Old, approved) {
				changes[i].Old = repo.carry(ctx, approved, changes[i].Old, changes[i].Old)
			}
		}
	}
	return slices.DeleteFunc(changes, func(c gitops.Change) bool { return c.Old.Equal(c.New) }), err
}

// onDisk is a place's files as a [change.Files].
type onDisk struct{ *places.Place }

func (d onDisk) File(path string) (gitops.File, error) { return d.Read(path) }

// CaptureInHome captures changes in an assistant's home. It undoes a commit with a new commit.
func CaptureInHome(ctx context.Context, gate *proposals.Service, c Capture) (o Outcome, _ error) {
	h := gate.Home()
	tree, _ := gitops.WorkTreeAt(h.Repo.Dir())
	repo, err := openRepository(ctx, tree, h.Guards.Load(os.DirFS(tree.Dir)).Steers)
	if err != nil {
		return o, err
	}
	defer repo.Close()
	g := &Guard{dir: tree.First(), openGate: gate} // it only proposes and keeps
	a, folder := proposals.Attempt{Request: c.request(gate)}, gitops.Folder(tree.Dir)
	if c.Commit == "" {
		if a.Changes, err = repo.uncommittedEdits(ctx, c.Paths); err != nil {
			return o, err
		}
		return g.capture(ctx, a, folder, repo, folder.Replace)
	}
	undoing, err := repo.commitUndoing(ctx, c.Commit)
	if err != nil {
		return o, err
	}
	a.Changes = change.Inverse(undoing)
	return g.propose(ctx, a)
}

// capture proposes an attempt's changes, and then puts the files back. It leaves a file alone if that would take
// assent's hook out of it.
func (g *Guard) capture(
	ctx context.Context, a proposals.Attempt, top gitops.Folder, repo *repository,
	replace func(gitops.Change) (bool, error),
) (Outcome, error) {
	all := a.Changes
	a.Changes = slices.DeleteFunc(slices.Clone(all), func(c gitops.Change) bool { return g.addsHook(top, c) })
	if len(all) == 0 {
		return Outcome{}, errNothingToCapture
	} else if len(a.Changes) == 0 {
		return Outcome{}, fmt.Errorf("putting %s back would take assent's hook out; "+
			"`assent guard uninstall` is for that", all[0].Path)
	} else if _, others := repo.stagedAmong(ctx, a.Changes); len(others) > 0 {
		return Outcome{}, fmt.Errorf("%s is staged with other edits than it now has; `git add` it, or unstage it",
			others[0])
	}
	o, err := g.propose(ctx, a)
	if err != nil {
		return o, err
	}
	o.Left = without(gitops.Paths(all), gitops.Paths(a.Changes))
	for _, c := range a.Changes {
		if c.Old.Exists() {
			o.PutBack = append(o.PutBack, c.Path)
		} else {
			o.Removed = append(o.Removed, c.Path)
		}
	}
	return o, putBack(ctx, repo, a.Changes, replace)
}

// addsHook reports whether c adds assent's own hook to a file, so that undoing c would switch the guard off.
func (g *Guard) addsHook(top gitops.Folder, c gitops.Change) bool {
	return slices.ContainsFunc(hooks.All, func(a *hooks.Adapter) bool {
		return slices.ContainsFunc(append(a.ProjectHooks(string(top)), g.user.Hooks(a)...), func(h hooks.Hook) bool {
			return top.Inside(places.RealPath(h.File)) == c.Path &&
				h.IsIn(texts.Plain(c.New.Data)) && !h.IsIn(texts.Plain(c.Old.Data))
		})
	})
}

// uncommittedEdits returns how the steering files at or under the absolute paths tops differ from HEAD.
func (r *repository) uncommittedEdits(ctx context.Context, tops []string) (changes []gitops.Change, err error) {
	if r.tree.IsBusy() {
		return nil, errBusy
	}
	edited, err := audit.Uncommitted(ctx, r.Repo, r.steers)
	if err != nil {
		return nil, err
	}
	isIn := func(top, path string) bool {
		return gitops.Folder(places.RealPath(top)).Has(filepath.Join(r.tree.Dir, path))
	}
	for _, top := range tops {
		if !slices.ContainsFunc(edited, func(path string) bool { return isIn(top, path) }) {
			return nil, fmt.Errorf("no steering file at %s has uncommitted edits; `git status` lists what has", top)
		}
	}
	head, err := r.Snapshot(r.tree.Resolve(ctx, "HEAD"))
	if err != nil {
		return nil, err
	}
	for _, path := range places.SortedSet(edited) {
		if len(tops) > 0 && !slices.ContainsFunc(tops, func(top string) bool { return isIn(top, path) }) {
			continue
		}
		old, oldErr := r.AsCheckedOut(ctx, head, path)
		now, newErr := gitops.Folder(r.tree.Dir).Read(path)
		if err := cmp.Or(oldErr, newErr); err != nil {
			return nil, err
		} else if !old.Equal(now) {
			changes = append(changes, gitops.Change{Path: path, Old: old, New: now})
		}
	}
	return changes, nil
}

// undoing returns what takes a commit's changes to steering files out of files, and the commit's hash.
func (r *repository) undoing(
	ctx context.Context, revision string, files change.Files,
) ([]gitops.Change, gitops.Hash, error) {
	if r.tree.IsBusy() {
		return nil, "", errBusy
	}
	hash, err := r.Resolve(revision + "^{commit}")
	if err != nil {
		return nil, "", err
	}
	c, err := r.Commit(hash)
	if err != nil {
		return nil, "", err
	}
	undoing, conflict, err := change.Undo(ctx, r.Repo, r.steeringChanges(ctx, c), files)
	switch {
	case err != nil:
		return nil, "", err
	case conflict != "":
		return nil, "", fmt.Errorf("a later change touched the same lines of %s; capture that one first", conflict)
	case len(undoing) == 0:
		return nil, "", fmt.Errorf("the files have no change of %s to a steering file", hash.Short())
	}
	return undoing, hash, nil
}

// commitUndoing commits the undoing of a commit on the branch that is checked out, in a home. It does not rewrite
// history, so the changes stay in git whatever happens to the proposal.
func (r *repository) commitUndoing(ctx context.Context, revision string) ([]gitops.Change, error) {
	lock, err := r.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer lock.Unlock()
	name := r.tree.Branch(ctx)
	if name == "" {
		return nil, errors.New("no branch is checked out; switch to the one that has the commit")
	}
	branches, err := r.Branches(ctx, name)
	if err != nil {
		return nil, err
	}
	b, batch := branches[name], r.NewBatch()
	tip, err := r.Snapshot(b.Tip)
	if err != nil {
		return nil, err
	}
	undoing, undone, err := r.undoing(ctx, revision, tip)
	if err != nil {
		return nil, err
	}
	commit, err := batch.NewCommit(b.Tip, undoing, audit.UndoMessage(undone), time.Now())
	if err == nil {
		err = r.CheckClear(ctx, b, undoing)
	}
	if err == nil {
		err = lock.Update(ctx, batch)
	}
	if err != nil {
		return nil, err
	}
	return undoing, lock.FastForward(ctx, b, commit)
}
