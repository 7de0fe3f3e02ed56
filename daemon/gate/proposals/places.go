package proposals

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs"
	"assent/gitops"
	"assent/texts"
)

// In the guard's home, a proposal changes the files of a place: a folder elsewhere on the machine, where an agent
// works. Main keeps a copy of each such file under its whole path, so branches, digests, rebasing and the ledger work
// as in any home. Three things are added:
//
//   - A proposal is judged and shown with paths from the top of its place (this file).
//   - Before it is shown or approved, main's copies are brought up to date with the place (refresh.go).
//   - After it is applied, it is written to the place (write.go).

// Places gives the gate the files of the guard's places. Paths are from the top of a place, and secrets are masked.
//
// Accepted and Write lock the place. A hook holds that lock while it calls the gate, so the gate never calls them while
// it holds its own.
type Places interface {
	// IsPlace reports whether dir is the top of a place, by its real path.
	IsPlace(ctx context.Context, dir string) bool
	// Rules returns the rules that judge a change in the place: the settings of home, over the place's files.
	Rules(place string, home *configs.Config) *configs.Config
	// Accepted returns files as the owner now has them. It fails with [ErrGone] if the place no longer exists.
	Accepted(ctx context.Context, place string, paths []string) (map[string]gitops.File, error)
	// MovedTo returns the place that a project which is gone seems to have moved to, or "".
	MovedTo(place string) string
	// CheckClear returns an [ErrConflict] if the changes cannot be written now.
	CheckClear(ctx context.Context, place string, changes []gitops.Change) error
	// Write makes the changes of the applied proposal id, unless the files have them. If it returns an [ErrConflict],
	// it has noted that they are missing, and the owner will be told.
	Write(ctx context.Context, place string, id int, changes []gitops.Change) error
}

// ErrGone reports a place that no longer exists.
var ErrGone = errors.New("no longer exists")

// PlacesFolder is the folder of main that has the copies of the places' files.
const PlacesFolder = "places"

// Guard makes s the gate of the guard's home. Call it before any other method.
func (s *Service) Guard(places Places) { s.places = places }

// prefixOf returns the start of the paths under which main keeps a place's files. For no place it is "".
func prefixOf(place string) string {
	if place == "" {
		return ""
	}
	volume := filepath.VolumeName(place) // such as C: on Windows
	dir := strings.TrimSuffix(volume, ":") + strings.TrimPrefix(place, volume)
	return filepath.ToSlash(filepath.Join(PlacesFolder, dir)) + "/"
}

// onMain returns changes to a place's files as changes to main's copies.
func onMain(place string, changes []gitops.Change) []gitops.Change {
	return withPaths(changes, func(path string) string { return prefixOf(place) + path })
}

// inPlace is the reverse of [onMain].
func inPlace(place string, changes []gitops.Change) []gitops.Change {
	return withPaths(changes, func(path string) string { return strings.TrimPrefix(path, prefixOf(place)) })
}

func withPaths(changes []gitops.Change, convert func(string) string) []gitops.Change {
	converted := slices.Clone(changes)
	for i := range converted {
		converted[i].Path = convert(converted[i].Path)
	}
	return converted
}

// local returns p's changes with the paths that the owner knows.
func (p *proposal) local() []gitops.Change { return inPlace(p.Place, p.changes) }

// localPath is [proposal.local] for one path.
func (p *proposal) localPath(path string) string { return strings.TrimPrefix(path, prefixOf(p.Place)) }

// localPatch is [proposal.local] for the ledger's patch, whose content may be all that is left of the change.
func (p *proposal) localPatch(patch string) string {
	if p.Place == "" {
		return patch
	}
	prefix := prefixOf(p.Place)
	return strings.NewReplacer(" a/"+prefix, " a/", " b/"+prefix, " b/").Replace(patch)
}

// holderOf names what has the files of a proposal with this place, for a message.
func holderOf(place string) string { return cmp.Or(texts.HomePath(place), "the main branch") }

// otherAuthor names who else can change p's files, for a message about a conflict.
func (p *proposal) otherAuthor() string {
	if p.Place != "" {
		return "another edit"
	}
	return "main"
}

// checkPlace refuses a request that has no place in the guard's home, or has one in any other.
func (s *Service) checkPlace(ctx context.Context, req Request) error {
	isOfPlace := func(e Edit) bool { return strings.TrimPrefix(e.Path, "./") != configs.SettingsPath }
	switch {
	case s.places == nil && req.Place != "":
		return Refuse(ErrInvalid, "only the guard's home has places")
	case s.places != nil && req.Place != "" && !s.places.IsPlace(ctx, req.Place):
		return Refuse(ErrInvalid, "%.200q is no place; give the whole, real path of the top of a project", req.Place)
	case s.places != nil && req.Place == "" && slices.ContainsFunc(req.Edits, isOfPlace):
		return Refuse(ErrInvalid, "this is the guard's home, so say in which project the files are: "+
			"run the command there, or give its whole path as place")
	}
	return nil
}

// target returns the branch that a proposal lands on or, in a place, was made on.
func (v *View) target(p *proposal) string {
	if p.Place == "" && p.State.IsOpen() {
		return v.Main.Name
	} else if p.Place == "" {
		return cmp.Or(p.Target, v.Main.Name)
	}
	return p.Target
}
