package configs

import (
	"path"
	"slices"
	"strings"

	"assent/configs/agents"
)

// An instruction file may import prose from outside its tree, and a hook may run a script there. The guard watches such
// a file where it is, and judges it as if it were in one of these folders.
const (
	outsideProse   = ".claude/rules"
	outsideScripts = ".claude/hooks"
)

// ReachedOutside returns the paths outside the tree that the instruction files at its top import, or that their hooks
// run, each with the name under which to judge it. A path is absolute, or starts with ~/ or ../.
func (c *Config) ReachedOutside() map[string]string { return c.reachedFrom(".").outside }

// noteOutsideImport records what a file in dir imports with @, if that is prose outside the tree.
func (r *reached) noteOutsideImport(dir, name string) {
	if !isRooted(name) {
		name = path.Join(dir, name)
	}
	if IsProse(name) && (isRooted(name) || strings.HasPrefix(name, "../")) {
		r.outside[name] = path.Join(outsideProse, path.Base(name))
	}
}

// noteOutsideScripts records the scripts outside the tree that the hooks in an agent's settings run. Those of an MCP
// server are left out, since one that lies elsewhere is a project of its own, which a build rewrites.
func (r *reached) noteOutsideScripts(a *agents.Agent, settings agents.Values) {
	withTilde := strings.NewReplacer("$HOME/", "~/", "${HOME}/", "~/")
	for _, word := range wordsOf(a.HookCommands(settings)) {
		name := withTilde.Replace(word)
		isInstalled := slices.ContainsFunc(strings.Split(name, "/"), isInstalledFolder)
		if IsScript(name) && isRooted(name) && !isInstalled {
			r.outside[name] = path.Join(outsideScripts, path.Base(name))
		}
	}
}

func isInstalledFolder(name string) bool { return slices.Contains(installedFolders, name) }

func isRooted(name string) bool { return path.IsAbs(name) || strings.HasPrefix(name, "~/") }
