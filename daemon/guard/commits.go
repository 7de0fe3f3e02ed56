package guard

import (
	"context"
	"slices"
	"time"

	"assent/gitops"
	"assent/gitops/private"
)

// An edit that a command has also committed cannot be put back. It is marked, and the owner is told.

func committerPath(p gitops.Place, commit gitops.Hash) string {
	return p.Private("guard", "commits", string(commit))
}

// freshCommits returns those that the command has made, the latest first.
func (s *shift) freshCommits() (fresh []gitops.Commit) {
	for at := s.head; at != "" && at != s.before.Head; {
		c, err := s.Home.Repo.Commit(at)
		if err != nil || c.Time.Before(s.before.Time.Truncate(time.Second)) { // status lists it either way
			break
		}
		if at = c.Parent(); c.Committer != gitops.Assent {
			fresh = append(fresh, c)
		}
	}
	return fresh
}

// noteCommits marks the commits in which a command has edited steering files, for `assent status`.
// It returns what to say of them.
func (s *shift) noteCommits(ctx context.Context, v *visit, changes []gitops.Change) (said string) {
	for _, c := range s.fresh {
		if edited := s.editedIn(ctx, c, changes); len(edited) > 0 {
			_ = private.Replace(committerPath(s.Place, c.Hash), []byte(v.agent.Title()), false)
			said = join(said, s.wordsFor(v).committed(c.Hash, gitops.Paths(edited)))
		}
	}
	return said
}

// editedIn returns the edits in a fresh commit. What git has only merged or replayed is none.
func (s *shift) editedIn(ctx context.Context, c gitops.Commit, changes []gitops.Change) []gitops.Change {
	endsAStop := s.before.IsBusy && c.Parent() == s.before.Head && !slices.Contains(s.command.words, "--skip")
	isByScript := len(s.command.git) == 0
	switch {
	case endsAStop && s.command.hasOthers: // git alone commits the files as they were
		return slices.DeleteFunc(slices.Clone(changes), func(one gitops.Change) bool {
			f := s.fileAt(c.Hash, one.Path)
			return isSame(f, one.Old) || isSame(f, s.fileAt(c.Parent(), one.Path))
		})
	case len(c.Parents) == 1 && (s.command.gives("commit") || isByScript):
		edited, _ := s.steeringChanges(ctx, c)
		return edited
	}
	return nil
}

// steeringChanges returns what a commit does to the steering files.
func (d *desk) steeringChanges(ctx context.Context, c gitops.Commit) (changes []gitops.Change, err error) {
	paths, err := d.Home.Repo.ChangedPaths(ctx, c.Parent(), c.Hash)
	for _, path := range paths {
		if d.rules.Steers(path) {
			changed := gitops.Change{Path: path, Old: d.fileAt(c.Parent(), path), New: d.fileAt(c.Hash, path)}
			changes = append(changes, changed)
		}
	}
	return changes, err
}
