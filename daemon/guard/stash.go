package guard

import (
	"context"
	"slices"

	"assent/gitops"
	"assent/gitops/private"
)

// Comparing files misses two things that git stash can do. A command can edit a file and stash the edit, which
// later comes back looking like git's own change. It can also drop a stash that holds the owner's work.

// stashedEdits lists the most recent edits that were made and stashed within one command.
type stashedEdits struct {
	Edits []gitops.Change `json:"edits"`
}

const maxStashedEdits = 20

func (w *workTree) stashedFile() private.File[stashedEdits] {
	return private.In[stashedEdits](w.Private(), private.GuardStashed)
}

func (w *workTree) stashedEdits() []gitops.Change {
	all, _ := w.stashedFile().Read() // the next stash replaces a damaged file
	return all.Edits
}

// stashed returns the change that a stash holds for one path, relative to the commit that the stash was made on.
func (t *lockedTree) stashed(stash gitops.Hash, path string) gitops.Change {
	c, err := t.Home.Repo.Commit(stash)
	if err != nil || stash == "" {
		return gitops.Change{Path: path}
	}
	held := gitops.Change{Path: path, Old: t.fileAt(c.Parent(), path), New: t.fileAt(stash, path)}
	if len(c.Parents) > 2 && !held.New.Exists() { // a stash's third parent holds the untracked files
		held.New = t.fileAt(c.Parents[2], path)
	}
	return held
}

// inStash returns the changes to steering files that a stash holds.
func (t *lockedTree) inStash(ctx context.Context, stash gitops.Hash) (changes []gitops.Change) {
	c, _ := t.Home.Repo.Commit(stash) // one that cannot be read holds nothing
	paths, _ := t.Home.Repo.ChangedPaths(ctx, c.Parent(), stash)
	if len(c.Parents) > 2 {
		untracked, _ := t.Home.Repo.ChangedPaths(ctx, "", c.Parents[2])
		paths = append(paths, untracked...)
	}
	for _, path := range paths {
		if t.rules.Steers(path) {
			changes = append(changes, t.stashed(stash, path))
		}
	}
	return changes
}

// noteStashedEdits records the edits in the command's new stashes that were not in the files before the command.
func (s *gitState) noteStashedEdits(ctx context.Context, made []gitops.Hash) error {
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
	edits = append(edits, earlier[:min(len(earlier), maxStashedEdits)]...)
	return s.stashedFile().Write(stashedEdits{edits})
}

// unstashedEdit returns the part of c that brings back an edit recorded by noteStashedEdits, or false if none does.
func (s *gitState) unstashedEdit(ctx context.Context, c gitops.Change) (gitops.Change, bool) {
	if !s.command.runsGit("stash") {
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

// followStashes records the edits in new stashes, and returns the content that was lost with dropped stashes.
func (s *gitState) followStashes(ctx context.Context) (discarded []gitops.Change, err error) {
	if !s.command.runsGit("stash") {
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
	if s.command.mayWrite {
		err = s.noteStashedEdits(ctx, without(now, s.before.Stashes))
	}
	return discarded, err
}

func without[T comparable](all, some []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return slices.Contains(some, one) })
}
