package guard

import (
	"context"
	"slices"
	"sync"

	"assent/daemon/gate/audit"
	"assent/gitops"
)

// A repository is the owner's own, in which a place is a work tree. The guard only reads it, except to take an agent's
// edit out of the index. What cannot be read counts as missing, which at worst causes a proposal.
type repository struct {
	*gitops.Repo
	tree     gitops.WorkTree
	steers   func(path string) bool
	unmerged func() []string
}

func openRepository(ctx context.Context, tree gitops.WorkTree, steers func(string) bool) (*repository, error) {
	repo, err := gitops.Open(ctx, tree.Dir)
	if err != nil {
		return nil, err
	}
	return &repository{repo, tree, steers, sync.OnceValue(func() []string {
		paths, _ := tree.Unmerged(ctx)
		return paths
	})}, nil
}

// repository returns the place's repository, or nil if it has none that git can read.
func (s *settlement) repository(ctx context.Context) *repository {
	if s.openRepo == nil && s.place.Tree != nil {
		s.openRepo, _ = openRepository(ctx, *s.place.Tree, s.place.Steers)
	}
	return s.openRepo
}

func (s *settlement) closeRepo() {
	if s.openRepo != nil {
		_ = s.openRepo.Close() // it was only read
	}
}

// steeringChanges returns a commit's changes to steering files, relative to its first parent.
func (r *repository) steeringChanges(ctx context.Context, c gitops.Commit) []gitops.Change {
	changes, _ := audit.SteeringChanges(ctx, r.Repo, c, r.steers)
	return changes
}

// stashed returns the change that a stash holds for one path, relative to the commit that the stash was made on.
func (r *repository) stashed(stash gitops.Hash, path string) gitops.Change {
	c, err := r.Commit(stash)
	if err != nil || stash == "" {
		return gitops.Change{Path: path}
	}
	held := gitops.Change{Path: path, Old: r.FileAt(c.Parent(), path), New: r.FileAt(stash, path)}
	if len(c.Parents) > 2 && !held.New.Exists() { // a stash's third parent holds the untracked files
		held.New = r.FileAt(c.Parents[2], path)
	}
	return held
}

// inStash returns the changes to steering files that a stash holds.
func (r *repository) inStash(ctx context.Context, stash gitops.Hash) (changes []gitops.Change) {
	c, _ := r.Commit(stash)
	paths, _ := r.ChangedPaths(ctx, c.Parent(), stash)
	if len(c.Parents) > 2 {
		untracked, _ := r.ChangedPaths(ctx, "", c.Parents[2])
		paths = append(paths, untracked...)
	}
	for _, path := range paths {
		if r.steers(path) {
			changes = append(changes, r.stashed(stash, path))
		}
	}
	return changes
}

// stagedAmong compares the changes with the index. same lists the paths where the change itself is staged, and
// others the paths where different content is. A path with a merge conflict is in neither list.
func (r *repository) stagedAmong(ctx context.Context, changes []gitops.Change) (same, others []string) {
	staged, _ := r.Staged(ctx, r.tree.Resolve(ctx, "HEAD"), "")
	for _, s := range staged {
		switch at := slices.Index(gitops.Paths(changes), s.Path); {
		case at < 0, slices.Contains(r.unmerged(), s.Path):
		case isSame(s.New, changes[at].New), !s.New.Exists():
			same = append(same, s.Path)
		default:
			others = append(others, s.Path)
		}
	}
	return same, others
}
