package places

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"assent/gitops/private"
)

// A steering file may be a symbolic link that leads out of its place, as from ~/.claude into a repository of dotfiles.
// The file that it leads to belongs to the place where it really is, and is judged there by the link's name. That place
// cannot see the link, so the guard's home lists all such links.

type links struct {
	ByPath map[string]link `json:"links"` // by the link's own absolute path
	// Imports has the files that a place imports or runs from outside, by that place. See [Place.noteImports].
	Imports map[string][]link `json:"imports,omitempty"`
}

type link struct {
	Target   string `json:"target"` // a real path
	LoadedAs string `json:"loaded_as"`
	Place    string `json:"place"` // where the link is
	Owner    string `json:"owner"` // the place that the target belongs to
}

func (r *Registry) linksFile() private.File[links] {
	return private.In[links](r.private, private.GuardLinks)
}

func (r *Registry) readLinks() *links {
	all, _ := r.linksFile().Read() // a hint, which the next search fills again
	return &all
}

// loadedAs returns [configs.Place.LoadedAs].
func (p *Place) loadedAs() map[string]string {
	names, all := map[string]string{}, p.registry.links()
	leadsHere := func(l link) bool { return p.Inside(l.Target) != "" && (l.Owner == p.Dir || !p.IsBroad()) }
	for place, imports := range all.Imports {
		for _, l := range imports {
			if leadsHere(l) && exists(place) {
				names[p.Inside(l.Target)] = l.LoadedAs
			}
		}
	}
	for name, l := range all.ByPath {
		if leadsHere(l) && RealPath(name) == l.Target {
			names[p.Inside(l.Target)] = l.LoadedAs
		}
	}
	return names
}

// Linked returns the other places that the links and imports in this one lead to.
func (p *Place) Linked() (others []*Place) {
	all := p.registry.links()
	for _, l := range append(slices.Collect(maps.Values(all.ByPath)), all.Imports[p.Dir]...) {
		if l.Place == p.Dir && l.Owner != p.Dir {
			others = append(others, p.registry.At(l.Owner))
		}
	}
	return others
}

// ofLinked is [Registry.Of] for a path that a link leads to, which may be a folder.
func (r *Registry) ofLinked(ctx context.Context, target string) *Place {
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		return r.In(ctx, target)
	}
	return r.Of(ctx, target, "")
}

// FollowLinks notes each link on the way to an absolute path that makes it a steering file. It is for an edit through a
// link that no search has found yet.
func (r *Registry) FollowLinks(ctx context.Context, name, cwd string) {
	for at := name; at != filepath.Dir(at); at = filepath.Dir(at) {
		if readLink(at) == "" {
			continue
		}
		link := filepath.Join(RealPath(filepath.Dir(at)), filepath.Base(at))
		if p := r.Of(ctx, link, cwd); p != nil && p.Steers(p.Inside(link+strings.TrimPrefix(name, at))) {
			p.noteLinks(ctx, []string{p.Inside(link)})
		}
	}
}

// firstLink returns the first part of a path in the place that is a symbolic link, or "". seen caches the folders.
func (p *Place) firstLink(name string, seen map[string]string) string {
	if name == "." {
		return ""
	} else if found, ok := seen[name]; ok {
		return found
	}
	found := p.firstLink(path.Dir(name), seen)
	if info, err := os.Lstat(filepath.Join(p.Dir, name)); found == "" && err == nil && info.Mode()&fs.ModeSymlink != 0 {
		found = name
	}
	seen[name] = found
	return found
}

// noteLinks brings the list of links up to date with those that are among the place's steering files.
func (p *Place) noteLinks(ctx context.Context, names []string) {
	r, now := p.registry, map[string]link{}
	for _, name := range names {
		own := filepath.Join(p.Dir, name)
		target, text := RealPath(own), readLink(own)
		isFollowed := p.Has(target) && !filepath.IsAbs(text) && p.Tree != nil // the rules follow such a link
		if isFollowed || r.isBroad(target) {
			continue
		} else if owner := r.ofLinked(ctx, target); owner != nil {
			now[own] = link{target, p.Rules().AgentPath(name), p.Dir, owner.Dir}
		}
	}
	update := func(all *links) {
		maps.DeleteFunc(all.ByPath, func(name string, l link) bool { return l.Place == p.Dir && readLink(name) == "" })
		if all.ByPath == nil {
			all.ByPath = map[string]link{}
		}
		maps.Copy(all.ByPath, now)
	}
	updated := links{ByPath: maps.Clone(r.links().ByPath)}
	update(&updated)
	if !maps.Equal(updated.ByPath, r.links().ByPath) {
		r.updateLinks(ctx, update)
	}
}

// updateLinks changes the list of links, in memory and in its file.
func (r *Registry) updateLinks(ctx context.Context, update func(*links)) {
	update(r.links())
	_ = r.linksFile().Update(ctx, update) // a hint
	for _, p := range r.found {
		p.rules = nil
	}
}

func readLink(name string) string {
	target, _ := os.Readlink(name)
	return target
}
