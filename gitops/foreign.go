package gitops

import (
	"context"
	"strings"
)

// The functions in this file read other people's repositories. Such a repository must not be able to make git run
// a program or contact another server.

// CloneTip clones only the latest commit of a repository. It checks nothing out, since a filter such as LFS would
// fetch from any address that the repository names.
func CloneTip(ctx context.Context, url, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, remoteTimeout)
	defer cancel()
	_, err := git{}.run(ctx, "clone", "--quiet", "--depth=1", "--no-checkout", "--no-local", "--", url, dir)
	return err
}

// CheckedOut returns HEAD of the work tree that dir is in, and the blob hash of each committed file below dir. It
// returns nothing if git fails, as it does for a folder that is in no repository.
func CheckedOut(ctx context.Context, dir string) (Hash, map[string]Hash) {
	g := offlineGit(dir)
	commit, err := g.text(ctx, "rev-parse", "--verify", "HEAD")
	if err != nil {
		return "", nil
	}
	out, err := g.run(ctx, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return "", nil
	}
	files := map[string]Hash{}
	for _, entry := range splitNull(out) {
		about, name, _ := strings.Cut(entry, "\t")
		files[name] = Hash(about[strings.LastIndexByte(about, ' ')+1:])
	}
	return Hash(commit), files
}

// IgnoredIn returns the paths below dir that git ignores and does not track. It fails if dir is in no repository.
func IgnoredIn(ctx context.Context, dir string, paths []string) ([]string, error) {
	return offlineGit(dir).ignored(ctx, paths)
}

// offlineGit returns a git that contacts no server. A partial clone would otherwise fetch missing objects.
func offlineGit(dir string) git { return git{dir: dir, env: []string{"GIT_ALLOW_PROTOCOL=none"}} }

// IgnoredUnder returns the paths below dir that git would ignore if top were this repository's work tree. Top is
// dir or a folder above it.
func (r *Repo) IgnoredUnder(ctx context.Context, top, dir string, paths []string) ([]string, error) {
	g := git{dir: dir, env: []string{"GIT_DIR=" + r.common, "GIT_WORK_TREE=" + top}}
	return g.ignored(ctx, paths, "--no-index")
}
