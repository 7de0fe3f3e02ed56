package guard

import (
	"context"
	"fmt"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/places"
	"assent/gitops"
	"assent/texts"
)

// lookAfterGonePlaces runs when a place is new. It notes if that is a project which has moved here, so that its
// proposals can follow. And it deletes the copies of the places that are long gone, such as short-lived work trees.
func (s *settlement) lookAfterGonePlaces(ctx context.Context) {
	const grace = 7 * 24 * time.Hour // it may be on a disk that is not plugged in
	for _, p := range s.places.Known() {
		state, err := p.State()
		isEmpty := p.Tree == nil && p.Kind == configs.Project && len(state.Files) == 0 && !p.IsBroad()
		switch {
		case err != nil || ctx.Err() != nil:
		case p.IsGone() && state.MovedTo == "" && s.hasCommit(ctx, state.Git.Head):
			state.MovedTo, state.Time = s.place.Dir, s.Now()
			_ = p.SetState(state) // then its proposals stay where they are
		case (p.IsGone() || isEmpty) && s.Now().Sub(state.Time) > grace:
			_ = p.Forget() // it only takes room
		}
	}
}

// hasCommit reports whether the place is the first work tree of a repository that has the commit.
func (s *settlement) hasCommit(ctx context.Context, commit gitops.Hash) bool {
	if commit == "" || s.place.Repository() != s.place.Dir || s.repository(ctx) == nil {
		return false
	}
	_, err := s.repository(ctx).Commit(commit)
	return err == nil
}

func (gp gatePlaces) MovedTo(place string) string {
	state, _ := Of(gp.gate).places.At(place).State() // without one, nothing is known
	return state.MovedTo
}

// existingPlace returns the place at dir, or [proposals.ErrGone].
func (g *Guard) existingPlace(dir string) (*places.Place, error) {
	if p := g.places.At(dir); !p.IsGone() {
		return p, nil
	}
	return nil, fmt.Errorf("%s %w. If it has moved, run `assent status` there, and its proposals follow; "+
		"if not, deny them", texts.HomePath(dir), proposals.ErrGone)
}
