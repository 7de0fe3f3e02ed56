package guard

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// This file is what the owner can do about a change that came without a yes: take it out, or keep it.

// An Undoing is what reverting a path would do.
type Undoing struct {
	Diff string // with secrets masked

	place   *places.Place
	attempt proposals.Attempt // with the secrets
}

// PlanRevert works out how to undo the listed changes at or under a path that the owner has typed in cwd. If none is
// listed, it undoes the latest change there that was not approved, or all that the latest allowance let in.
func (g *Guard) PlanRevert(ctx context.Context, cwd, name string) (*Undoing, error) {
	p, top, err := g.placeOf(ctx, cwd, name)
	if err != nil {
		return nil, err
	}
	u := &Undoing{place: p}
	err = g.withKnownPlace(ctx, p, top, func(s *settlement) (err error) {
		u.attempt = s.attempt(ctx, proposals.Request{
			Tool: ledger.RevertTool, Title: "Take out what changed in " + top + " without a yes",
			Justification: "The owner did not want it.",
		})
		u.attempt.Changes, err = s.undoing(ctx, s.toUndo(top))
		return err
	})
	if err != nil {
		return nil, err
	} else if len(u.attempt.Changes) == 0 {
		return nil, fmt.Errorf("%s has no change that came without a yes; `assent status` lists those, "+
			"and `assent revert N` undoes a proposal", name)
	}
	shown, err := g.masked(ctx, withBase(u.attempt))
	u.Diff = gitops.Patch(shown.Changes)
	return u, err
}

// withKnownPlace is [Guard.withPlace] for the owner's command about the path top, which may be mistyped.
func (g *Guard) withKnownPlace(ctx context.Context, p *places.Place, top string, do func(*settlement) error) error {
	if !p.IsKnown() {
		return fmt.Errorf("the guard has not watched %s yet, so it knows of no change there", texts.HomePath(p.Dir))
	}
	return g.withPlace(ctx, p, places.Scope{Paths: []string{top}}, nil, func(s *settlement) error {
		s.passOn(ctx)
		if at := slices.IndexFunc(s.undecided, func(name string) bool { return isAtOrUnder(top, name) }); at >= 0 {
			return fmt.Errorf("%s has changed while an agent runs a command; try again when that has ended",
				s.undecided[at])
		}
		return do(s)
	})
}

// listedUnder returns the listed changes at or under top, newest first.
func (s *settlement) listedUnder(top string) []*places.Change {
	return slices.DeleteFunc(s.listed(), func(c *places.Change) bool { return !isAtOrUnder(top, c.Path) })
}

func (s *settlement) toUndo(top string) (changes []places.Change) {
	for _, c := range s.listedUnder(top) {
		if c.Way != places.Vanished {
			changes = append(changes, *c)
		}
	}
	if len(changes) > 0 {
		return changes
	}
	for _, c := range slices.Backward(s.history.Changes) {
		switch {
		case !c.Allowed.IsZero() && isAtOrUnder(top, c.Path) && s.isInFile(c):
			return s.allowedWith(c, top)
		case c.Path == top && (c.Way == places.Seen || c.Way == places.Unclaimed) && s.isInFile(c):
			return []places.Change{c}
		}
	}
	return nil
}

// allowedWith returns the changes at or under top that the same allowance let in as one, newest first.
func (s *settlement) allowedWith(one places.Change, top string) (changes []places.Change) {
	for _, c := range slices.Backward(s.history.Changes) {
		if c.Allowed.Equal(one.Allowed) && isAtOrUnder(top, c.Path) {
			changes = append(changes, c)
		}
	}
	return changes
}

// undoing returns what takes changes out of the files, and keeps all that came after them. They must be newest first.
func (s *settlement) undoing(ctx context.Context, changes []places.Change) (all []gitops.Change, err error) {
	gate, err := s.gate(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range changes {
		at := slices.Index(gitops.Paths(all), c.Path)
		if at < 0 {
			now, err := s.accepted(c.Path)
			if err != nil {
				return nil, err
			}
			at, all = len(all), append(all, gitops.Change{Path: c.Path, Old: now, New: now})
		}
		content, err := s.place.Content(c)
		if err != nil {
			return nil, err
		} else if !change.HasAny(all[at].New, content) {
			continue // a later change had the same lines
		}
		undone, conflict, err := change.Undo(ctx, gate.Home().Repo, []gitops.Change{content}, change.Only(all[at].New))
		switch {
		case err != nil:
			return nil, err
		case conflict != "":
			return nil, fmt.Errorf("a later change touched the same lines of %s, so edit it by hand; "+
				"`assent guard keep` then takes it off the list", c.Path)
		case len(undone) > 0:
			all[at].New = undone[0].New
		}
	}
	return slices.DeleteFunc(all, func(c gitops.Change) bool { return c.Old.Equal(c.New) }), nil
}

// withBase returns an attempt that builds on the old versions of its own changes.
func withBase(a proposals.Attempt) proposals.Attempt {
	a.Base = change.ByPath{}
	for _, c := range a.Changes {
		a.Base[c.Path] = c.Old
	}
	return a
}

// Revert carries out an undoing. It returns the applied proposal that records it, or nil if the files cannot be in one,
// as a picture cannot. What it then takes out is kept.
func (g *Guard) Revert(ctx context.Context, u *Undoing, yes proposals.Yes) (*proposals.Proposal, error) {
	if p, err := g.recordOwn(ctx, u.attempt, yes); err != nil || p != nil {
		return p, err
	}
	return nil, g.withPlace(ctx, u.place, places.Scope{}, nil, func(s *settlement) (err error) {
		for _, c := range u.attempt.Changes {
			if _, err = g.keep(gitops.Change{Path: c.Path, New: c.Old}); err != nil {
				return err
			}
		}
		return s.write(ctx, u.attempt.Changes, places.Change{Way: places.Approved})
	})
}

// recordOwn puts a change of the owner's on record, and writes it. It returns nil if the change cannot enter git.
func (g *Guard) recordOwn(ctx context.Context, a proposals.Attempt, yes proposals.Yes) (*proposals.Proposal, error) {
	gate, err := g.gate(ctx)
	isPrivate := func(c gitops.Change) bool { return !isReviewable(c.Old) || !isReviewable(c.New) }
	if err != nil || slices.ContainsFunc(a.Changes, isPrivate) {
		return nil, err
	}
	a.Actor = gate.Home().Owner()
	if a, err = g.masked(ctx, withBase(a)); err != nil {
		return nil, err
	}
	p, err := gate.Record(ctx, a, yes)
	if err != nil || p.State != ledger.Applied {
		return nil, err
	}
	return p, nil
}

// ErrNothingListed reports a path at which the guard lists no change.
var ErrNothingListed = errors.New("has no change that is listed; `assent status` shows those that are")

// Keep takes the listed changes at or under a path off the list. It returns their files, by their absolute paths. The
// unclaimed ones go on record as approved.
func (g *Guard) Keep(ctx context.Context, cwd, name string, yes proposals.Yes) (files []string, _ error) {
	p, top, err := g.placeOf(ctx, cwd, name)
	if err != nil {
		return nil, err
	}
	var a proposals.Attempt
	err = g.withKnownPlace(ctx, p, top, func(s *settlement) error {
		var unclaimed []places.Change
		for listed := s.listedUnder(top); len(listed) > 0; listed = s.listedUnder(top) { // one may hide its repeats
			for _, c := range listed {
				c.IsKept, files = true, append(files, filepath.Join(p.Dir, c.Path))
				if c.Way == places.Unclaimed {
					unclaimed = append(unclaimed, *c)
				}
			}
		}
		a = s.attempt(ctx, proposals.Request{
			Tool: ledger.KeepTool, Title: "Keep what changed in " + top,
			Justification: "It came without a yes, and the owner has kept it.",
		})
		undoing, _ := s.undoing(ctx, unclaimed) // what is entangled with later work is kept with no diff on record
		a.Changes = change.Inverse(undoing)
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s %w", name, ErrNothingListed)
	} else if err == nil && len(a.Changes) > 0 {
		_, err = g.recordOwn(ctx, a, yes)
	}
	return places.SortedSet(files), err
}
