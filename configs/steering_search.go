package configs

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"assent/configs/agents"

	"github.com/bmatcuk/doublestar/v4"
)

// installedFolders are the folders that tools generate or download into. Searches skip them, inside skills too.
var installedFolders = []string{".git", "node_modules", "__pycache__", ".venv", "venv"}

// A folderCache holds what a [Config] has worked out about its folders, by path.
type folderCache struct{ entries, reached sync.Map }

func cached[T any](cache *sync.Map, dir string, compute func() T) T {
	get, _ := cache.LoadOrStore(dir, sync.OnceValue(compute))
	return get.(func() T)()
}

func (c *Config) entriesOf(dir string) []fs.DirEntry {
	return cached(&c.folders.entries, dir, func() []fs.DirEntry {
		entries, _ := fs.ReadDir(c.FS, dir) // a folder that is not there has none
		return entries
	})
}

// ReachedFrom returns the globs of the files that the instruction files of dir import, link to or run. It reads all of
// those, which is most of what a search costs.
func (c *Config) ReachedFrom(dir string) []string {
	r := c.reachedFrom(dir)
	globs := slices.Concat(r.prose, r.folders)
	for _, script := range r.scripts {
		globs = append(globs, EscapeGlob(script))
	}
	return slices.Compact(slices.Sorted(slices.Values(globs)))
}

// TopsFrom returns the files and folders that hold the steering files of an agent started in dir, given the result of
// [Config.ReachedFrom]. It skips what only an agent started in a subfolder would find, and other projects' memory, so a
// large tree costs no more.
func (c *Config) TopsFrom(dir string, reached []string) (tops []string) {
	globs := slices.Clone(reached)
	for _, glob := range c.Settings.Instructions {
		if below, isAnywhere := strings.CutPrefix(glob, "**/"); isAnywhere {
			globs = append(globs, path.Join(EscapeGlob(dir), below))
		} else if dir == "." {
			globs = append(globs, glob)
		}
	}
	for _, glob := range globs {
		found, _ := doublestar.Glob(c.FS, path.Clean(strings.TrimPrefix(glob, "**/"))) // a bad glob finds nothing
		tops = append(tops, found...)
	}
	return append(tops, c.namedIn(dir)...)
}

// namedIn returns the entries of dir that the built-in list names, and those of each agent's folder there.
func (c *Config) namedIn(dir string) (tops []string) {
	if dir == "." && c.Guards.IsFolder() {
		if agents.IsInFolder(c.AgentPath("a")) {
			return []string{"."}
		}
		tops = c.namedInFolder(dir, string(c.Guards))
	}
	for _, e := range c.entriesOf(dir) {
		name := path.Join(dir, e.Name())
		if !e.IsDir() && agents.IsFolder(e.Name()) || name == SettingsPath || agents.IsSteering(name) {
			tops = append(tops, name)
		}
		if strings.HasPrefix(e.Name(), ".") {
			tops = append(tops, c.namedInFolder(name, e.Name())...)
		}
	}
	return tops
}

// namedInFolder returns what the built-in list names in dir, which has the name folder, such as .claude or .vscode.
func (c *Config) namedInFolder(dir, folder string) (tops []string) {
	globs := slices.DeleteFunc(agents.GlobsIn(folder), agents.IsMemoryByProject)
	for _, file := range agents.TopFiles() {
		if below, ok := strings.CutPrefix(file, folder+"/"); ok {
			globs = append(globs, below)
		} else if len(globs) > 0 && path.Ext(file) == ".md" { // such as .claude/CLAUDE.md
			globs = append(globs, file)
		}
	}
	for _, glob := range globs {
		found, _ := doublestar.Glob(c.FS, path.Join(EscapeGlob(dir), glob))
		tops = append(tops, found...)
	}
	return tops
}

// IsDownloaded reports whether an agent's own program installs and updates what is at name. See [agents.IsDownloaded].
func (c *Config) IsDownloaded(name string) bool {
	return c.Guards.IsFolder() && agents.IsDownloaded(c.AgentPath(name))
}

// SteeringUnder lists the steering files at or below top. It looks into no folder of downloads.
func (c *Config) SteeringUnder(top string) (files []string) {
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
		case isInstalledFolder(d.Name()), !c.Steers(path.Join(name, "a.md")), c.IsDownloaded(name):
			return fs.SkipDir
		}
		return nil
	})
	return files
}
