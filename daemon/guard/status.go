package guard

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/places"
	"assent/daemon/home"
	"assent/gitops/ledger"
)

// A Status lists everything on the machine that may need the owner's attention. Its paths are absolute.
type Status struct {
	Home     string                `json:"home"`
	Place    string                `json:"place,omitempty"`  // where the owner stands
	Branch   string                `json:"branch,omitempty"` // the branch that is checked out there
	Projects []string              `json:"projects"`         // the places outside the agents' own folders
	Waiting  []*proposals.Proposal `json:"waiting"`
	Changes  []Change              `json:"changes"`
	Allowed  []Allowance           `json:"allowed"`
	Ended    []string              `json:"allowances_ended"` // a summary of each that the owner has not been given
	// Undecided lists the files that have changed during a command that still runs.
	Undecided []string      `json:"undecided"`
	Kept      []string      `json:"kept"`
	Agents    []AgentStatus `json:"agents"`
	Gaps      []string      `json:"not_covered"` // each a sentence
	Former    []string      `json:"former"`      // the projects that still hold what a314b83 kept there
}

// A Change is a change to a file that came without a yes, or an approved one that has vanished.
type Change struct {
	File     string           `json:"file"`
	Place    string           `json:"place"`
	Way      places.Way       `json:"way"`
	Time     time.Time        `json:"time"`
	Why      string           `json:"why,omitempty"`
	Number   string           `json:"proposal,omitempty"` // that of a vanished change, as the owner types it
	Findings []ledger.Finding `json:"findings"`
}

func (s *settlement) present(c places.Change) Change {
	shown := Change{
		File: filepath.Join(s.place.Dir, c.Path), Place: s.place.Dir, Way: c.Way, Time: c.Time, Why: c.Why,
		Findings: append([]ledger.Finding{}, s.standingFindings(c)...),
	}
	if c.Proposal != 0 {
		shown.Number = s.number(c.Proposal)
	}
	return shown
}

// settleEach settles the places, and those that their links lead to. It calls any do for each.
func (g *Guard) settleEach(ctx context.Context, all []*places.Place, do func(*settlement)) (err error) {
	list := watchList{}
	for _, p := range all {
		if p != nil && !p.IsGone() {
			list.scope(p)
		}
	}
	list.each(func(p *places.Place, scope places.Scope) {
		err = errors.Join(err, g.withPlace(ctx, p, scope, nil, func(s *settlement) error {
			if s.passOn(ctx); do != nil {
				do(s)
			}
			return nil
		}))
	})
	return err
}

// everyPlace returns the known places, those of the agents, and that of the folder cwd if it has a place.
func (g *Guard) everyPlace(ctx context.Context, cwd string) []*places.Place {
	all := append(g.places.Known(), g.places.OfAgents()...)
	if top, _ := g.PlaceAt(ctx, cwd); top != "" {
		all = append(all, g.places.At(top))
	}
	return all
}

// Status compares every place with its accepted copy, and returns what it finds. cwd is where the owner stands.
func (g *Guard) Status(ctx context.Context, cwd string) (*Status, error) {
	gate, err := g.gate(ctx)
	if err != nil {
		return nil, err
	}
	st := &Status{Home: g.dir, Projects: []string{}, Changes: []Change{}, Undecided: []string{}, Gaps: []string{}}
	st.Place, st.Branch = g.PlaceAt(ctx, cwd)
	failure := g.settleEach(ctx, g.everyPlace(ctx, cwd), func(s *settlement) {
		for _, c := range s.listed() {
			st.Changes = append(st.Changes, s.present(*c))
		}
		for _, name := range slices.Sorted(maps.Keys(s.state.Pending)) {
			st.Undecided = append(st.Undecided, filepath.Join(s.place.Dir, name))
		}
		if !s.place.IsBroad() && !s.place.IsAgents() && (s.place.Tree != nil || len(s.state.Files) > 0) {
			st.Projects = append(st.Projects, s.place.Dir)
		}
	})
	if failure != nil {
		st.Gaps = append(st.Gaps, "Some places could not be compared: "+failure.Error())
	}
	slices.SortStableFunc(st.Changes, func(a, b Change) int { return b.Time.Compare(a.Time) })
	if st.Allowed, err = g.Allowances(); err != nil {
		return nil, err
	} else if st.Ended, err = g.TakeSummaries(ctx, cwd); err != nil {
		return nil, err
	}
	st.Kept, st.Former, st.Agents = KeptIn(gate.Home()), g.Former(ctx), g.Agents(ctx)
	st.Gaps = append(st.Gaps, g.Gaps(ctx, cwd)...)
	st.Waiting, err = audit.New(gate).List(ctx, audit.Query{States: audit.OpenStates})
	return st, err
}

// History returns the recorded changes in every place that were no proposal, newest first.
func (g *Guard) History(ctx context.Context, cwd string) ([]Change, error) {
	all := []Change{}
	err := g.settleEach(ctx, g.everyPlace(ctx, cwd), func(s *settlement) {
		for _, c := range slices.Backward(s.history.Changes) {
			if c.Way != places.Approved && c.Way != places.Asked {
				all = append(all, s.present(c))
			}
		}
	})
	slices.SortStableFunc(all, func(a, b Change) int { return b.Time.Compare(a.Time) })
	return all, err
}

// KeptIn lists the private copies of what could not enter a home's git.
func KeptIn(h *home.Home) []string {
	kept := []string{}
	_ = filepath.WalkDir(h.Repo.Private("kept"), func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			kept = append(kept, name)
		}
		return nil
	})
	return kept
}
