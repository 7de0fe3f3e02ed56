package guard

import (
	"context"
	"slices"

	"assent/gitops"
	"assent/gitops/private"
)

// A stash holds changes that the work tree does not show. An edit can go in unseen and come out as
// git's doing, and the owner's lines can be dropped with no file changing.

// stashedEdits are the latest edits that a command made and stashed in one go.
type stashedEdits struct {
	Edits []gitops.Change `json:"edits"`
}

const mostStashedEdits = 20

func (s *site) stashedFile() private.File[stashedEdits] {
	return private.In[stashedEdits](s.Private(), private.GuardStashed)
}

func (s *site) stashedEdits() []gitops.Change {
	all, _ := s.stashedFile().Read() // the next stash replaces a damaged file
	return all.Edits
}

// stashed returns a file of a stash, and of the commit that it was made on.
func (d *desk) stashed(stash gitops.Hash, path string) gitops.Change {
	c, err := d.Home.Repo.Commit(stash)
	if err != nil || stash == "" {
		return gitops.Change{Path: path}
	}
	held := gitops.Change{Path: path, Old: d.fileAt(c.Parent(), path), New: d.fileAt(stash, path)}
	if len(c.Parents) > 2 && !held.New.Exists() { // which has the untracked files
		held.New = d.fileAt(c.Parents[2], path)
	}
	return held
}

// inStash returns what some stash does to the steering files.
func (d *desk) inStash(ctx context.Context, stash gitops.Hash) (changes []gitops.Change) {
	c, _ := d.Home.Repo.Commit(stash) // one that cannot be read holds nothing
	paths, _ := d.Home.Repo.ChangedPaths(ctx, c.Parent(), stash)
	if len(c.Parents) > 2 {
		untracked, _ := d.Home.Repo.ChangedPaths(ctx, "", c.Parents[2])
		paths = append(paths, untracked...)
	}
	for _, path := range paths {
		if d.rules.Steers(path) {
			changes = append(changes, d.stashed(stash, path))
		}
	}
	return changes
}

// noteStashedEdits remembers what the command's new stashes have that the files did not have before it.
func (s *shift) noteStashedEdits(ctx context.Context, made []gitops.Hash) error {
	var edits []gitops.Change
	for _, stash := range made {
		for _, held := range s.inStash(ctx, stash) {
			old, err := s.fileOf(s.before.Files[held.Path])
			if err != nil {
				return err
			}
			held.Old = s.carry(ctx, s.uncommittedIn(gitops.Change{Path: held.Path, Old: old}), held.Old, old)
			if !isSame(held.New, old) && !isSame(held.New, held.Old) {
				edits = append(edits, held)
			}
		}
	}
	if len(edits) == 0 {
		return nil
	}
	earlier := s.stashedEdits()
	edits = append(edits, earlier[:min(len(earlier), mostStashedEdits)]...)
	return s.stashedFile().Write(stashedEdits{edits})
}

// unstashedEdit returns the part of a change that is such an edit, if it has one.
func (s *shift) unstashedEdit(ctx context.Context, c gitops.Change) (gitops.Change, bool) {
	if !s.command.gives("stash") {
		return c, false
	}
	for _, e := range s.stashedEdits() {
		isIn := func(f gitops.File) bool { return s.contains(ctx, inStyleOf(e.New, f), e) }
		if e.Path == c.Path && isIn(c.New) && !isIn(c.Old) && !isIn(s.fileAt(s.head, c.Path)) {
			undoing := gitops.Change{Path: c.Path, Old: e.New, New: e.Old}
			c.Old = inStyleOf(c.New, s.carry(ctx, undoing, inStyleOf(e.New, c.New), c.Old))
			return c, true
		}
	}
	return c, false
}

// followStashes notes the edits in new stashes, and returns the uncommitted versions that went with dropped ones.
func (s *shift) followStashes(ctx context.Context) (discarded []gitops.Change, err error) {
	if !s.command.gives("stash") {
		return nil, nil
	}
	now := s.Stashes(ctx)
	if hasAny(s.command.words, "drop", "clear") {
		for _, stash := range without(s.before.Stashes, now) {
			discarded = append(discarded, slices.DeleteFunc(s.inStash(ctx, stash), func(c gitops.Change) bool {
				onDisk, _ := s.Read(c.Path)
				return s.contains(ctx, inStyleOf(c.New, onDisk), c)
			})...)
		}
	}
	if s.command.hasOthers {
		err = s.noteStashedEdits(ctx, without(now, s.before.Stashes))
	}
	return discarded, err
}

func without[T comparable](all, some []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return slices.Contains(some, one) })
}
