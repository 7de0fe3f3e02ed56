package hooks

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// A User is the person whose agents are guarded, as the absolute path of their home folder.
type User string

// Absolute resolves the path name against the working directory dir. It expands a leading ~ or $HOME.
func (u User) Absolute(dir, name string) string {
	for _, home := range []string{"~/", "$HOME/"} {
		if rest, ok := strings.CutPrefix(name+"/", home); ok {
			return filepath.Join(string(u), rest)
		}
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// FolderOf returns the absolute path of an agent's own folder.
func (u User) FolderOf(a *Adapter) string {
	return u.Absolute(string(u), cmp.Or(os.Getenv(a.FolderEnv), a.Folder))
}

// Hooks returns an agent's hook for each file in its own folder that must call assent.
func (u User) Hooks(a *Adapter) []Hook { return a.hooksIn(u.FolderOf(a), a.FolderFiles) }

// ProjectHooks returns the agent's hook for each file of the project at dir that calls assent for a whole team.
func (a *Adapter) ProjectHooks(dir string) []Hook { return a.hooksIn(dir, a.ProjectFiles) }

// FormerHooks returns the agent's hook for each file in which a314b83 may have put one, in the project at dir.
func (a *Adapter) FormerHooks(dir string) []Hook {
	return append(a.ProjectHooks(dir), a.hooksIn(dir, a.formerFiles)...)
}

func (a *Adapter) hooksIn(dir string, paths []string) (all []Hook) {
	for _, path := range paths {
		all = append(all, Hook{a, filepath.Join(dir, path)})
	}
	return all
}
