package guard

import (
	"context"
	"slices"
	"time"

	"assent/gitops"
	"assent/gitops/private"
)

// commitMarkPath returns the private file that names the agent whose command made a commit. An edit that
// the command has also committed cannot be restored, so the guard marks the commit and tells the owner.
func commitMarkPath(p gitops.Place, commit gitops.Hash) string {
	return p.Private("guard", "commits", string(commit))
}

// newCommits returns the commits that the command made, newest first.
func (s *gitState) newCommits() (fresh []gitops.Commit) {
	for at := s.head; at != "" && at != s.before.Head; {
		c, err := s.Home.Repo.Commit(at)
		if err != nil || c.Time.Before(s.before.Time.Truncate(time.Second)) { // `assent status` still lists it
			break
		}
		at = c.Parent()
		if c.Committer != gitops.Assent {
			fresh = append(fresh, c)
		}
	}
	return fresh
}

// noteCommits marks each commit in which the command edited steering files, for `assent status`.
// It returns a message about those commits.
func (s *gitState) noteCommits(ctx context.Context, call *hookCall, changes []gitops.Change) (said string) {
	for _, c := range s.fresh {
		if edited := s.editedIn(ctx, c, changes); len(edited) > 0 {
			_ = private.Replace(commitMarkPath(s.Place, c.Hash), []byte(call.agent.Title()), false)
			said = join(said, s.messagesFor(call).committed(c.Hash, gitops.Paths(edited)))
		}
	}
	return said
}

// editedIn returns the edits of steering files in the new commit c, leaving out what git only merged or replayed.
func (s *gitState) editedIn(ctx context.Context, c gitops.Commit, changes []gitops.Change) []gitops.Change {
	concludesMerge := s.before.IsBusy && c.Parent() == s.before.Head && !slices.Contains(s.command.words, "--skip")
	isByScript := len(s.command.git) == 0
	switch {
	case concludesMerge && s.command.mayWrite: // git alone would commit the files unchanged
		return slices.DeleteFunc(slices.Clone(changes), func(one gitops.Change) bool {
			f := s.fileAt(c.Hash, one.Path)
			return isSame(f, one.Old) || isSame(f, s.fileAt(c.Parent(), one.Path))
		})
	case len(c.Parents) == 1 && (s.command.runsGit("commit") || isByScript):
		edited, _ := s.steeringChanges(ctx, c)
		return edited
	}
	return nil
}

// steeringChanges returns a commit's changes to steering files, relative to its first parent.
func (t *lockedTree) steeringChanges(ctx context.Context, c gitops.Commit) (changes []gitops.Change, err error) {
	paths, err := t.Home.Repo.ChangedPaths(ctx, c.Parent(), c.Hash)
	for _, path := range paths {
		if t.rules.Steers(path) {
			changed := gitops.Change{Path: path, Old: t.fileAt(c.Parent(), path), New: t.fileAt(c.Hash, path)}
			changes = append(changes, changed)
		}
	}
	return changes, err
}
