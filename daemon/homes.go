package daemon

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"assent/configs"
	"assent/daemon/guard"
	"assent/daemon/home"
	"assent/gitops"
	"assent/texts"
)

// Homes are the homes that a command can use.
type Homes struct {
	// Assistant is the home that was named, or else the one around the working directory, or else ~/.assent. It need
	// not exist. In a clone of a home it is the clone, so that a command fails there and does not act on ~/.assent.
	Assistant string
	// Guard is the guard's home, or "" if there is none or the command is to use only the home that was named.
	Guard string
	// Dir is the working directory, or the project that was named as a home.
	Dir string

	hasAssistant, isInPlace bool
}

// FindHomes finds the homes. named is the value of --home or ASSENT_HOME, and isOnly is set if it is that of --home.
// If the folder is a project that was once a home of its own, its proposals move to the guard's home first.
func FindHomes(ctx context.Context, named string, isOnly bool) (h Homes, err error) {
	user, userErr := os.UserHomeDir()
	if userErr != nil && named == "" {
		return h, fmt.Errorf("finding the default home: %w; name one with --home", userErr)
	}
	h.Dir, _ = os.Getwd()
	around := h.Dir
	if h.Assistant = named; named != "" {
		around, _ = filepath.Abs(named)
	}
	g := guard.New(user, OpenGate)
	defer g.Close()
	if err := g.MoveFormer(ctx, around); err != nil {
		return h, err
	}
	kind, top := kindAround(ctx, around)
	if named == "" {
		h.Assistant = guard.AssistantDir(user)
	}
	switch {
	case kind == anAssistants && named == "":
		h.Assistant = top
	case kind == theGuards:
		h.Guard, h.isInPlace = top, true
	}
	if g.HasHome() && userErr == nil && kind != theGuards {
		place, _ := g.PlaceAt(ctx, around)
		real, _ := filepath.EvalSymlinks(around)
		h.Guard, h.isInPlace = g.Home(), place != "" && kind != anAssistants && (named == "" || place == real)
	}
	_, err = os.Stat(filepath.Join(h.Assistant, ".git"))
	h.hasAssistant = named == "" && err == nil || named != "" && !h.isInPlace
	if named != "" && h.isInPlace && kind != theGuards {
		h.Dir = around
	} else if isOnly && !h.isInPlace {
		h.Guard = ""
	}
	return h, nil
}

type homeKind int

const (
	noHome       homeKind = iota
	anAssistants          // or a clone of one
	theGuards
)

// kindAround returns which home dir is in, and its top.
func kindAround(ctx context.Context, dir string) (homeKind, string) {
	dir, _ = filepath.EvalSymlinks(dir)
	tree, ok := gitops.Locate(dir)
	if !ok {
		return noHome, ""
	}
	switch guards, isHome := home.KindOf(ctx, tree); {
	case guards == configs.Machine:
		return theGuards, tree.Dir
	case isHome && guards == "":
		return anAssistants, tree.Dir
	case isHome || configs.LoadFiles(os.DirFS(tree.Dir)).Active.Path == "":
		return noHome, ""
	}
	repo, err := gitops.Open(ctx, tree.Dir)
	if err != nil {
		return noHome, ""
	}
	defer repo.Close()
	if home.IsClone(ctx, repo) {
		return anAssistants, tree.Dir
	}
	return noHome, ""
}

// HasBoth reports whether the owner has an assistant and a guard.
func (h Homes) HasBoth() bool { return h.hasAssistant && h.Guard != "" }

// Main returns the assistant's home, or the guard's for an owner who has only that.
func (h Homes) Main() string {
	if !h.hasAssistant && h.Guard != "" {
		return h.Guard
	}
	return h.Assistant
}

// Here returns the guard's home in a place, and otherwise [Homes.Main].
func (h Homes) Here() string {
	if h.isInPlace {
		return h.Guard
	}
	return h.Main()
}

// All returns the homes that the owner has, the assistant's first. With none, it returns where
// the assistant's would be.
func (h Homes) All() []string {
	if h.HasBoth() {
		return []string{h.Assistant, h.Guard}
	}
	return []string{h.Main()}
}

// Of returns the home of the proposal with this name: the guard's for a number such as g3, and otherwise [Homes.Main].
func (h Homes) Of(name string) string {
	if guardsNumber().MatchString(name) && h.Guard != "" {
		return h.Guard
	}
	return h.Main()
}

var guardsNumber = texts.Pattern(`^#?` + home.GuardPrefix + `\d+$`)

// Init makes dir an assistant's home, after cloning it from source if that is given.
func Init(ctx context.Context, dir, source string) (home.Setup, error) {
	if tree, ok := gitops.WorkTreeAt(dir); ok && guard.IsFormer(ctx, tree) {
		return home.Setup{}, errFormer(dir)
	}
	return home.Init(ctx, dir, source)
}

func errFormer(dir string) error {
	return fmt.Errorf("%s has no assistant, and its proposals are now kept in the guard's home; "+
		"`assent guard tidy` removes what is left here", dir)
}
