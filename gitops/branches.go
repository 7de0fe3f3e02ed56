package gitops

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const heads = "refs/heads/"

// Ref returns the full name of a branch.
func Ref(branch string) string { return heads + branch }

// A Branch is a local branch and what the owner is doing with it.
type Branch struct {
	Name     string
	Tip      Hash
	Worktree string // where it is checked out, if anywhere
	Busy     string // what is half finished on it: "rebase", "merge", ...
}

// InUse reports whether moving the ref alone would disturb the owner's work.
func (b Branch) InUse() bool { return b.Worktree != "" || b.Busy != "" }

// Branches returns the branches that match the names, by full name. "proposal" matches proposal/1-x too.
func (r *Repo) Branches(ctx context.Context, names ...string) (branches map[string]Branch, err error) {
	if branches, err = r.readBranches(names); err != nil {
		if branches, err = r.askBranches(ctx, names); err != nil {
			return nil, err
		}
	}
	for ref, operation := range r.busyBranches() {
		if b, ok := branches[strings.TrimPrefix(ref, heads)]; ok {
			b.Busy = operation
			branches[b.Name] = b
		}
	}
	return branches, nil
}

func (r *Repo) askBranches(ctx context.Context, names []string) (map[string]Branch, error) {
	args := []string{"for-each-ref", "--format=%(objectname) %(refname) %(worktreepath)"}
	for _, name := range names {
		args = append(args, Ref(name))
	}
	out, err := r.git().run(ctx, args...)
	if err != nil {
		return nil, err
	}
	branches := map[string]Branch{}
	for line := range strings.Lines(string(out)) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		if len(fields) != 3 {
			return nil, fmt.Errorf("git for-each-ref printed %q, which is not a branch", line)
		}
		b := Branch{
			Name: strings.TrimPrefix(fields[1], heads), Tip: Hash(fields[0]), Worktree: filepath.FromSlash(fields[2]),
		}
		if b.Worktree == r.common { // as git names a work tree whose .git is kept elsewhere
			b.Worktree = r.dir
		}
		branches[b.Name] = b
	}
	return branches, nil
}

// unfinished lists the files in .git that mark an operation in progress, each with the file that names its branch.
var unfinished = []struct{ marker, branch, operation string }{
	{"rebase-merge", "rebase-merge/head-name", "rebase"},
	{"rebase-apply", "rebase-apply/head-name", "rebase"},
	{"rebase-apply/applying", "HEAD", "am"},
	{"MERGE_HEAD", "HEAD", "merge"},
	{"CHERRY_PICK_HEAD", "HEAD", "cherry-pick"},
	{"REVERT_HEAD", "HEAD", "revert"},
}

func (r *Repo) busyBranches() map[string]string {
	busy := map[string]string{}
	for _, dir := range r.gitDirs() {
		for _, u := range unfinished {
			if !exists(filepath.Join(dir, u.marker)) {
				continue
			}
			if ref, err := os.ReadFile(filepath.Join(dir, u.branch)); err == nil {
				busy[strings.TrimPrefix(strings.TrimSpace(string(ref)), "ref: ")] = u.operation
			}
		}
	}
	return busy
}

// gitDirs returns the private git folder of each work tree.
func (r *Repo) gitDirs() []string {
	dirs := []string{r.common}
	linked, _ := os.ReadDir(filepath.Join(r.common, "worktrees")) // most repositories have none
	for _, e := range linked {
		dirs = append(dirs, filepath.Join(r.common, "worktrees", e.Name()))
	}
	return dirs
}

// gitDir returns the private git folder of one work tree.
func (r *Repo) gitDir(ctx context.Context, worktree string) (string, error) {
	if len(r.gitDirs()) == 1 {
		return r.common, nil
	}
	return git{dir: worktree}.text(ctx, "rev-parse", "--absolute-git-dir")
}

// CurrentBranch returns the branch that is checked out, or "" on a detached HEAD.
func (r *Repo) CurrentBranch(ctx context.Context) (string, error) {
	return r.git().text(ctx, "branch", "--show-current")
}

// DefaultBranch returns the local branch that origin/HEAD names, or else main or master, or "".
func (r *Repo) DefaultBranch(ctx context.Context) string {
	origins, _ := r.git().text(ctx, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD") // most have none
	for _, name := range []string{strings.TrimPrefix(origins, "refs/remotes/origin/"), "main", "master"} {
		if name != "" && r.tip(name) != "" {
			return name
		}
	}
	return ""
}

// RemoteBranch returns a remote's copy of a branch, origin's before any other,
// or "" if no remote has it.
func (r *Repo) RemoteBranch(ctx context.Context, branch string) (Hash, error) {
	if tip, err := r.Resolve("refs/remotes/origin/" + branch); err == nil {
		return tip, nil
	}
	out, err := r.git().text(ctx, "for-each-ref", "--count=1", "--format=%(objectname)", "refs/remotes/*/"+branch)
	return Hash(out), err
}

// Fingerprint returns a string that changes when HEAD, or a branch that matches one of the names, may have moved.
// It only looks at the times and sizes of a few files.
func (r *Repo) Fingerprint(names ...string) string {
	files := []string{filepath.Join(r.common, "packed-refs"), filepath.Join(r.common, "reftable", "tables.list")}
	for _, name := range names {
		files = append(files, filepath.Join(r.common, Ref(name)))
	}
	for _, dir := range r.gitDirs() {
		files = append(files, filepath.Join(dir, "HEAD"))
	}
	var sum []byte
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			sum = fmt.Append(sum, info.ModTime().UnixNano(), info.Size())
		}
		sum = append(sum, ';')
	}
	return string(sum)
}
