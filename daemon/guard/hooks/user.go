package hooks

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// A User is the person whose agents are guarded, as the absolute path of their home folder.
type User string

// Absolute resolves the path name against the working directory dir. It expands a leading ~, $HOME or the like.
func (u User) Absolute(dir, name string) string {
	name = nativePath(runtime.GOOS, name)
	for _, home := range []string{"~/", "$HOME/", "$env:USERPROFILE/", "%USERPROFILE%/"} {
		if rest, ok := strings.CutPrefix(filepath.ToSlash(name)+"/", home); ok {
			return filepath.Join(string(u), rest)
		}
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// nativePath turns Git Bash's /c/Users into C:/Users on Windows, and returns any other path as it is.
func nativePath(goos, name string) string {
	rest, isRooted := strings.CutPrefix(name, "/")
	drive, below, _ := strings.Cut(rest, "/")
	if goos != "windows" || !isRooted || len(drive) != 1 {
		return name
	}
	return strings.ToUpper(drive) + ":/" + below
}

// FolderOf returns the absolute path of an agent's own folder.
func (u User) FolderOf(a *Adapter) string { return u.folderOn(runtime.GOOS, a) }

func (u User) folderOn(goos string, a *Adapter) string {
	folder := a.Folder
	if goos == "windows" && a.appDataFolder != "" {
		folder = filepath.Join(cmp.Or(os.Getenv("LOCALAPPDATA"), "AppData/Local"), a.appDataFolder)
	}
	return u.Absolute(string(u), cmp.Or(os.Getenv(a.FolderEnv), folder))
}

// FoldersOf returns an agent's own folder, and then that of each of its profiles. A profile has settings of its own,
// and the agent can be switched to any, so each needs the hook.
func (u User) FoldersOf(a *Adapter) []string {
	folders := []string{u.FolderOf(a)}
	if a.profiles == "" {
		return folders
	}
	dir := filepath.Join(folders[0], a.profiles)
	entries, _ := os.ReadDir(dir) // most users have no profiles
	for _, e := range entries {
		if e.IsDir() && !strings.HasPrefix(e.Name(), ".") {
			folders = append(folders, filepath.Join(dir, e.Name()))
		}
	}
	return folders
}

// Hooks returns an agent's hook for each file in its own folders that must call assent.
func (u User) Hooks(a *Adapter) (all []Hook) {
	for _, folder := range u.FoldersOf(a) {
		all = append(all, a.hooksIn(folder, a.FolderFiles)...)
	}
	return all
}

// ProjectHooks returns the agent's hook for each file of the project at dir that calls assent for a whole team.
func (a *Adapter) ProjectHooks(dir string) []Hook { return a.hooksIn(dir, a.ProjectFiles) }

// FormerHooks returns the agent's hook for each file in which a314b83 may have put one, in the project at dir.
func (a *Adapter) FormerHooks(dir string) []Hook {
	return append(a.ProjectHooks(dir), a.hooksIn(dir, a.formerFiles)...)
}

func (a *Adapter) hooksIn(dir string, paths []string) (all []Hook) {
	for _, path := range paths {
		all = append(all, Hook{Adapter: a, File: filepath.Join(dir, path)})
	}
	return all
}
