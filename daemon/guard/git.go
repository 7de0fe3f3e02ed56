package guard

import (
	"bytes"
	"context"
	"slices"

	"assent/daemon/gate/change"
	"assent/daemon/guard/places"
	"assent/daemon/guard/shell"
	"assent/gitops"
	"assent/texts"
)

// A pull, a checkout or a stash also changes steering files, but is not an edit. To tell the two apart,
// this file computes what git alone would have made of each file, and compares that with the file on disk.

// A gitStep is what git has done in a place, from an earlier position to the one that a settlement has found.
type gitStep struct {
	*repository
	before, now gitops.Position
	line        shell.Command // all that the commands in between show
}

// stepFrom returns the step from an earlier position, or nil if the place is no work tree that git can read.
func (s *settlement) stepFrom(ctx context.Context, evidence places.Evidence) *gitStep {
	repo := s.repository(ctx)
	if repo == nil {
		return nil
	}
	step := &gitStep{repo, evidence.Git, s.scan.Git, shell.Command{MayWrite: evidence.MayWrite}}
	for _, c := range slices.Concat(s.running, s.ended) {
		step.line.Git = append(step.line.Git, c.Line.Git...)
		step.line.MayWrite = step.line.MayWrite || c.Line.MayWrite
	}
	return step
}

// withoutGitsPart returns c from the version that git alone would have left, which is its new one if git made all of
// it. It also returns why the rest cannot be put back, if it cannot.
func (s *settlement) withoutGitsPart(
	ctx context.Context, c gitops.Change, evidence places.Evidence,
) (_ gitops.Change, why string, err error) {
	step := s.stepFrom(ctx, evidence)
	if step == nil || len(step.line.Git) == 0 && step.before == step.now {
		return c, "", nil
	}
	isUnmerged := slices.Contains(step.unmerged(), c.Path)
	if step.isDiscarded(ctx, c) && !s.isOnlyApproved(c, step.FileAt(step.before.Head, c.Path)) {
		kept, err := s.keep(gitops.Change{Path: c.Path, New: c.Old})
		if s.discarded = append(s.discarded, kept...); err != nil {
			return c, "", err
		}
	}
	outcomes := step.outcomes(ctx, c)
	switch {
	case isUnmerged && hasConflict(c.New) && !hasConflict(c.Old), // git has just written the conflict
		slices.ContainsFunc(outcomes, func(f gitops.File) bool { return isSame(f, c.New) }),
		!step.line.MayWrite && (step.line.OnlyMovesGit() || isUnmerged || hasConflict(c.Old)):
		c.Old = c.New
	case isUnmerged || hasConflict(c.Old): // putting it back would break the merge
		why = "while an agent's command resolved a conflict in it"
	default:
		c.Old = inStyleOf(c.Old, outcomes[0])
	}
	return c, why, nil
}

// hasMoved reports whether HEAD has moved, or a merge, rebase or cherry-pick has started or ended.
func (s *gitStep) hasMoved() bool {
	return s.now.Head != s.before.Head || s.now.Merged != s.before.Merged || s.now.IsBusy != s.before.IsBusy
}

// uncommittedIn returns the uncommitted change that the file of c had before.
func (s *gitStep) uncommittedIn(c gitops.Change) gitops.Change {
	return gitops.Change{Path: c.Path, Old: s.FileAt(s.before.Head, c.Path), New: c.Old}
}

// isDiscarded reports whether c lost uncommitted lines that are in no commit or stash.
func (s *gitStep) isDiscarded(ctx context.Context, c gitops.Change) bool {
	isReset := isSame(c.New, s.FileAt(s.now.Head, c.Path))
	return (isReset || hasConflict(c.Old)) && !s.isInGit(ctx, c)
}

// isInGit reports whether a commit, a stash or the merge result has the old content of c's file.
func (s *gitStep) isInGit(ctx context.Context, c gitops.Change) bool {
	own := s.uncommittedIn(c)
	has := func(f gitops.File) bool { return isSame(f, c.Old) || s.contains(ctx, inStyleOf(c.Old, f), own) }
	isInCommit := func(commit gitops.Hash) bool { return has(s.FileAt(commit, c.Path)) }
	switch {
	case !c.Old.Exists(), isSame(own.Old, own.New), s.now.Stash != "" && has(s.stashed(s.now.Stash, c.Path).New):
		return true
	case s.before.Merged != "" && isSame(c.Old, s.tree.FileIn(ctx, s.before.Merged, c.Path, c.Old.Mode)):
		return true
	}
	return isInCommit(s.now.Head) || slices.ContainsFunc(s.tree.CommittedSince(ctx, s.before), isInCommit)
}

// outcomes returns the contents that git alone could have given the file of c, the most likely first.
func (s *gitStep) outcomes(ctx context.Context, c gitops.Change) []gitops.File {
	head, written := s.FileAt(s.now.Head, c.Path), s.written(ctx, c)
	carried := c.Old
	if s.hasMoved() || !isSame(written, head) {
		carried = written
		if own := s.uncommittedIn(c); !s.isInGit(ctx, c) {
			carried = s.carry(ctx, own, written, c.Old)
		}
	}
	popped := s.carry(ctx, s.stashed(s.before.Stash, c.Path), carried, c.Old)
	switch {
	case s.now.Stash == s.before.Stash:
		return []gitops.File{carried, head, popped}
	case isSame(c.Old, s.stashed(s.now.Stash, c.Path).New):
		return []gitops.File{head, popped}
	}
	return []gitops.File{popped, head}
}

// written returns the file of c as git checked it out or merged it, without any uncommitted lines.
func (s *gitStep) written(ctx context.Context, c gitops.Change) gitops.File {
	if s.now.Merged != "" && s.now.Merged != s.before.Merged {
		return s.tree.FileIn(ctx, s.now.Merged, c.Path, c.Old.Mode)
	}
	if s.line.RunsGit("merge", "cherry-pick", "revert") && s.line.OnlyMovesGit() { // the result may not be committed
		staged, _ := s.Staged(ctx, s.now.Head, "")
		if at := slices.Index(gitops.Paths(staged), c.Path); at >= 0 {
			return staged[at].New
		}
	}
	return s.FileAt(s.now.Head, c.Path)
}

// carry applies c to onto, another version of the same file, by a three-way merge. On a conflict it returns otherwise.
func (r *repository) carry(ctx context.Context, c gitops.Change, onto, otherwise gitops.File) gitops.File {
	if isSame(c.Old, c.New) || isSame(onto, c.New) {
		return onto
	}
	if rebased, _, _ := change.Rebase(ctx, r.Repo, []gitops.Change{c}, change.Only(onto)); len(rebased) > 0 {
		return rebased[0].New
	}
	return otherwise
}

func (r *repository) contains(ctx context.Context, f gitops.File, c gitops.Change) bool {
	has, _ := change.Contains(ctx, r.Repo, change.Only(f), []gitops.Change{c})
	return has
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
