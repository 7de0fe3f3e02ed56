package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/daemon/home"
	"assent/gitops/ledger"
	"assent/texts"
)

// A Status lists everything on the machine that may need the owner's attention. Its paths are absolute.
type Status struct {
	Home     string                `json:"home"`
	Place    string                `json:"place,omitempty"`  // where the owner stands
	Branch   string                `json:"branch,omitempty"` // the branch that is checked out there
	Projects []string              `json:"projects"`         // the places outside the agents' own folders
	Waiting  []*proposals.Proposal `json:"waiting"`
	Changes  []Change              `json:"changes"`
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
		Findings: append([]ledger.Finding{}, c.Findings...),
	}
	if c.Proposal != 0 {
		shown.Number = s.number(c.Proposal)
	}
	return shown
}

// An AgentStatus says whether the guard is in force for one agent.
type AgentStatus struct {
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	HasHook  bool      `json:"has_hook"`
	InForce  bool      `json:"in_force"` // nothing is known to keep it from calling the hook. LastCall is the proof
	Steps    []string  `json:"steps"`    // what the owner must do before the agent is guarded
	Untried  bool      `json:"untried,omitempty"`
	LastCall time.Time `json:"last_call,omitzero"`
}

// IsProven reports whether the agent is in force and has really called the hook.
func (a AgentStatus) IsProven() bool { return a.InForce && !a.LastCall.IsZero() }

// String says in a sentence or two whether the agent is guarded.
func (a AgentStatus) String() string {
	when := a.LastCall.Local().Format(time.DateTime)
	switch {
	case !a.HasHook && !a.LastCall.IsZero():
		return a.Title + " is guarded only in the projects that have a hook, until you " + a.steps()
	case !a.InForce:
		return a.Title + " is not guarded until you " + a.steps()
	case a.LastCall.IsZero():
		return a.Title + " has the hook, and has not called it yet. Restart it if it is running."
	case a.Untried:
		return a.Title + " last called the hook at " + when + ". Whether it obeys a refusal is untried."
	}
	return a.Title + " is guarded. It last called the hook at " + when + "."
}

func (a AgentStatus) steps() string { return strings.Join(a.Steps, "; and ") + "." }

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
			if c.Way != places.Approved {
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

// check returns the reason why the hook cannot make proposals, or nil if it can.
func (g *Guard) check(ctx context.Context) error {
	gate, err := g.gate(ctx)
	if err != nil {
		return err
	}
	v, err := gate.View(ctx)
	if err != nil {
		return err
	}
	return v.Version.Usable()
}

// hasUncommittedSettings reports whether the guard's settings on disk differ from those on main.
func (g *Guard) hasUncommittedSettings(ctx context.Context) bool {
	version, err := g.version(ctx)
	if err != nil {
		return false // [Guard.Agents] reports that
	}
	committed, _ := configs.ReadText(version.Tip, configs.SettingsPath)
	onDisk, _ := configs.ReadText(os.DirFS(g.dir), configs.SettingsPath)
	return onDisk != committed
}

// Agents returns the status of each agent that has the hook, or is on this machine without it.
func (g *Guard) Agents(ctx context.Context) []AgentStatus {
	var common []string
	if _, err := exec.LookPath("assent"); err != nil {
		common = append(common, "put assent on your PATH, where the hook looks for it")
	}
	if err := g.check(ctx); err != nil {
		common = append(common, "mend the guard's home, since the hook can make no proposal: "+err.Error())
	}
	all := []AgentStatus{}
	for _, a := range hooks.All {
		s := AgentStatus{Name: a.Name, Title: a.Title(), Untried: a.Untried, HasHook: hasHooks(g.user.Hooks(a))}
		if info, err := os.Stat(g.calledPath(a)); err == nil {
			s.LastCall = info.ModTime().UTC().Truncate(time.Second)
		}
		s.Steps = []string{"run `assent guard install " + a.Name + "`"}
		if s.HasHook {
			s.Steps = append(append([]string{}, common...), g.user.SetupSteps(ctx, a, "")...)
		}
		if s.InForce = len(s.Steps) == 0; s.HasHook || !s.LastCall.IsZero() || g.isOnMachine(a) {
			all = append(all, s)
		}
	}
	return all
}

func hasHooks(all []hooks.Hook) bool {
	return !slices.ContainsFunc(all, func(h hooks.Hook) bool {
		f, _ := readHookFile(h) // an unreadable file lacks the hook
		return !h.IsIn(texts.Plain(f.Data))
	})
}

// Gaps returns a sentence for each place where the guard is known not to be in force. cwd is where the owner stands.
func (g *Guard) Gaps(ctx context.Context, cwd string) (gaps []string) {
	if g.places.In(ctx, places.RealPath(cwd)) == nil && places.RealPath(cwd) != places.RealPath(g.dir) {
		gaps = append(gaps, "This folder is in a home of assent's, where the guard does not watch an agent's edits.")
	}
	settingsOf := func(dir string) string { return texts.HomePath(filepath.Join(dir, configs.SettingsPath)) }
	if g.hasUncommittedSettings(ctx) {
		gaps = append(gaps, fmt.Sprintf("Your edits of %s count only once you run: git -C %s commit -am Settings",
			settingsOf(g.dir), pathWord(texts.HomePath(g.dir))))
	}
	for _, p := range g.places.Known() {
		if err := p.Rules().PlaceProblems.Err(); err != nil {
			gaps = append(gaps, fmt.Sprintf("%s has a fault, so the files that it names may not be guarded: %v",
				settingsOf(p.Dir), err))
		}
		for _, a := range hooks.All {
			if steps := g.user.SetupSteps(ctx, a, p.Dir); len(steps) > 0 && !p.IsBroad() {
				gaps = append(gaps, fmt.Sprintf("%s is not guarded in %s until you %s.",
					a.Title(), texts.HomePath(p.Dir), cmp.Or(steps...)))
			}
		}
	}
	return gaps
}
