package gitops

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Remote is a repository to fetch from and push to.
type Remote struct {
	Name string
	URL  string // used if the repository has no remote of that name
	// Token is sent only to the server at Site, such as https://github.com.
	Site, Token string
}

// remoteTimeout limits a whole clone, fetch or push, in case the server stops answering.
const remoteTimeout = 5 * time.Minute

// runRemote runs `git OPTIONS -- REMOTE REFSPECS`. The token is passed only in the environment, to a credential
// helper that stores nothing.
func (r *Repo) runRemote(ctx context.Context, remote Remote, options, refspecs []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, remoteTimeout)
	defer cancel()
	g, nameOrURL := r.git(), remote.URL
	switch urls, err := r.LocalConfig(ctx, "remote."+remote.Name+".url"); {
	case err != nil:
		return "", err
	case len(urls) > 0:
		nameOrURL = remote.Name
	case remote.URL == "":
		return "", fmt.Errorf("there is no remote called %s; add it with `git remote add %[1]s URL`", remote.Name)
	}
	g.env = []string{
		"SSH_ASKPASS_REQUIRE=force", "SSH_ASKPASS=false", "GIT_HTTP_LOW_SPEED_LIMIT=1", "GIT_HTTP_LOW_SPEED_TIME=60",
	}
	if remote.Token != "" {
		helper := "credential." + remote.Site + ".helper="
		const script = `!f() { echo username=x-access-token; echo "password=$ASSENT_GIT_TOKEN"; }; f`
		g.config = []string{"-c", helper, "-c", helper + script}
		g.env = append(g.env, "ASSENT_GIT_TOKEN="+remote.Token)
	}
	return g.text(ctx, slices.Concat(options, []string{"--", nameOrURL}, refspecs)...)
}

var fetchOptions = []string{
	"fetch", "--quiet", "--prune", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap=",
}

// FetchCommit fetches a commit by its hash, unless the repository has it. It moves no ref.
func (r *Repo) FetchCommit(ctx context.Context, remote Remote, commit Hash) error {
	if !commit.isFull() {
		return fmt.Errorf("%.50q is %w", commit, ErrMissing)
	}
	_, err := r.Resolve(string(commit))
	if err != nil {
		_, err = r.runRemote(ctx, remote, fetchOptions, []string{string(commit)})
	}
	return err
}

// RemoteMain returns the name of the default branch of a remote, which is given by its name or its URL. It asks the
// remote only if this repository has no record of that, and returns "" if it gets no answer.
func (r *Repo) RemoteMain(ctx context.Context, remote string) string {
	tracking := "refs/remotes/" + remote + "/"
	known, _ := r.git().text(ctx, "rev-parse", "--symbolic-full-name", "--verify", "--quiet", tracking+"HEAD")
	if known != "" {
		return strings.TrimPrefix(known, tracking)
	}
	answer, _ := r.runRemote(ctx, Remote{URL: remote}, []string{"ls-remote", "--symref"}, []string{"HEAD"})
	var branch string
	_, _ = fmt.Sscanf(answer, "ref: refs/heads/%s", &branch) // an empty repository names none
	return branch
}

// Fetch fetches the remote's branches whose names start with one of the prefixes, and returns their tips by name.
func (r *Repo) Fetch(ctx context.Context, remote Remote, prefixes ...string) (map[string]Hash, error) {
	tracking := "refs/remotes/" + remote.Name + "/"
	var refspecs []string
	for _, prefix := range prefixes { // a pattern, unlike a name, is no error if it matches no branch
		refspecs = append(refspecs, "+"+Ref(prefix)+"*:"+tracking+prefix+"*")
	}
	if _, err := r.runRemote(ctx, remote, fetchOptions, refspecs); err != nil {
		return nil, err
	}
	out, err := r.git().text(ctx, "for-each-ref", "--format=%(objectname) %(refname)", tracking)
	tips := map[string]Hash{}
	for line := range strings.Lines(out) {
		tip, name, _ := strings.Cut(strings.TrimSpace(line), " "+tracking)
		tips[name] = Hash(tip)
	}
	return tips, err
}

// Push moves a branch on the remote, if it is still at m.Old there. It allows a forced update, so the caller must
// check that a move of the main branch is a fast-forward.
func (r *Repo) Push(ctx context.Context, remote Remote, m Move) error {
	lease := "--force-with-lease=" + Ref(m.Branch) + ":" + string(m.Old)
	options := []string{"push", "--quiet", "--no-follow-tags", "--no-signed", "--recurse-submodules=no", lease}
	_, err := r.runRemote(ctx, remote, options, []string{string(m.New) + ":" + Ref(m.Branch)})
	return err
}

// Includes reports whether commit is tip or an ancestor of tip. It is always true for an empty commit.
func (r *Repo) Includes(ctx context.Context, tip, commit Hash) (bool, error) {
	if commit == "" || commit == tip || tip == "" {
		return commit == "" || commit == tip, nil
	}
	if c, err := r.Commit(tip); err == nil && c.Parent() == commit {
		return true, nil
	}
	base, err := r.MergeBase(ctx, tip, commit)
	return base == commit, err
}
