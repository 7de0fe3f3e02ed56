// Package agents describes third-party agents, such as Claude Code: which files steer each one, which files
// are its own state, and which of its settings give it more power. To add an agent, add a row to [All].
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
	Files       []string // globs of the steering files outside Folders. JSON and YAML are settings, and hooks/ is code
	Folders     []string // the agent's own folders, in a project or in the user's home folder

	// These globs are relative to each of Folders. A glob that matches a folder also matches everything in it.
	Instructions []string // skills, sub-agents, commands, rules and hook scripts
	Plugins      []string // files that the agent loads as code
	State        []string // files that the agent writes for itself, including credentials. They do not steer it
	Memory       []string // files that steer the agent even if State matches them too
	Settings     []string // files that [Parse] reads, and that Powers apply to
	ProfileFiles []string // the Settings that define one sub-agent or profile. Deleting such a file gives no power
	Mixed        []string // the Settings that the agent's own program also writes, as when a person grants something
	Downloaded   []string // what the agent's program installs and updates in the user's folder. See [IsDownloaded]
	SelfWritten  []string // steering files that the agent's program rewrites with no tool, so that no hook is called

	Powers    []Power
	SkipFlags string // the words on its command line that switch its questions off, separated by spaces

	hook        ownHook  // how its JSON settings call assent
	PluginFiles []string // or else the files of assent's plugin, relative to each of Folders

	// These are globs of dotted keys in the agent's settings, separated by spaces.
	FileKeys    string // their values name more instruction files
	PromptKeys  string // their values are instructions
	ProfileKeys string // their values are profiles: groups of settings that apply only when selected
}

// inFolders turns globs that are relative to the agent's folders into one glob that matches them at any depth.
func (a *Agent) inFolders(names []string) []string {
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

// IsSteering reports whether the table lists path as a file that steers any agent. It may be state too: see [IsState].
func IsSteering(path string) bool {
	hasFile := func(a *Agent) bool { return Match(a.Files, path) }
	return mayBeSteering(path) && (IsInFolder(path) || slices.ContainsFunc(All, hasFile))
}

// mayBeSteering rules out most of a project's files, a hundred times faster than the globs do. It knows that each glob
// has a name that starts with a dot, or ends in a name from [TopFiles].
func mayBeSteering(path string) bool {
	for name := range strings.SplitSeq(path, "/") {
		isName := func(file string) bool { return strings.EqualFold(file, name) }
		if strings.HasPrefix(name, ".") || slices.ContainsFunc(TopFiles(), isName) {
			return true
		}
	}
	return false
}

// TopFiles returns the steering files and folders that lie outside the agents' own folders, as paths from the top of a
// project or of the user's home folder.
var TopFiles = sync.OnceValue(func() (paths []string) {
	for _, a := range All {
		for _, glob := range a.Files {
			paths = append(paths, strings.TrimPrefix(glob, "**/"))
		}
	}
	return paths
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

// first returns the first agent in the table that isWanted accepts, or nil.
func first(isWanted func(*Agent) bool) *Agent {
	if i := slices.IndexFunc(All, isWanted); i >= 0 {
		return All[i]
	}
	return nil
}

// matches reports whether path matches any of the globs, which are relative to the agent's folders.
func (a *Agent) matches(globs []string, path string) bool {
	return a.mayHold(path) && Match(a.inFolders(globs), path)
}

// mayHold reports whether path has the name of one of the agent's folders. It is much faster than a glob.
func (a *Agent) mayHold(path string) bool {
	path = strings.ToLower(path)
	return slices.ContainsFunc(a.Folders, func(folder string) bool { return strings.Contains(path, folder) })
}

// matchesFiles reports whether path matches one of the agent's Files that ends in one of the suffixes.
func (a *Agent) matchesFiles(path string, suffixes ...string) bool {
	return slices.ContainsFunc(a.Files, func(glob string) bool {
		isSuffix := func(suffix string) bool { return strings.HasSuffix(glob, suffix) }
		return slices.ContainsFunc(suffixes, isSuffix) && Match([]string{glob}, path)
	})
}

// IsState reports whether path is a file that an agent writes for itself, such as a chat log, and is not its memory.
func IsState(path string) bool {
	a := first(func(a *Agent) bool { return a.matches(a.State, path) })
	return a != nil && !a.matches(a.Memory, path)
}

// IsMemory reports whether path is in the memory of an agent.
func IsMemory(path string) bool {
	return slices.ContainsFunc(All, func(a *Agent) bool { return a.matches(a.Memory, path) })
}

// ByPluginFile returns the agent that loads the file at path as code, or nil.
func ByPluginFile(path string) *Agent {
	if IsState(path) {
		return nil
	}
	return first(func(a *Agent) bool { return a.matches(a.Plugins, path) || a.matchesFiles(path, "/hooks") })
}

// BySettingsFile returns the agent that reads its settings from the file at path, or nil.
func BySettingsFile(path string) *Agent {
	if strings.HasSuffix(path, ".md") {
		return nil
	}
	return first(func(a *Agent) bool {
		return a.matchesFiles(path, ".json", ".jsonc", ".yml") || a.matches(a.Settings, path)
	})
}

// IsOptional reports whether the file at path holds the settings of a single sub-agent or profile.
func IsOptional(path string) bool {
	return slices.ContainsFunc(All, func(a *Agent) bool { return a.matches(a.ProfileFiles, path) })
}

// IsMixed reports whether the settings file at path is one that the agent's own program also writes.
func IsMixed(path string) bool {
	return IsStateWithPowers(path) || slices.ContainsFunc(All, func(a *Agent) bool { return a.matches(a.Mixed, path) })
}

// IsDownloaded reports whether path is among an agent's downloads in the user's home folder, such as installed plugins.
// They are many, and change by themselves, so the guard looks only at those that a tool or a command names.
func IsDownloaded(path string) bool {
	return slices.ContainsFunc(All, func(a *Agent) bool { return a.matches(a.Downloaded, path) })
}

// BySelfWrittenFile returns the agent whose program rewrites the file at path with no tool, or nil.
func BySelfWrittenFile(path string) *Agent {
	return first(func(a *Agent) bool { return a.matches(a.SelfWritten, path) })
}

// IsFolder reports whether name is the name of an agent's own folder, such as ".claude".
func IsFolder(name string) bool {
	return slices.ContainsFunc(All, func(a *Agent) bool { return slices.Contains(a.Folders, name) })
}

// Hookless returns the agents for which assent has no hook.
func Hookless() []*Agent { return hookless }

// Named returns the agent with this short name, such as "claude", or nil.
func Named(name string) *Agent { return first(func(a *Agent) bool { return a.Name == name }) }

// IsInFolder reports whether path is a steering file that the table lists inside an agent's own folder.
func IsInFolder(path string) bool {
	return slices.ContainsFunc(All, func(a *Agent) bool { return a.mayHold(path) && a.matches(a.steering(), path) })
}

func (a *Agent) steering() []string {
	return slices.Concat(a.Instructions, a.Plugins, a.Memory, a.Settings)
}

// GlobsIn returns the globs of the steering files in an agent's folder, such as ".claude" or
// ".openclaw/workspace". The globs are relative to that folder.
func GlobsIn(folder string) (globs []string) {
	for _, a := range All {
		for _, own := range a.Folders {
			if !strings.HasPrefix(own, folder) && !strings.HasPrefix(folder, own) {
				continue
			}
			for _, glob := range a.steering() {
				if below, ok := strings.CutPrefix(own+"/"+glob, folder+"/"); ok {
					globs = append(globs, below)
				}
			}
		}
	}
	return globs
}

// IsMemoryByProject reports whether a glob from [GlobsIn] matches one folder of memory for each project.
func IsMemoryByProject(glob string) bool {
	return strings.Contains(glob, "*") &&
		slices.ContainsFunc(All, func(a *Agent) bool { return slices.Contains(a.Memory, glob) })
}
