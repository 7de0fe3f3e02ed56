// Package places finds the places where agents work, and keeps an accepted copy of the steering files of each.
//
// A place is a project's work tree, a plain folder where an agent works, an agent's own folder, or its memory for one
// project. A file belongs to the nearest. Nothing here walks a whole tree, and nothing is written in a place except by
// [Place.Replace].
package places

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"assent/configs"
	"assent/configs/agents"
	"assent/daemon/guard/hooks"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/private"
)

// A Registry finds the places of one user. It remembers what it reads, so make a new one for each hook call or request.
type Registry struct {
	user    string                    // the real path of the user's home folder
	private string                    // the private folder of the guard's home
	home    func() *configs.Config    // the settings of that home
	folders map[string]configs.Guards // the agents' own folders, by their real paths
	links   func() *links
	found   map[string]*Place
}

// NewRegistry returns the registry that keeps its files in the private folder of the guard's home.
func NewRegistry(user hooks.User, privateFolder string, home func() *configs.Config) *Registry {
	r := &Registry{
		user: RealPath(string(user)), private: privateFolder, home: home,
		folders: map[string]configs.Guards{}, found: map[string]*Place{},
	}
	for _, a := range hooks.All {
		usual := []string{user.Absolute(string(user), a.Folder)}
		for _, dir := range slices.Compact(append(usual, user.FoldersOf(a)...)) {
			r.folders[RealPath(dir)] = configs.Guards(a.Folder)
		}
	}
	for _, a := range agents.Hookless() {
		r.addFolders(a.Folders)
	}
	r.links = sync.OnceValue(r.readLinks)
	return r
}

// addFolders makes a place of each of an agent's folders in the user's home folder, unless it is in another agent's.
func (r *Registry) addFolders(folders []string) {
	for _, folder := range folders {
		dir := filepath.Join(r.user, folder)
		if exists(dir) { // most are not there, and that is faster to find out
			dir = RealPath(dir)
		}
		if r.folders[dir] == "" && !agents.IsFolder(path.Dir(folder)) {
			r.folders[dir] = configs.Guards(folder)
		}
	}
}

// Workspace is the kind of a place where OpenClaw keeps its instructions and memory. It can be anywhere.
const Workspace configs.Guards = ".openclaw/workspace"

// A Place is a folder whose steering files are watched.
type Place struct {
	gitops.Folder
	Dir  string
	Tree *gitops.WorkTree // nil unless the place is the top of a work tree
	Kind configs.Guards

	registry *Registry
	key      string // names its private folder
	rules    *configs.Config
}

// At returns the place whose top is dir, which must be a real path.
func (r *Registry) At(dir string) *Place {
	if p := r.found[dir]; p != nil {
		return p
	}
	p := &Place{Folder: gitops.Folder(dir), Dir: dir, Kind: r.kindOf(dir), registry: r, key: keyOf(dir)}
	if tree, ok := gitops.WorkTreeAt(dir); ok && !r.isBroad(dir) {
		p.Tree = &tree
	}
	if p.Kind == configs.Project && exists(filepath.Join(dir, "SOUL.md")) && exists(filepath.Join(dir, "AGENTS.md")) {
		p.Kind = Workspace
	}
	r.found[dir] = p
	return p
}

// kindOf returns the name by which the agents' table knows dir, if dir is a place in an agent's own folder.
func (r *Registry) kindOf(dir string) configs.Guards {
	for top, folder := range r.folders {
		below := gitops.Folder(top).Inside(dir)
		isMemory := func(glob string) bool {
			matches, _ := path.Match(glob, below)
			return matches && agents.IsMemoryByProject(glob)
		}
		if below == "." || below != "" && slices.ContainsFunc(agents.GlobsIn(string(folder)), isMemory) {
			return configs.Guards(path.Join(string(folder), below))
		}
	}
	return configs.Project
}

// isInAgentsFiles reports whether dir is inside a skill or the like, where a clone is no place of its own.
func (r *Registry) isInAgentsFiles(dir string) bool {
	name, nearest := filepath.ToSlash(dir), ""
	for top, folder := range r.folders {
		if below := gitops.Folder(top).Inside(dir); below != "" && len(top) > len(nearest) {
			name, nearest = path.Join(string(folder), below), top
		}
	}
	name = strings.TrimPrefix(name, "/") + "/a"
	return agents.IsSteering(name) && !agents.IsState(name)
}

// isBroad reports whether dir holds too much that is unrelated to be one place: the user's home folder, those above it,
// and the folder for temporary files. Only the steering files at its very top belong to it.
func (r *Registry) isBroad(dir string) bool {
	return gitops.Folder(dir).Has(r.user) || dir == filepath.Dir(dir) || dir == temporaryFolder()
}

var temporaryFolder = sync.OnceValue(func() string { return RealPath(os.TempDir()) })

// Of returns the place that a file belongs to, or nil if it is in a home. name must be a real path, and need not exist.
// If no place has the file yet, it is in that of cwd, where the agent works, or else in that of its own folder.
func (r *Registry) Of(ctx context.Context, name, cwd string) *Place {
	var plain string
	for dir := filepath.Dir(name); !r.isBroad(dir); dir = filepath.Dir(dir) {
		tree, isTree := gitops.WorkTreeAt(dir)
		switch {
		case r.kindOf(dir) != configs.Project:
			return r.At(dir)
		case isTree && isHome(ctx, tree):
			return nil
		case isTree && !r.isInAgentsFiles(dir):
			return r.At(dir)
		case plain == "" && !isTree && r.isKnown(dir):
			plain = dir
		}
	}
	if plain != "" {
		return r.At(plain)
	} else if cwd != "" && !r.isBroad(cwd) && gitops.Folder(cwd).Has(name) {
		return r.At(aboveAgentsFolder(cwd))
	}
	return r.At(aboveAgentsFolder(filepath.Dir(name)))
}

// In returns the place of an agent that works in dir, or nil in a home.
func (r *Registry) In(ctx context.Context, dir string) *Place {
	return r.Of(ctx, filepath.Join(dir, "a"), dir)
}

// isHome reports whether a work tree is an assistant's home or the guard's, and not a project that a314b83 guarded.
func isHome(ctx context.Context, tree gitops.WorkTree) bool {
	guards, isHome := home.KindOf(ctx, tree)
	return isHome && (guards == "" || guards == configs.Machine)
}

// aboveAgentsFolder returns dir, or the folder above .claude or the like if dir is in one.
func aboveAgentsFolder(dir string) string {
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		name := filepath.Base(at)
		isAbove := func(file string) bool { return strings.HasPrefix(file+"/", name+"/") }
		if agents.IsFolder(name) || slices.ContainsFunc(agents.TopFiles(), isAbove) {
			return filepath.Dir(at)
		}
	}
	return dir
}

func (r *Registry) isKnown(dir string) bool {
	return private.In[State](r.private, private.GuardAccepted, keyOf(dir)).Exists()
}

// Known returns the places that have an accepted copy, by path.
func (r *Registry) Known() (all []*Place) {
	entries, _ := os.ReadDir(filepath.Dir(r.At(r.user).Private())) // there may be none yet
	for _, e := range entries {
		if s, _ := private.In[State](r.private, private.GuardAccepted, e.Name()).Read(); s.Dir != "" {
			all = append(all, r.At(s.Dir))
		}
	}
	slices.SortFunc(all, func(a, b *Place) int { return strings.Compare(a.Dir, b.Dir) })
	return all
}

// OfUser returns the place of the files at the top of the user's home folder.
func (r *Registry) OfUser() *Place { return r.At(r.user) }

// OfAgents returns the places in the agents' own folders that exist, the memory for each project among them.
func (r *Registry) OfAgents() []*Place {
	all := []*Place{r.OfUser()}
	for top, folder := range r.folders {
		dirs := []string{top}
		for _, glob := range slices.DeleteFunc(agents.GlobsIn(string(folder)), isNotMemoryByProject) {
			found, _ := filepath.Glob(filepath.Join(configs.EscapeGlob(top), glob))
			dirs = append(dirs, found...)
		}
		for _, dir := range dirs {
			if exists(dir) {
				all = append(all, r.At(dir))
			}
		}
	}
	return all
}

func isNotMemoryByProject(glob string) bool { return !agents.IsMemoryByProject(glob) }

// IsKnown reports whether the place has an accepted copy.
func (p *Place) IsKnown() bool { return p.registry.isKnown(p.Dir) }

// IsBroad reports whether the place is a folder such as the user's home, of which only the top is watched.
func (p *Place) IsBroad() bool { return p.registry.isBroad(p.Dir) }

// IsAgents reports whether the place is an agent's own folder, or is inside one.
func (p *Place) IsAgents() bool { return p.registry.kindOf(p.Dir) != configs.Project }

// IsGone reports whether the place has been removed. An agent's folder is only made when it is needed.
func (p *Place) IsGone() bool { return !p.IsAgents() && !exists(p.Dir) }

// Private returns a path in the place's private folder, in the guard's home.
func (p *Place) Private(name ...string) string {
	return filepath.Join(filepath.Dir(p.stateFile().Path()), filepath.Join(name...))
}

// Repository returns the same path for all work trees of one repository.
func (p *Place) Repository() string {
	if p.Tree == nil {
		return p.Dir
	}
	return RealPath(p.Tree.First())
}

// Branch returns the branch that is checked out in the place, if any.
func (p *Place) Branch(ctx context.Context) string {
	if p.Tree == nil {
		return ""
	}
	return p.Tree.Branch(ctx)
}

func keyOf(dir string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(dir))) }

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// RealPath resolves the symbolic links in an absolute path. Its last parts need not exist, nor what a link leads to.
func RealPath(name string) string {
	const maxLinks = 40
	rest := ""
	for links := 0; ; {
		if real, err := filepath.EvalSymlinks(name); err == nil {
			return filepath.Join(real, rest)
		}
		dir := filepath.Dir(name)
		switch target, err := os.Readlink(name); {
		case dir == name:
			return filepath.Join(name, rest)
		case err != nil || links == maxLinks:
			name, rest = dir, filepath.Join(filepath.Base(name), rest)
		case filepath.IsAbs(target):
			name, links = target, links+1
		default:
			name, links = filepath.Join(RealPath(dir), target), links+1
		}
	}
}
