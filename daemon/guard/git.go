package guard

import (
	"bytes"
	"context"
	"slices"

	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/texts"
)

// A pull, a checkout or a stash also changes steering files, but is not an edit. To tell the two apart,
// this file computes what git alone would have made of each file, and compares that with the file on disk.

// A gitState holds HEAD, the stash and the merge in progress, both before a command and after it.
type gitState struct {
	*lockedTree
	command             *command
	before              *snapshot
	head, stash, merged gitops.Hash
	unmerged            []string
	fresh               []gitops.Commit // the commits that the command made, newest first
}

func (t *lockedTree) gitStateSince(ctx context.Context, before *snapshot, c *command) (s *gitState, err error) {
	s = &gitState{
		lockedTree: t, command: c, before: before,
		head: t.Resolve(ctx, "HEAD"), stash: t.Resolve(ctx, "refs/stash"), merged: t.Merged(ctx),
	}
	s.fresh = s.newCommits()
	s.unmerged, err = t.Unmerged(ctx)
	return s, err
}

// hasMoved reports whether the command moved HEAD, or started or ended a merge, rebase or cherry-pick.
func (s *gitState) hasMoved() bool {
	return s.head != s.before.Head || s.merged != s.before.Merged || s.IsBusy() != s.before.IsBusy
}

// sortedChanges groups a command's changes by their cause. A change that git alone made is in no group.
type sortedChanges struct {
	edits     []gitops.Change // the agent's edits. Old is what git alone would have left
	resolved  []string        // edited conflicts. They are not restored, since that would break the merge
	discarded []gitops.Change // New is the uncommitted content that git discarded
}

func (s *gitState) sort(ctx context.Context, changes []gitops.Change) (all sortedChanges) {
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
			if s.command.mayWrite && !isExpected {
				all.resolved = append(all.resolved, c.Path)
			}
		case isUnstashed:
			all.edits = append(all.edits, edit)
		case isExpected, s.command.gitOnlyMoves() && !s.command.mayWrite:
		default:
			all.edits = append(all.edits, gitops.Change{Path: c.Path, Old: inStyleOf(c.Old, outcomes[0]), New: c.New})
		}
	}
	return all
}

// uncommittedIn returns the uncommitted change that the file of c had before the command.
func (s *gitState) uncommittedIn(c gitops.Change) gitops.Change {
	return gitops.Change{Path: c.Path, Old: s.fileAt(s.before.Head, c.Path), New: c.Old}
}

// isDiscarded reports whether c lost uncommitted lines that are in no commit or stash.
func (s *gitState) isDiscarded(ctx context.Context, c gitops.Change) bool {
	isReset := isSame(c.New, s.fileAt(s.head, c.Path))
	return (isReset || hasConflict(c.Old)) && !s.isInGit(ctx, c)
}

// isInGit reports whether a commit, a stash or the merge result has the file's content from before the command.
func (s *gitState) isInGit(ctx context.Context, c gitops.Change) bool {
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

// outcomes returns the contents that git alone could have given the file of c, the most likely first.
func (s *gitState) outcomes(ctx context.Context, c gitops.Change) []gitops.File {
	head, written := s.fileAt(s.head, c.Path), s.written(ctx, c)
	carried := c.Old
	if s.hasMoved() || !isSame(written, head) {
		carried = written
		if !s.isInGit(ctx, c) {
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

// written returns the file of c as git checked it out or merged it, without any uncommitted lines.
func (s *gitState) written(ctx context.Context, c gitops.Change) gitops.File {
	if s.merged != "" && s.merged != s.before.Merged {
		return s.FileIn(ctx, s.merged, c.Path, c.Old.Mode)
	}
	if s.command.runsGit("merge") && s.command.gitOnlyMoves() { // a squash leaves its result only in the index
		staged, _ := s.Home.Repo.Staged(ctx, s.head, "")
		if at := slices.Index(gitops.Paths(staged), c.Path); at >= 0 {
			return staged[at].New
		}
	}
	return s.fileAt(s.head, c.Path)
}

// carry applies c to onto, another version of the same file, by a three-way merge. On a conflict it returns otherwise.
func (t *lockedTree) carry(ctx context.Context, c gitops.Change, onto, otherwise gitops.File) gitops.File {
	if isSame(c.Old, c.New) || isSame(onto, c.New) {
		return onto
	}
	if rebased, _, _ := change.Rebase(ctx, t.Home.Repo, []gitops.Change{c}, change.Only(onto)); len(rebased) > 0 {
		return rebased[0].New
	}
	return otherwise
}

func (t *lockedTree) contains(ctx context.Context, f gitops.File, c gitops.Change) bool {
	has, _ := change.Contains(ctx, t.Home.Repo, change.Only(f), []gitops.Change{c})
	return has
}

// fileAt returns a file from a commit. An unreadable file counts as missing, which at worst causes a proposal.
func (t *lockedTree) fileAt(commit gitops.Hash, path string) (f gitops.File) {
	if files, err := t.Home.Repo.Snapshot(commit); err == nil {
		f, _ = files.File(path)
	}
	return f
}

// isSame reports whether two files have the same content, ignoring line endings, which git may convert.
func isSame(a, b gitops.File) bool {
	return a.Exists() == b.Exists() && (a.Hash == b.Hash || texts.Plain(a.Data) == texts.Plain(b.Data))
}

// inStyleOf returns f with the line endings and the byte-order mark of onDisk.
func inStyleOf(onDisk, f gitops.File) gitops.File {
	if !onDisk.Exists() || !f.Exists() || !texts.IsText(f.Data) || !f.Mode.IsRegular() {
		return f
	}
	return gitops.NewFile(texts.Restyle(onDisk.Data, texts.Plain(f.Data)), f.Mode)
}

func hasConflict(f gitops.File) bool {
	return bytes.Contains(f.Data, []byte("<<<<<<< ")) && bytes.Contains(f.Data, []byte("\n>>>>>>> "))
}
