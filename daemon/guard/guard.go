// Package guard turns other agents' edits of their own instructions, settings and memory into proposals.
//
// One home, ~/.assent-guard, keeps the proposals for every place where agents work. Before a tool edits a steering
// file, the hook has the agent ask the person (ask.go, answers.go). Where it cannot, it proposes the edit and refuses
// the tool. After a command, the hook compares the files with the place's accepted copy, proposes what the command
// changed unasked, and puts the copy back. What no agent changed stays, and is reported if it has a finding. settle.go
// decides which is which.
//
// This stops an agent that is careless or misled. It is not a security boundary, since the agent runs as the owner.
//
// The hook runs on every tool call, so it must be fast. It reads plain files. It takes a place's lock, starts git and
// opens the home only when a steering file or HEAD has changed, or the person is owed a message.
package guard

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
)

// A Guard is one user's guard. It remembers what it reads, so make a new one for each hook call, command or request.
// It is not safe for concurrent use.
type Guard struct {
	// Now is the clock by which commands are timed.
	Now func() time.Time

	user   hooks.User
	dir    string // the guard's home, which need not exist
	places *places.Registry

	open     Opener
	openGate *proposals.Service
}

// An Opener opens the home at dir, and returns its gate. The caller closes the home.
type Opener func(ctx context.Context, dir string) (*proposals.Service, error)

// New returns the guard of the user whose home folder is given. It opens the guard's home only if it needs the gate.
func New(user string, open Opener) *Guard { return newGuard(user, HomeDir(user), open) }

// Of returns the guard whose home is open, with this gate.
func Of(gate *proposals.Service) *Guard {
	dir := gate.Home().Repo.Dir()
	user := filepath.Dir(dir)
	if HomeDir(user) != dir { // ~/.assent-guard is a link, or this is a copy of it
		user, _ = os.UserHomeDir()
	}
	g := newGuard(user, dir, nil)
	g.openGate = gate
	return g
}

func newGuard(user, dir string, open Opener) *Guard {
	g := &Guard{Now: time.Now, user: hooks.User(user), dir: dir, open: open}
	g.places = places.NewRegistry(g.user, g.private(), sync.OnceValue(g.settings))
	return g
}

// Close closes the guard's home, if the guard has opened it.
func (g *Guard) Close() error {
	if g.open == nil || g.openGate == nil {
		return nil
	}
	return g.openGate.Home().Close()
}

func (g *Guard) gate(ctx context.Context) (_ *proposals.Service, err error) {
	if g.openGate == nil {
		g.openGate, err = g.open(ctx, g.dir)
	}
	return g.openGate, err
}

func (g *Guard) view(ctx context.Context) (*proposals.View, error) {
	gate, err := g.gate(ctx)
	if err != nil {
		return nil, err
	}
	return gate.View(ctx)
}

// private returns a path in the private folder of the guard's home.
func (g *Guard) private(name ...string) string {
	return filepath.Join(g.dir, ".git", "assent", filepath.Join(name...))
}

// ErrNoPlace reports a folder that the guard does not watch.
var ErrNoPlace = errors.New("this is a home of assent's, and the guard watches none of those")

// placeOf returns the place of a file as the owner has named it, and the file's path there.
func (g *Guard) placeOf(ctx context.Context, cwd, name string) (*places.Place, string, error) {
	cwd = places.RealPath(cwd)
	real := places.RealPath(g.user.Absolute(cwd, name))
	p := g.places.Of(ctx, real, cwd)
	if info, err := os.Stat(real); err == nil && info.IsDir() {
		p = g.places.In(ctx, real)
	}
	if p == nil {
		return nil, "", ErrNoPlace
	}
	return p, p.Inside(real), nil
}

// PlaceAt returns the top of the place that the folder dir is in, and the branch that is checked out there. It returns
// "" for a folder that is no work tree and no agent's own, and in which no agent has worked.
func (g *Guard) PlaceAt(ctx context.Context, dir string) (top, branch string) {
	p := g.places.In(ctx, places.RealPath(dir))
	if p == nil || p.IsBroad() || p.Tree == nil && !p.Kind.IsFolder() && !p.IsKnown() {
		return "", ""
	}
	return p.Dir, p.Branch(ctx)
}

func join(paragraphs ...string) string {
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
}

func without[T comparable](all, some []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return slices.Contains(some, one) })
}

// isAtOrUnder reports whether a path in a place is top, or is inside the folder top.
func isAtOrUnder(top, name string) bool { return top == "." || strings.HasPrefix(name+"/", top+"/") }
