package guard

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/configs/agents"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/texts"
)

// This file works out for which agents, and where, the guard is really in force.

// An AgentStatus says whether the guard is in force for one agent.
type AgentStatus struct {
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	HasHook  bool      `json:"has_hook"`
	Projects []string  `json:"projects,omitempty"` // without that hook, the projects that have one of their own
	InForce  bool      `json:"in_force"`           // as far as is known; LastCall is the proof
	Steps    []string  `json:"steps"`              // what the owner must do before the agent is guarded
	Untried  bool      `json:"untried,omitempty"`
	LastCall time.Time `json:"last_call,omitzero"`
}

// IsProven reports whether the agent is in force and has really called the hook.
func (a AgentStatus) IsProven() bool { return a.InForce && !a.LastCall.IsZero() }

// String says in a sentence or two whether the agent is guarded.
func (a AgentStatus) String() string {
	when := a.LastCall.Local().Format(time.DateTime)
	switch {
	case len(a.Projects) > 0 && !a.LastCall.IsZero():
		return a.Title + " is guarded only in " + texts.SomeOf(texts.HomePaths(a.Projects)) + ", until you " + a.steps()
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
		} else if step := stepToMend(g.user.Hooks(a)); step != "" {
			s.Steps = append([]string{step}, s.Steps...)
		}
		if !s.HasHook && !s.LastCall.IsZero() {
			s.Projects = g.projectsWithHook(a)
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

// stepToMend says which of the hooks' files cannot take a hook, and why, or else returns "".
func stepToMend(all []hooks.Hook) string {
	for _, h := range all {
		f, err := readHookFile(h)
		if err == nil {
			_, err = h.Add(texts.Plain(f.Data))
		}
		if err != nil {
			return fmt.Sprintf("mend %s (%v)", texts.HomePath(h.File), err)
		}
	}
	return ""
}

// projectsWithHook returns the known projects whose own settings have an agent's hook.
func (g *Guard) projectsWithHook(a *hooks.Adapter) (dirs []string) {
	for _, p := range g.places.Known() {
		hasHook := func(h hooks.Hook) bool {
			f, _ := readHookFile(h) // an unreadable file lacks the hook
			without, err := h.Remove(texts.Plain(f.Data))
			return err == nil && without != texts.Plain(f.Data)
		}
		if !p.IsBroad() && slices.ContainsFunc(a.FormerHooks(p.Dir), hasHook) {
			dirs = append(dirs, p.Dir)
		}
	}
	return dirs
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
	return slices.Concat(gaps, g.hooklessGap(), g.selfWrittenGaps())
}

// hooklessGap names the agents for which assent has no hook, and whose files are in a known place.
func (g *Guard) hooklessGap() []string {
	known := append(g.places.Known(), g.places.OfUser())
	var titles []string
	for _, a := range agents.Hookless() {
		hasFile := func(glob string) bool {
			return slices.ContainsFunc(known, func(p *places.Place) bool {
				return isThere(filepath.Join(p.Dir, strings.TrimPrefix(glob, "**/")))
			})
		}
		if slices.ContainsFunc(slices.Concat(a.Files, a.Folders), hasFile) {
			titles = append(titles, a.Title)
		}
	}
	if len(titles) == 0 {
		return nil
	}
	return []string{"assent has no hook for " + strings.Join(titles, ", ") + ". An edit by such an agent does not " +
		"wait for you, and is listed only if it has a finding."}
}

// selfWrittenGaps names the files that have lately changed without a yes, and that an agent rewrites with no tool.
func (g *Guard) selfWrittenGaps() (gaps []string) {
	for _, p := range g.places.Known() {
		history, _ := p.History() // [Guard.Status] reports a place that cannot be read
		hasLater := map[string]bool{}
		for _, c := range slices.Backward(history.Changes) {
			a := agents.BySelfWrittenFile(p.Rules().AgentPath(c.Path))
			if a != nil && !hasLater[c.Path] && c.Way == places.Seen && !c.IsKept && g.Now().Sub(c.Time) < stayListed {
				gaps = append(gaps, fmt.Sprintf("%s changed without a yes at %s. %s rewrites it with no tool, so no "+
					"hook can stop that. `assent revert` takes it out.",
					texts.HomePath(filepath.Join(p.Dir, c.Path)), c.Time.Local().Format(time.DateTime), a.Title))
			}
			hasLater[c.Path] = true
		}
	}
	return gaps
}
