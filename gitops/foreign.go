package gitops

import (
	"context"
	"strings"
)

// These read other people's repositories, which must not get to run a program or to name another server.

// CloneTip copies only the latest commit of a repository. It checks nothing out,
// since a filter such as LFS would fetch from wherever the repository says.
func CloneTip(ctx context.Context, url, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, remoteTimeout)
	defer cancel()
	_, err := git{}.run(ctx, "clone", "--quiet", "--depth=1", "--no-checkout", "--no-local", "--", url, dir)
	return err
}

// CheckedOut returns the commit that a folder's work tree stands at, and the hashes of its files below
// that folder. It returns nothing if git cannot tell, as for a folder that is in no repository.
func CheckedOut(ctx context.Context, dir string) (Hash, map[string]Hash) {
	g := git{dir: dir, env: []string{"GIT_ALLOW_PROTOCOL=none"}} // or a partial clone would fetch what it lacks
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

// IgnoredIn returns those of the paths below dir that git ignores there, and does not track.
// It fails for a folder that is in no repository.
func IgnoredIn(ctx context.Context, dir string, paths []string) ([]string, error) {
	return git{dir: dir, env: []string{"GIT_ALLOW_PROTOCOL=none"}}.ignored(ctx, paths)
}

// IgnoredUnder returns those of the paths below dir that git would ignore if top, a folder
// at or above dir, were this repository's work tree.
func (r *Repo) IgnoredUnder(ctx context.Context, top, dir string, paths []string) ([]string, error) {
	g := git{dir: dir, env: []string{"GIT_DIR=" + r.common, "GIT_WORK_TREE=" + top}}
	return g.ignored(ctx, paths, "--no-index")
}
