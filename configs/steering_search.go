package configs

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"assent/configs/agents"

	"github.com/bmatcuk/doublestar/v4"
)

// installedFolders are the folders that tools generate or download into. Searches skip them, inside skills too.
var installedFolders = []string{".git", "node_modules", "__pycache__", ".venv", "venv"}

// SteeringFrom lists the steering files that an agent started in dir would find. It skips the files that only an agent
// started in a subfolder would find, so a large tree costs no more.
func (c *Config) SteeringFrom(dir string) (files []string) {
	r := c.reachedFrom(dir)
	globs := slices.Concat(r.prose, r.folders)
	for _, script := range r.scripts {
		globs = append(globs, EscapeGlob(script))
	}
	for _, glob := range slices.Concat(agents.SteeringGlobs(), c.Settings.Instructions) {
		if below, isAnywhere := strings.CutPrefix(glob, "**/"); isAnywhere {
			globs = append(globs, path.Join(EscapeGlob(dir), below))
		} else if dir == "." {
			globs = append(globs, glob)
		}
	}
	if dir == "." {
		globs = slices.Concat(globs, []string{SettingsPath}, agents.GlobsIn(string(c.Guards)))
	}
	if dir == "." && c.Guards == "" {
		globs = append(globs, "{playbooks,skills,memory}")
	}
	for _, glob := range globs {
		found, _ := doublestar.Glob(c.FS, path.Clean(strings.TrimPrefix(glob, "**/"))) // a bad glob finds nothing
		for _, top := range found {
			files = append(files, c.steeringUnder(top)...)
		}
	}
	return files
}

// steeringUnder lists the steering files at or below top.
func (c *Config) steeringUnder(top string) (files []string) {
	if info, err := fs.Lstat(c.FS, top); err != nil || ResolveLinks(c.FS, path.Dir(top)) != path.Dir(top) {
		return nil // a file behind a symlink is found by its real path
	} else if !info.IsDir() {
		return slices.DeleteFunc([]string{top}, func(file string) bool { return !c.Steers(file) })
	}
	_ = fs.WalkDir(c.FS, top, func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case !d.IsDir():
			files = append(files, name) // every file in a steering folder steers
		case slices.Contains(installedFolders, d.Name()), !c.Steers(name + "/a.md"):
			return fs.SkipDir
		}
		return nil
	})
	return files
}
