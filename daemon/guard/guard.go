// Package guard puts other agents' edits of their own instructions and settings through the gate.
//
// Before a tool runs, the agent's hook turns an edit of a steering file into a proposal, and refuses
// the tool. After a shell command, it proposes what the command changed and puts the files back. That
// stops an agent that is careless or steered. It is no boundary, since the agent runs as its owner.
//
// The hook runs on every call of a tool. So it works from files alone, and starts git and opens
// the home only once a steering file is at stake.
package guard

import (
	"os"
	"path/filepath"
	"strings"

	"assent/configs"
	"assent/gitops"
	"assent/gitops/private"
)

// An installation is what `guard install` has done in a repository. Without one, a hook does nothing there.
type installation struct {
	Guards configs.Guards `json:"guards"`
	Agents []string       `json:"agents"`
	// Dirs has each folder that the first work tree has been in, since a hook in the user's files names it.
	Dirs []string `json:"dirs"`
	// Originals has each file that got a hook, by its path.
	Originals map[string]original `json:"originals"`
}

// An original is a file before it got a hook, and the hash of what it then became.
type original struct {
	Data   []byte      `json:"data"`
	Became gitops.Hash `json:"became"`
}

func installationFile(p gitops.Place) private.File[installation] {
	return private.In[installation](p.Private(), private.GuardInstalled)
}

// A site is a work tree that is guarded.
type site struct {
	gitops.Place
	// rules says which files are guarded. They are read from the work tree, whose settings are guarded too.
	rules *configs.Config
	open  Opener // set in a hook, which opens the home only when it must
}

// siteOf returns the site that a path is in, or nil.
func siteOf(name string) *site {
	place, ok := gitops.Locate(name)
	if !ok || !installationFile(place).Exists() {
		return nil
	}
	in, err := installationFile(place).Read()
	if err != nil {
		in.Guards = configs.Project // a damaged file must not switch the guard off
	}
	return &site{Place: place, rules: in.Guards.Load(os.DirFS(place.Dir))}
}

// realPath follows the links in a path, as far as that exists.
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

func isUnder(dir, name string) bool {
	return strings.HasPrefix(name+string(filepath.Separator), dir+string(filepath.Separator))
}
