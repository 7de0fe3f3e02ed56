package guard

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"assent/configs"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/texts"
)

// Attach gives the gate of the guard's home its places.
func Attach(gate *proposals.Service) {
	gate.Home().Prefix = Prefix(string(Of(gate).user))
	gate.Guard(gatePlaces{gate})
}

// gatePlaces implements [proposals.Places].
type gatePlaces struct{ gate *proposals.Service }

func (gp gatePlaces) IsPlace(ctx context.Context, dir string) bool {
	top, _ := Of(gp.gate).PlaceAt(ctx, dir)
	return filepath.IsAbs(dir) && top == dir && isThere(dir)
}

func (gp gatePlaces) Rules(place string, home *configs.Config) *configs.Config {
	return Of(gp.gate).places.At(place).RulesOf(home)
}

func (gp gatePlaces) Accepted(ctx context.Context, place string, paths []string) (map[string]gitops.File, error) {
	g := Of(gp.gate)
	p, err := g.existingPlace(place)
	if err != nil {
		return nil, err
	}
	files := map[string]gitops.File{}
	return files, g.withPlace(ctx, p, places.Scope{Paths: paths}, nil, func(s *settlement) error {
		s.passOn(ctx)
		for _, name := range paths {
			f, err := s.accepted(name)
			if err != nil || !isReviewable(f) { // every proposal for the file conflicts with this
				f = gitops.NewFile([]byte("\x00assent cannot show this file\n"), 0)
			}
			if files[name], err = g.mask(ctx, f, secretsIn(name, f)); err != nil {
				return err
			}
		}
		return nil
	})
}

// passOn has each agent told what a settlement outside its own hook has put back.
func (s *settlement) passOn(ctx context.Context) {
	for _, o := range s.putBack {
		s.tellAuthor(ctx, o, "was put back as it was before you changed it")
	}
}

// tellAuthor has an agent told at its next hook call what has become of its edit.
func (g *Guard) tellAuthor(ctx context.Context, o Outcome, fate string) {
	call := &hookCall{Guard: g}
	call.Dir = o.author.Dir
	g.expectNews(ctx, o, call.toAgent(o, fate))
}

func (gp gatePlaces) CheckClear(ctx context.Context, place string, changes []gitops.Change) error {
	g := Of(gp.gate)
	p, err := g.existingPlace(place)
	if err == nil {
		_, err = g.merged(ctx, p, changes, p.Read)
	}
	return err
}

// merged returns what the masked changes of a proposal make of a place's files, as read returns those. It leaves out
// each file that has its change already.
func (g *Guard) merged(
	ctx context.Context, p *places.Place, changes []gitops.Change, read func(string) (gitops.File, error),
) (merged []gitops.Change, err error) {
	gate, err := g.gate(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range changes {
		dir := filepath.Dir(filepath.Join(p.Dir, c.Path))
		now, err := read(c.Path)
		if err == nil {
			c, err = g.unmasked(c)
		}
		if err != nil {
			return nil, proposals.Refuse(proposals.ErrConflict, "%v", err)
		} else if real := places.RealPath(dir); real != dir {
			return nil, proposals.Refuse(proposals.ErrConflict, "%s is now a link to %s", dir, real)
		} else if change.ContainsByLine(ctx, gate.Home().Repo, change.Only(now), []gitops.Change{c}) {
			continue
		}
		rebased, conflict, err := change.Rebase(ctx, gate.Home().Repo, []gitops.Change{c}, change.Only(now))
		if err != nil {
			return nil, err
		} else if conflict != "" {
			return nil, proposals.Refuse(proposals.ErrConflict, "%s has other work in the same lines",
				texts.HomePath(filepath.Join(p.Dir, conflict)))
		}
		merged = append(merged, rebased...)
	}
	return merged, nil
}

func (g *Guard) unmasked(c gitops.Change) (_ gitops.Change, err error) {
	if c.Old, err = g.unmask(c.Old); err == nil {
		c.New, err = g.unmask(c.New)
	}
	return c, err
}

func (gp gatePlaces) Write(ctx context.Context, place string, id int, changes []gitops.Change) error {
	g := Of(gp.gate)
	p, err := g.existingPlace(place)
	if err != nil {
		return proposals.Refuse(proposals.ErrConflict, "%v", err)
	}
	return g.withPlace(ctx, p, places.Scope{Paths: gitops.Paths(changes)}, nil, func(s *settlement) error {
		s.passOn(ctx)
		s.history.Changes = slices.DeleteFunc(s.history.Changes, func(c places.Change) bool {
			return c.Way == places.Vanished && c.Proposal == id
		})
		failure := s.write(ctx, changes, places.Change{Way: places.Approved, Proposal: id})
		if failure == nil {
			return nil
		}
		for _, c := range changes {
			c, err := g.unmasked(c)
			if err == nil {
				err = s.addToHistory(c, places.Change{Way: places.Vanished, Proposal: id})
			}
			if err != nil {
				return err
			}
		}
		return proposals.Refuse(proposals.ErrConflict, "%v", failure)
	})
}

// write makes masked changes both on disk and in the accepted copy. The two differ while a command is editing a file,
// and that edit must not be accepted with them. On a conflict in any file it writes none.
func (s *settlement) write(ctx context.Context, changes []gitops.Change, how places.Change) error {
	onDisk, err := s.merged(ctx, s.place, changes, s.place.Read)
	if err != nil {
		return err
	}
	accepted, err := s.merged(ctx, s.place, changes, s.accepted)
	if err != nil {
		return err
	}
	for _, c := range onDisk {
		if done, err := s.place.Replace(c); err != nil {
			return err
		} else if !done {
			return fmt.Errorf("%s changed just as it was to be written", c.Path)
		}
		if evidence, ok := s.state.Pending[c.Path]; ok && evidence.Left.Is(places.VersionOf(c.Old)) {
			evidence.Left = places.VersionOf(c.New)
			s.state.Pending[c.Path] = evidence
		}
	}
	return s.keepAs(accepted, how)
}
