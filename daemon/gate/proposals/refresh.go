package proposals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"assent/critic"
	"assent/critic/precheck"
	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// Refresh returns a view in which these proposals, if they may still be approved, build on their places' files as those
// now are. Outside the guard's home it is the same as [Service.View].
func (s *Service) Refresh(ctx context.Context, ids ...int) (*View, error) {
	return s.refresh(ctx, ids, func(p *proposal) bool { return p.State.IsOpen() || p.VetoedBy(ledger.Critic) })
}

// refreshPlaces is [Service.Refresh] for a caller that needs no view.
func (s *Service) refreshPlaces(ctx context.Context, ids ...int) (err error) {
	if s.places != nil {
		_, err = s.Refresh(ctx, ids...)
	}
	return err
}

func (s *Service) refresh(ctx context.Context, ids []int, isWanted func(*proposal) bool) (*View, error) {
	v, err := s.View(ctx)
	if err != nil || s.places == nil {
		return v, err
	}
	var unreviewed []int
	base, moves := change.ByPath{}, map[int]string{}
	for _, id := range ids {
		p, err := v.load(id)
		if err != nil || p.Place == "" || p.changes == nil || !isWanted(p) {
			continue // the caller reports a proposal that cannot be loaded
		}
		err = s.readBase(ctx, base, p.Place, gitops.Paths(p.local()))
		if errors.Is(err, ErrGone) && p.State.IsOpen() {
			to := cmp.Or(p.MainTree, s.places.MovedTo(p.Place), p.Place)
			if err = s.readBase(ctx, base, to, gitops.Paths(p.local())); err == nil {
				moves[id] = to
			}
		}
		if err != nil && !errors.Is(err, ErrGone) {
			return nil, err
		} else if v.missesCritic(p) {
			unreviewed = append(unreviewed, id)
		}
	}
	if stale, err := v.staleCopies(base); err != nil || len(stale)+len(moves)+len(unreviewed) == 0 {
		return v, err
	}
	return s.transact(ctx, func(ctx context.Context, t *tx) error {
		move := func(t *tx, ctx context.Context, p *proposal) error { return t.moveToPlace(ctx, p, moves[p.ID]) }
		if err := t.setBase(ctx, base); err != nil {
			return err
		} else if err := t.eachOpen(ctx, slices.Sorted(maps.Keys(moves)), move); err != nil {
			return err
		}
		return t.eachOpen(ctx, unreviewed, (*tx).offerToCritic)
	})
}

func (t *tx) eachOpen(ctx context.Context, ids []int, do func(*tx, context.Context, *proposal) error) error {
	for _, id := range ids {
		p, err := t.load(id)
		if err == nil && p.State.IsOpen() {
			err = do(t, ctx, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// missesCritic reports whether p passed with no critic, though there is one. A hook takes no notice of the environment,
// which is where the owner may have named the model.
func (v *View) missesCritic(p *proposal) bool {
	settings := v.Version.Config.Settings
	return p.State == ledger.Pending && p.Reason == "" && settings.Critic.Enabled &&
		slices.Contains(p.Banners, string(critic.Unreviewed))
}

func (t *tx) offerToCritic(ctx context.Context, p *proposal) error {
	if !t.missesCritic(p) {
		return nil
	}
	return t.judge(ctx, p)
}

// moveToPlace offers p to another place, since its own is gone: to its repository's first work tree, or to where its
// project has moved. That changes its digest, so it needs a new yes.
func (t *tx) moveToPlace(ctx context.Context, p *proposal, to string) error {
	if p.Place == to {
		return nil // another process has moved it
	}
	reason := fmt.Sprintf("%s is gone, so it is now for %s", texts.HomePath(p.Place), texts.HomePath(to))
	changes := onMain(to, p.local())
	p.Place, p.MainTree, p.changes = to, "", changes
	// Its old files, to rebase from.
	base, err := t.Batch.NewCommit(t.Main.Tip, change.Inverse(changes), baseMessage, t.now)
	if err != nil {
		return err
	}
	p.setChanges(base, changes)
	p.Earlier = nil
	moved := ledger.Event{Kind: ledger.EventRestacked, Actor: ledger.Assent, Digest: p.Digest, Reason: reason}
	if err := t.commitToBranch(p); err != nil {
		return err
	} else if err := t.record(p, moved); err != nil {
		return err
	} else if err := t.lock.Update(ctx, t.Batch); err != nil { // rebasing asks git about the base
		return err
	}
	return t.rebase(ctx, p)
}

// baseOf returns the files of a place that edits are to, under their paths on main. For no place it returns none.
func (s *Service) baseOf(ctx context.Context, place string, edits []Edit) (change.ByPath, error) {
	if place == "" {
		return nil, nil
	}
	version, err := s.home.Current(ctx)
	if err != nil {
		return nil, err
	}
	var paths []string
	rules := s.places.Rules(place, version.Config)
	for _, e := range edits { // a request for any other file is vetoed, and must not bring that file into git
		if path := strings.TrimPrefix(e.Path, "./"); precheck.PathProblem(path) == "" && rules.Steers(path) {
			paths = append(paths, path)
		}
	}
	base := change.ByPath{}
	return base, s.readBase(ctx, base, place, paths)
}

// readBase adds files of a place to base, under their paths on main.
func (s *Service) readBase(ctx context.Context, base change.ByPath, place string, paths []string) error {
	files, err := s.places.Accepted(ctx, place, paths)
	for path, f := range files {
		base[prefixOf(place)+path] = f
	}
	return err
}

// staleCopies returns the changes that make main's copies equal to base. They also remove the copies that are in the
// way, as when a link has become a folder.
func (v *View) staleCopies(base change.ByPath) (changes []gitops.Change, err error) {
	wanted := maps.Clone(base)
	remove := func(name string) {
		if _, isWanted := base[name]; !isWanted {
			wanted[name] = gitops.File{}
		}
	}
	for name := range base {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			remove(dir)
		}
		_ = fs.WalkDir(v.Version.Tip, name, func(below string, _ fs.DirEntry, _ error) error {
			remove(below)
			return nil
		})
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		old, err := v.Version.Tip.File(name)
		if err != nil {
			return nil, err
		} else if !old.Equal(wanted[name]) {
			changes = append(changes, gitops.Change{Path: name, Old: old, New: wanted[name]})
		}
	}
	return changes, nil
}

const baseMessage = "Copy files from where agents work\n\nThis is no decision. A proposal builds on them.\n"

// setBase commits base on main, where that differs, and rebases the open proposals on it.
func (t *tx) setBase(ctx context.Context, base change.ByPath) error {
	changes, err := t.staleCopies(base)
	if err != nil || len(changes) == 0 {
		return err
	}
	commit, err := t.Batch.NewCommit(t.Main.Tip, changes, baseMessage, t.now)
	if err != nil {
		return err
	}
	return t.advanceMain(ctx, commit)
}

// isBase reports whether [tx.setBase] made c. Such a commit approves nothing, whatever its files hold.
func isBase(c gitops.Commit) bool { return c.Committer == gitops.Assent && c.Message == baseMessage }
