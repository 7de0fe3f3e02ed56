// Package guard turns a third-party agent's edits of its own instructions and settings into proposals.
//
// Before an editing tool runs, the agent's hook proposes the edit of a steering file and refuses the tool.
// After a shell command, the hook proposes what the command changed and restores the files. This stops an
// agent that is careless or misled. It is not a security boundary, since the agent runs as the owner's user.
//
// The hook runs on every tool call, so it must be fast. It reads plain files, and starts git and
// opens the home only when a steering file is affected.
package guard

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"assent/configs"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/private"
)

// An installation records what `guard install` did in a repository. The hook ignores a repository that has none.
type installation struct {
	Guards configs.Guards `json:"guards"`
	Agents []string       `json:"agents"`
	// Dirs lists every path that the main work tree has had, so that user-level hooks for an old path can be removed.
	Dirs []string `json:"dirs"`
	// Originals holds, by absolute path, the earlier content of each file that got a hook.
	Originals map[string]original `json:"originals"`
}

// An original is a file's content before the hook was added, and the file's hash just after.
type original struct {
	Data         []byte      `json:"data"`
	HashWithHook gitops.Hash `json:"became"`
}

func installationFile(p gitops.Place) private.File[installation] {
	return private.In[installation](p.Private(), private.GuardInstalled)
}

// A workTree is a git work tree in which the guard is installed.
type workTree struct {
	gitops.Place
	// rules says which files are guarded. It is loaded from disk, which is safe since assent.yaml is guarded too.
	rules *configs.Config
}

// guardedTreeOf returns the work tree that contains the path name, or nil if the guard is not installed there.
func guardedTreeOf(name string) *workTree {
	place, ok := gitops.Locate(name)
	if !ok || !installationFile(place).Exists() {
		return nil
	}
	in, err := installationFile(place).Read()
	if err != nil {
		in.Guards = configs.Project // a damaged file must not switch the guard off
	}
	return &workTree{Place: place, rules: loadRules(in.Guards, place.Dir)}
}

// loadRules loads a work tree's settings from disk. If its assent.yaml does not parse, the files that the version in
// force names stay guarded.
func loadRules(guards configs.Guards, dir string) *configs.Config {
	rules := guards.Load(os.DirFS(dir))
	if !rules.Settings.Unread {
		return rules
	}
	h, err := home.Open(context.Background(), dir)
	if err != nil {
		return rules
	}
	defer h.Close()
	if version, err := h.Current(context.Background()); err == nil {
		rules.Settings.Instructions = version.Config.Settings.Instructions
	}
	return rules
}

// realPath resolves the symlinks in a path. The last parts of the path need not exist.
func realPath(name string) string {
	if real, err := filepath.EvalSymlinks(name); err == nil {
		return real
	}
	dir := filepath.Dir(name)
	if dir == name {
		return name
	}
	return filepath.Join(realPath(dir), filepath.Base(name))
}

func sortedSet(paths []string) []string { return slices.Compact(slices.Sorted(slices.Values(paths))) }
