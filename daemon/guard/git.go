package guard

import (
	"bytes"
	"context"
	"slices"

	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/texts"
)

// A pull, a checkout or a stash changes the steering files too, and is no edit. They are told
// apart by content: git's doing is what git would have made of the file as it was before.

// A shift is what git's own state was before a command, and is after it.
type shift struct {
	*desk
	command             *command
	before              *survey
	head, stash, merged gitops.Hash
	unmerged            []string
	fresh               []gitops.Commit
}

func (d *desk) shiftSince(ctx context.Context, before *survey, c *command) (s *shift, err error) {
	s = &shift{
		desk: d, command: c, before: before,
		head: d.Resolve(ctx, "HEAD"), stash: d.Resolve(ctx, "refs/stash"), merged: d.Merged(ctx),
	}
	s.fresh = s.freshCommits()
	s.unmerged, err = d.Unmerged(ctx)
	return s, err
}

// hasMoved reports whether git has gone to another commit, or has begun or ended a merge or the like.
func (s *shift) hasMoved() bool {
	return s.head != s.before.Head || s.merged != s.before.Merged || s.IsBusy() != s.before.IsBusy
}

// A sorting says whose doing some changes are. Those that are only git's are in none of its lists.
type sorting struct {
	edits     []gitops.Change // each from what git alone would have left
	resolved  []string        // conflicts that were edited. Putting one back would spoil the merge
	discarded []gitops.Change // each to the uncommitted version that git has thrown away
}

func (s *shift) sort(ctx context.Context, changes []gitops.Change) (all sorting) {
	hasRunGit := len(s.command.git) > 0 || s.hasMoved() || s.stash != s.before.Stash
	for _, c := range changes {
		isUnmerged := slices.Contains(s.unmerged, c.Path)
		if isUnmerged && hasConflict(c.New) && !hasConflict(c.Old) {
			continue // git has just written the conflict
		} else if !hasRunGit {
			all.edits = append(all.edits, c)
			continue
		}
		if s.isDiscarded(ctx, c) {
			all.discarded = append(all.discarded, gitops.Change{Path: c.Path, New: c.Old})
		}
		outcomes := s.outcomes(ctx, c)
		isExpected := slices.ContainsFunc(outcomes, func(f gitops.File) bool { return isSame(f, c.New) })
		switch edit, isUnstashed := s.unstashedEdit(ctx, c); {
		case isUnmerged || hasConflict(c.Old):
			if s.command.hasOthers && !isExpected {
				all.resolved = append(all.resolved, c.Path)
			}
		case isUnstashed:
			all.edits = append(all.edits, edit)
		case isExpected, s.command.gitOnlyMoves() && !s.command.hasOthers:
		default:
			all.edits = append(all.edits, gitops.Change{Path: c.Path, Old: inStyleOf(c.Old, outcomes[0]), New: c.New})
		}
	}
	return all
}

// uncommittedIn returns what the file had before the command, as a change of the commit that was then checked out.
func (s *shift) uncommittedIn(c gitops.Change) gitops.Change {
	return gitops.Change{Path: c.Path, Old: s.fileAt(s.before.Head, c.Path), New: c.Old}
}

// isDiscarded reports whether the file has lost uncommitted lines that git has nowhere.
func (s *shift) isDiscarded(ctx context.Context, c gitops.Change) bool {
	isReset := isSame(c.New, s.fileAt(s.head, c.Path))
	return (isReset || hasConflict(c.Old)) && !s.isInGit(ctx, c)
}

// isInGit reports whether git has what the file held before the command.
func (s *shift) isInGit(ctx context.Context, c gitops.Change) bool {
	own := s.uncommittedIn(c)
	isInCommit := func(commit gitops.Commit) bool { return isSame(c.Old, s.fileAt(commit.Hash, c.Path)) }
	switch {
	case !c.Old.Exists(), isSame(own.Old, own.New), isSame(c.Old, s.stashed(s.stash, c.Path).New):
		return true
	case s.before.Merged != "" && isSame(c.Old, s.FileIn(ctx, s.before.Merged, c.Path, c.Old.Mode)):
		return true
	}
	return s.contains(ctx, s.fileAt(s.head, c.Path), own) || slices.ContainsFunc(s.fresh, isInCommit)
}

// outcomes returns what git alone may have left of a file, the likeliest first.
func (s *shift) outcomes(ctx context.Context, c gitops.Change) []gitops.File {
	head, written := s.fileAt(s.head, c.Path), s.written(ctx, c)
	carried := c.Old
	if s.hasMoved() || !isSame(written, head) {
		if carried = written; !s.isInGit(ctx, c) {
			carried = s.carry(ctx, s.uncommittedIn(c), written, c.Old)
		}
	}
	popped := s.carry(ctx, s.stashed(s.before.Stash, c.Path), carried, c.Old)
	switch {
	case s.stash == s.before.Stash:
		return []gitops.File{carried, head, popped}
	case isSame(c.Old, s.stashed(s.stash, c.Path).New):
		return []gitops.File{head, popped}
	}
	return []gitops.File{popped, head}
}

// written returns a file as git has checked it out or merged it, without anyone's uncommitted lines.
func (s *shift) written(ctx context.Context, c gitops.Change) gitops.File {
	if s.merged != "" && s.merged != s.before.Merged {
		return s.FileIn(ctx, s.merged, c.Path, c.Old.Mode)
	}
	if s.command.gives("merge") && s.command.gitOnlyMoves() { // a squash leaves its result only in the index
		staged, _ := s.Home.Repo.Staged(ctx, s.head, "")
		if at := slices.Index(gitops.Paths(staged), c.Path); at >= 0 {
			return staged[at].New
		}
	}
	return s.fileAt(s.head, c.Path)
}

// carry makes a change in another version of its file. If the two conflict, it returns otherwise.
func (d *desk) carry(ctx context.Context, c gitops.Change, onto, otherwise gitops.File) gitops.File {
	if isSame(c.Old, c.New) || isSame(onto, c.New) {
		return onto
	}
	if rebased, _, _ := change.Rebase(ctx, d.Home.Repo, []gitops.Change{c}, change.Only(onto)); len(rebased) > 0 {
		return rebased[0].New
	}
	return otherwise
}

func (d *desk) contains(ctx context.Context, f gitops.File, c gitops.Change) bool {
	has, _ := change.Contains(ctx, d.Home.Repo, change.Only(f), []gitops.Change{c})
	return has
}

// fileAt returns a file of a commit. One that cannot be read counts as missing, which only makes a change an edit.
func (d *desk) fileAt(commit gitops.Hash, path string) (f gitops.File) {
	if files, err := d.Home.Repo.Snapshot(commit); err == nil && commit != "" {
		f, _ = files.File(path)
	}
	return f
}

// isSame does not mind line endings, which git may convert.
func isSame(a, b gitops.File) bool {
	return a.Exists() == b.Exists() && (a.Hash == b.Hash || texts.Plain(a.Data) == texts.Plain(b.Data))
}

// inStyleOf gives a file of git's the line endings of one on disk.
func inStyleOf(onDisk, f gitops.File) gitops.File {
	if !onDisk.Exists() || !f.Exists() || !texts.IsText(f.Data) || !f.Mode.IsRegular() {
		return f
	}
	return gitops.NewFile(texts.Restyle(onDisk.Data, texts.Plain(f.Data)), f.Mode)
}

func hasConflict(f gitops.File) bool {
	return bytes.Contains(f.Data, []byte("<<<<<<< ")) && bytes.Contains(f.Data, []byte("\n>>>>>>> "))
}
