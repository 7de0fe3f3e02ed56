// Package agents knows other people's agents: which files steer each, which files are its
// own state, and which of its settings give it power. A new agent is one more row of [All].
package agents

import (
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
)

// An Agent is a program that reads instructions and settings from files.
type Agent struct {
	Name, Title string
	Files       []string // globs of what steers it, outside its folders
	Folders     []string // its own, in a project or in its user's home

	// These globs start in one of its folders. Each takes in all that is below it.
	Inside   []string // what steers it
	Code     []string // what it loads as a program
	State    []string // what it writes for itself, credentials too
	Memory   []string // what steers it, though it lies among its state
	Settings []string // as do those of Files that are JSON
	Optional []string // the settings of one sub-agent or profile, whose limits go with it

	Powers   []Power
	Names    string // the keys of its settings that name more files of instructions
	Prose    string // those that hold instructions
	Profiles string // those of sets of settings, each of which holds only where it is chosen
}

// within returns a glob for some names in the agent's folders, wherever those are.
func (a *Agent) within(names []string) []string {
	if len(names) == 0 {
		return nil
	}
	return []string{"**/" + anyOf(a.Folders) + "/" + anyOf(names)}
}

func anyOf(globs []string) string {
	if len(globs) == 1 {
		return globs[0]
	}
	return "{" + strings.Join(globs, ",") + "}"
}

// Instructions returns the globs of all that steers any agent.
var SteeringGlobs = sync.OnceValue(func() (globs []string) {
	for _, a := range All {
		globs = slices.Concat(globs, a.Files, a.within(a.steering()))
	}
	return globs
})

// Match reports whether any of the globs matches path or a folder above it.
// Letter case is ignored, because some file systems ignore it too.
func Match(globs []string, path string) bool {
	path = strings.ToLower(path)
	for _, glob := range globs {
		glob = strings.ToLower(strings.Trim(strings.TrimPrefix(glob, "./"), "/"))
		if doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path) {
			return true
		}
	}
	return false
}

// find returns the first agent for which globs gives a match of path.
func find(path string, globs func(*Agent) []string) *Agent {
	if i := slices.IndexFunc(All, func(a *Agent) bool { return Match(globs(a), path) }); i >= 0 {
		return All[i]
	}
	return nil
}

// IsState reports whether an agent keeps path for itself.
func IsState(path string) bool {
	a := find(path, func(a *Agent) []string { return a.within(a.State) })
	return a != nil && !Match(a.within(a.Memory), path)
}

// Loading returns the agent that loads path as a program, if one does.
func ByPluginFile(path string) *Agent {
	return find(path, func(a *Agent) []string { return a.within(a.Code) })
}

// Reading returns the agent whose settings path is, if any.
func BySettingsFile(path string) *Agent {
	if strings.HasSuffix(path, ".md") {
		return nil
	}
	return find(path, func(a *Agent) []string {
		isProse := func(glob string) bool { return !strings.Contains(glob, ".json") }
		return append(slices.DeleteFunc(slices.Clone(a.Files), isProse), a.within(a.Settings)...)
	})
}

// IsOptional reports whether path has the settings of one sub-agent or profile.
func IsOptional(path string) bool {
	return find(path, func(a *Agent) []string { return a.within(a.Optional) }) != nil
}

// IsFolder reports whether a name is that of an agent's own folder.
func IsFolder(name string) bool {
	return slices.ContainsFunc(All, func(a *Agent) bool { return slices.Contains(a.Folders, name) })
}

// Named returns the agent that has a name, or nil.
func Named(name string) *Agent {
	if i := slices.IndexFunc(All, func(a *Agent) bool { return a.Name == name }); i >= 0 {
		return All[i]
	}
	return nil
}

// IsInFolder reports whether path is one of the things that steer an agent from its own folder.
func IsInFolder(path string) bool {
	return find(path, func(a *Agent) []string { return a.within(a.steering()) }) != nil
}

func (a *Agent) steering() []string { return slices.Concat(a.Inside, a.Code, a.Memory, a.Settings) }

// GlobsIn returns the globs of what steers an agent, from one of its folders or from a folder in that.
func GlobsIn(folder string) (globs []string) {
	for _, a := range All {
		for _, own := range a.Folders {
			for _, glob := range a.steering() {
				if below, ok := strings.CutPrefix(own+"/"+glob, folder+"/"); ok {
					globs = append(globs, below)
				}
			}
		}
	}
	return globs
}
