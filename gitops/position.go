package gitops

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Position is the part of git's state that decides what git has written to a work tree. Comparing two of them shows
// what git did in between.
type Position struct {
	Head   Hash `json:"head,omitempty"`
	Stash  Hash `json:"stash,omitempty"`
	IsBusy bool `json:"busy,omitempty"`
	// Merged is AUTO_MERGE: the tree, with conflict markers, that a stopped merge or rebase wrote to the work tree.
	Merged Hash  `json:"merged,omitempty"`
	Reflog int64 `json:"reflog,omitempty"` // the size of HEAD's reflog
}

// Position returns git's state in the work tree now.
func (w WorkTree) Position(ctx context.Context) Position {
	p := Position{Head: w.Resolve(ctx, "HEAD"), Stash: w.Resolve(ctx, "refs/stash"), IsBusy: w.IsBusy()}
	if p.IsBusy {
		p.Merged = w.Resolve(ctx, "AUTO_MERGE")
	}
	if info, err := os.Stat(w.reflog()); err == nil {
		p.Reflog = info.Size()
	}
	return p
}

func (w WorkTree) reflog() string { return filepath.Join(w.gitDir, "logs", "HEAD") }

// CommittedSince returns the commits that were made in the work tree after an earlier position, on any branch, oldest
// first. It leaves out those that git only fetched, merged or replayed. Without a reflog it cannot tell, and returns
// HEAD if that has moved.
func (w WorkTree) CommittedSince(ctx context.Context, earlier Position) (commits []Hash) {
	file, err := os.Open(w.reflog())
	if err != nil {
		if head := w.Resolve(ctx, "HEAD"); head != earlier.Head && head != "" {
			return []Hash{head}
		}
		return nil
	}
	defer file.Close()
	entries, _ := io.ReadAll(io.NewSectionReader(file, earlier.Reflog, 1<<20))
	for entry := range strings.Lines(string(entries)) {
		about, action, _ := strings.Cut(entry, "\t")
		action, _, _ = strings.Cut(action, ":")
		isCommit := strings.HasPrefix(action, "commit") || action == "am" || strings.HasSuffix(action, "(continue)")
		if fields := strings.Fields(about); isCommit && len(fields) > 1 && Hash(fields[1]).isFull() {
			commits = append(commits, Hash(fields[1]))
		}
	}
	return commits
}

// FileIn returns the content of a file of a tree, with the given mode. One that cannot be read counts as missing.
func (w WorkTree) FileIn(ctx context.Context, tree Hash, name string, mode fs.FileMode) File {
	data, err := git{dir: w.Dir}.run(ctx, "cat-file", "blob", string(tree)+":"+name)
	if err != nil {
		return File{}
	}
	return NewFile(data, mode)
}

// Tracked lists the files in the index that isWanted accepts.
func (w WorkTree) Tracked(ctx context.Context, isWanted func(path string) bool) (paths []string, err error) {
	out, err := git{dir: w.Dir}.run(ctx, "ls-files", "-z")
	for path := range strings.SplitSeq(string(out), "\x00") {
		if path != "" && isWanted(path) {
			paths = append(paths, path)
		}
	}
	return slices.Compact(paths), err
}

// ChangedPaths is [Repo.ChangedPaths].
func (w WorkTree) ChangedPaths(ctx context.Context, from, to Hash) ([]string, error) {
	return newRepo(w.Dir, w.common).ChangedPaths(ctx, from, to)
}

// Uncommitted lists the edited, staged and untracked files. It looks at the whole tree, except for what git ignores.
func (w WorkTree) Uncommitted(ctx context.Context) ([]string, error) {
	return newRepo(w.Dir, w.common).Uncommitted(ctx, Branch{Worktree: w.Dir})
}

// Ignored is [Repo.Ignored].
func (w WorkTree) Ignored(ctx context.Context, paths []string) ([]string, error) {
	return newRepo(w.Dir, w.common).Ignored(ctx, paths)
}

// Unmerged lists the paths that have a conflict, some of them more than once.
func (w WorkTree) Unmerged(ctx context.Context) ([]string, error) {
	out, err := git{dir: w.Dir}.run(ctx, "ls-files", "--unmerged", "-z")
	paths := splitNull(out)
	for i, entry := range paths {
		_, paths[i], _ = strings.Cut(entry, "\t")
	}
	return paths, err
}

// Stashes lists the stashes.
func (w WorkTree) Stashes(ctx context.Context) []Hash {
	stashes, _ := git{dir: w.Dir}.hashes(ctx, "rev-list", "--walk-reflogs", "refs/stash", "--") // there may be none
	return stashes
}

// Stage copies these files from the work tree to the index, as `git add` does.
func (w WorkTree) Stage(ctx context.Context, paths []string) error {
	_, err := git{dir: w.Dir}.with(joinNull(paths)).run(ctx, "update-index", "--add", "--remove", "-z", "--stdin")
	return err
}

// Unstage resets the index entries of these paths to HEAD, as `git reset` does.
func (w WorkTree) Unstage(ctx context.Context, paths []string) error {
	return git{dir: w.Dir}.unstage(ctx, paths)
}
