package places

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/gitops"
)

// timeResolution is how soon after one change a file can change again, and keep its time.
const timeResolution = 2 * time.Second

// A Scan is a place's steering files as they are, beside its accepted copy.
type Scan struct {
	State   State
	Git     gitops.Position
	Tracked []string
	Found   map[string]Found // each file that has been read, or is gone
}

// A Found is a file that a scan has read.
type Found struct {
	gitops.File
	Version Version
	Changed time.Time
	Private fs.FileMode // its permissions, if not everyone can read it
}

// Differing returns the paths of the files that differ from the accepted copy, in order.
func (s *Scan) Differing() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.Found)), func(name string) bool {
		return s.Found[name].Version.Is(s.State.Files[name])
	})
}

// IsQuiet reports whether there is nothing to decide or to store.
func (s *Scan) IsQuiet() bool {
	for name, f := range s.Found {
		was := s.State.Files[name]
		if !f.Version.Is(was) || f.Version != was && f.Version.Stat != [2]int64{} ||
			f.Private != s.State.Permissions[name] {
			return false
		}
	}
	return s.State.Dir != "" && s.Git == s.State.Git && len(s.State.Pending) == 0
}

// Scan compares the place's files with its accepted copy. It looks at the accepted files, those that git tracks, and
// those in the scope. It starts git only after HEAD has moved.
func (p *Place) Scan(ctx context.Context, scope Scope) (*Scan, error) {
	return p.scan(ctx, scope, true)
}

// Glance is a quicker [Place.Scan], which is good only for [Scan.IsQuiet]. It needs no lock, and reads only the files
// whose size or time has changed.
func (p *Place) Glance(ctx context.Context, scope Scope) (*Scan, error) {
	return p.scan(ctx, scope, false)
}

func (p *Place) scan(ctx context.Context, scope Scope, isThorough bool) (*Scan, error) {
	state, err := p.State()
	if err != nil {
		return nil, err
	}
	searched := state
	if isThorough {
		searched.Reached = p.Reached()
		p.noteImports(ctx)
	}
	s, now := &Scan{State: state, Tracked: state.Tracked, Found: map[string]Found{}}, time.Now()
	if p.Tree != nil {
		s.Git = p.Tree.Position(ctx)
		s.Tracked = p.tracked(ctx, state, s.Git.Head)
	}
	var links []string
	folders := map[string]string{}
	paths := slices.AppendSeq(slices.Concat(p.search(scope, searched), s.Tracked), maps.Keys(state.Files))
	paths = slices.AppendSeq(append(paths, movedPaths(state, scope.Moves)...), maps.Keys(state.Pending))
	for _, name := range SortedSet(paths) {
		link := p.firstLink(path.Dir(name), folders)
		if link != "" && state.Files[name].Hash != "" {
			s.Found[name] = Found{} // its folder has become a link
		}
		if link != "" {
			name = link
		}
		if isLink, err := p.scanFile(ctx, s, name, now); err != nil {
			return nil, err
		} else if isLink {
			links = append(links, name)
		}
	}
	p.noteLinks(ctx, links)
	return s, ctx.Err()
}

// movedPaths returns the paths that the accepted files would have after the moves.
func movedPaths(state State, moves map[string]string) (paths []string) {
	for from, to := range moves {
		for name := range state.Files {
			if below, ok := strings.CutPrefix(name, from+"/"); ok {
				paths = append(paths, path.Join(to, below))
			}
		}
	}
	return paths
}

// scanFile adds a file to the scan, unless it is known to be as it was accepted.
func (p *Place) scanFile(ctx context.Context, s *Scan, name string, now time.Time) (isLink bool, _ error) {
	was, full := s.State.Files[name], filepath.Join(p.Dir, name)
	info, err := os.Lstat(full)
	if err != nil || info.IsDir() || path.Base(name) == gitops.DraftName {
		if was.Hash != "" && !errors.Is(err, fs.ErrPermission) {
			s.Found[name] = Found{}
		}
		return false, nil
	}
	isLink = info.Mode()&fs.ModeSymlink != 0
	found := Found{Changed: changeTime(info)}
	if info.Mode()&0o044 != 0o044 {
		found.Private = info.Mode().Perm()
	}
	stat := [2]int64{info.Size(), found.Changed.UnixNano()}
	if stat == was.Stat || was.Hash == "" && p.registry.Of(ctx, full, p.Dir) != p {
		return isLink, nil
	}
	found.File, err = p.Read(name)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, ErrHalfWritten) { // no agent can load it either
		return isLink, nil
	} else if err != nil {
		return false, err
	}
	if found.Version = VersionOf(found.File); found.Exists() && now.Sub(found.Changed) > timeResolution {
		found.Version.Stat = stat
	}
	s.Found[name] = found
	return isLink, nil
}

// tracked returns the steering files below the top of the place that git tracks. If git fails, they stay as they were.
func (p *Place) tracked(ctx context.Context, state State, head gitops.Hash) []string {
	isWanted := func(name string) bool { return strings.Contains(name, "/") && p.Rules().IsInstruction(name) }
	if state.Dir != "" && (head == state.Git.Head || head == "") {
		return state.Tracked
	} else if state.Git.Head != "" {
		if changed, err := p.Tree.ChangedPaths(ctx, state.Git.Head, head); err == nil { // the old one may be pruned
			return SortedSet(append(slices.DeleteFunc(changed, not(isWanted)), state.Tracked...))
		}
	}
	all, _ := p.Tree.Tracked(ctx, isWanted)
	return SortedSet(append(all, state.Tracked...))
}

func not(is func(string) bool) func(string) bool { return func(name string) bool { return !is(name) } }
