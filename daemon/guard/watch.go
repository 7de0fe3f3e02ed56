package guard

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs/agents"
	"assent/daemon/guard/places"
	"assent/daemon/guard/shell"
)

// A watchList says where one hook call looks. Its cost follows the command, and not the number of places.
type watchList map[*places.Place]*places.Scope

// maxNamed is how many of a command's folders, and how many of its other words, are looked at. Every word that is named
// like a steering file is.
const maxNamed = 50

// watchList returns the places that a command may change: the agent's own, and those that the command names.
func (call *hookCall) watchList(ctx context.Context, line shell.Command) watchList {
	list := watchList{}
	for _, dir := range append([]string{call.Dir}, line.Dirs[:min(len(line.Dirs), maxNamed)]...) {
		dir = places.RealPath(dir)
		if p := call.places.In(ctx, dir); p != nil {
			list.addDir(p, p.Inside(dir))
		}
	}
	folder := places.RealPath(call.user.FolderOf(call.agent))
	list.scope(call.places.At(folder))
	list.scope(call.places.OfUser())
	if here := call.places.In(ctx, call.Dir); here != nil && call.agent.MemoryOf != nil {
		memory := filepath.Join(folder, call.agent.MemoryOf(here.Repository(), call.Transcript))
		if places.RealPath(memory) == memory { // a link is followed as any other is
			list.scope(call.places.At(memory))
		}
	}
	for i, name := range line.Paths {
		if i < maxNamed || agents.IsSteering(strings.TrimPrefix(filepath.ToSlash(name), "/")) {
			call.addNamed(ctx, list, name)
		}
	}
	for p, scope := range list {
		scope.Moves = movesIn(p, line)
	}
	return list
}

func (list watchList) scope(p *places.Place) *places.Scope {
	if list[p] == nil {
		list[p] = &places.Scope{}
	}
	return list[p]
}

// addDir adds a folder of a place and those above it, since an agent that works there reads the instructions of each.
func (list watchList) addDir(p *places.Place, dir string) {
	scope := list.scope(p)
	for ; dir != "." && dir != "" && !slices.Contains(scope.Dirs, dir); dir = path.Dir(dir) {
		scope.Dirs = append(scope.Dirs, dir)
	}
}

// addNamed adds the place of a path that a command names, unless that is a plain folder with no sign of an agent.
func (call *hookCall) addNamed(ctx context.Context, list watchList, name string) {
	p, file, err := call.placeOf(ctx, call.Dir, name)
	switch {
	case err != nil:
	case file != "." && (p.Rules().IsInstruction(file) || p.Rules().IsInstruction(path.Join(file, "a.md"))):
		list.scope(p).Paths = append(list.scope(p).Paths, file)
	case p.Tree != nil, p.Kind.IsFolder():
		list.scope(p)
	}
}

func movesIn(p *places.Place, line shell.Command) map[string]string {
	moves := map[string]string{}
	for _, m := range line.Moves {
		if from, to := p.Inside(m.From), p.Inside(m.To); from != "" && to != "" {
			moves[from] = to
		}
	}
	return moves
}

// each calls do with each place of the list, and then with those that their links lead to, which it adds.
func (list watchList) each(do func(*places.Place, places.Scope)) {
	byDir := func(a, b *places.Place) int { return strings.Compare(a.Dir, b.Dir) }
	own := slices.SortedFunc(maps.Keys(list), byDir)
	for _, p := range own {
		do(p, *list[p])
	}
	for _, p := range own {
		for _, other := range p.Linked() {
			if list[other] == nil {
				list[other] = &places.Scope{IsLinked: other.IsKnown()}
				do(other, *list[other])
			}
		}
	}
}

// steeringAmong returns the first of the absolute paths that is a steering file, or "".
func (call *hookCall) steeringAmong(ctx context.Context, paths []string) string {
	for _, name := range paths {
		if p, file, err := call.placeOf(ctx, call.Dir, name); err == nil && file != "." && p.Steers(file) {
			return name
		}
	}
	return ""
}
