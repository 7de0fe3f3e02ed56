// Package gitops reads and writes a git repository: snapshots, commits, diffs and refs.
//
// The owner uses git in the same repository at the same time. So the git program reads objects, moves refs and
// updates the work tree, with its own locks and filters, and go-git only encodes and decodes in memory. To save
// starting a process, this package does three things itself that need no lock: it stores loose objects, lists
// branches, and reads the repository's config.
//
// Reading needs no lock. Writing goes through a [Lock], which writes a note of intent before each step, so that
// the next holder can recover from a crash.
// Nothing here touches a work tree or an index except [Lock.FastForward], its
// recovery, [Repo.CommitFiles], [Repo.CommitAsOwner], [WorkTree.Stage], [WorkTree.Unstage] and [Folder.Replace].
package gitops

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ErrNotRepository reports a folder that is in no git work tree.
var ErrNotRepository = errors.New("not a git repository")

// A Repo is a git repository with a work tree. It is safe for concurrent use.
type Repo struct {
	store
	dir     string // the top of the work tree
	common  string // the .git folder that all work trees share
	cat     catFile
	cache   cache
	writing chan struct{} // holds a value while a goroutine of this process has the lock file, or waits for it
}

// Open opens the repository that dir is in.
func Open(ctx context.Context, dir string) (*Repo, error) {
	if r := openOrdinary(ctx, dir); r != nil {
		return r, nil
	}
	out, err := git{dir: dir}.text(ctx,
		"rev-parse", "--show-object-format", "--path-format=absolute", "--git-common-dir", "--show-toplevel")
	switch {
	case failedWith(err, "not a git repository", "cannot change to"):
		return nil, fmt.Errorf("%s: %w", dir, ErrNotRepository)
	case failedWith(err, "must be run in a work tree"):
		return nil, fmt.Errorf("%s is a bare repository or a .git folder, and assent needs a work tree", dir)
	case err != nil:
		return nil, err
	}
	fields := strings.Split(out, "\n")
	if len(fields) != 3 {
		return nil, errors.New("this git is too old; assent needs git 2.36 or later")
	}
	if fields[0] != "sha1" {
		return nil, fmt.Errorf("%s uses %s object names, which assent does not support; "+
			"use a SHA-1 repository", dir, fields[0])
	}
	return newRepo(filepath.Clean(fields[2]), filepath.Clean(fields[1])), nil
}

func newRepo(dir, common string) *Repo {
	r := &Repo{dir: dir, common: common, writing: make(chan struct{}, 1)}
	r.repo, r.cat.dir = r, dir
	return r
}

// openOrdinary saves a start of git, which is a good part of what a command costs. It knows only the usual case:
// dir is the top of a repository that assent has used before, and no setting moves the work tree or changes the
// format. For anything else it returns nil.
func openOrdinary(ctx context.Context, dir string) *Repo {
	top, err := filepath.Abs(dir)
	if err == nil {
		top, err = filepath.EvalSymlinks(top)
	}
	if err != nil || strings.Contains(dir, "..") { // after a symbolic link, Abs and git disagree on where .. leads
		return nil
	}
	r := newRepo(top, filepath.Join(top, ".git"))
	gitDir, err := os.Lstat(r.common)
	if err != nil || !gitDir.IsDir() || !exists(r.Private()) {
		return nil
	}
	settings, err := r.readConfigFile()
	if err != nil || settings.HasSection("extensions") {
		return nil
	}
	if core := settings.Section("core"); core.Option("bare") != "false" || core.HasOption("worktree") {
		return nil
	}
	// Git refuses a repository that is damaged or another user's, or looks for one further up. If its reader
	// finds the same HEAD as these files have, it did neither.
	head, err := r.Resolve("HEAD")
	if err != nil || head != (WorkTree{top, r.common, r.common}).Resolve(ctx, "HEAD") {
		_ = r.Close()
		return nil
	}
	return r
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Init creates a repository in dir, on the branch main.
func Init(ctx context.Context, dir string) error {
	_, err := git{}.run(ctx, "init", "--quiet", "--initial-branch=main", "--object-format=sha1", "--", dir)
	return err
}

// LeaveOutOfWorkTree has git keep a top-level folder of the repository out of the work tree, by a sparse checkout.
func (r *Repo) LeaveOutOfWorkTree(ctx context.Context, folder string) error {
	patterns := filepath.Join(r.common, "info", "sparse-checkout")
	if err := os.MkdirAll(filepath.Dir(patterns), 0o700); err != nil {
		return err
	} else if err := os.WriteFile(patterns, []byte("/*\n!/"+folder+"/\n"), 0o600); err != nil {
		return err
	} else if err := r.AddConfig(ctx, "core.sparseCheckoutCone", "false"); err != nil {
		return err
	}
	return r.AddConfig(ctx, "core.sparseCheckout", "true")
}

// Clone copies the repository at url into dir and checks out branch, or the default branch if that is "".
// The copy has no hard links to the original.
func Clone(ctx context.Context, url, dir, branch string) error {
	args := []string{"clone", "--quiet", "--no-local"}
	if branch != "" {
		args = append(args, "--branch", branch)
	}
	_, err := git{}.run(ctx, append(args, "--", url, dir)...)
	return err
}

// Version returns the output of `git version`, or an error if git is too old.
func Version(ctx context.Context) (string, error) {
	text, err := git{}.text(ctx, "version")
	var major, minor int
	_, scanErr := fmt.Sscanf(text, "git version %d.%d", &major, &minor)
	if scanErr == nil && major*1000+minor < 2036 {
		return "", fmt.Errorf("this is %s; install 2.36 or later", text)
	}
	return text, err
}

// Close stops the repository's reader process.
func (r *Repo) Close() error { return r.cat.close() }

// Dir returns the top of the work tree.
func (r *Repo) Dir() string { return r.dir }

// Private returns a path in .git/assent, where git tracks and copies nothing.
func (r *Repo) Private(name ...string) string {
	return filepath.Join(r.common, "assent", filepath.Join(name...))
}

func (r *Repo) git() git { return git{dir: r.dir} }

// GC lets git pack loose objects if it finds that there are enough of them.
// Nothing else would in a home whose owner never runs git.
func (r *Repo) GC(ctx context.Context) error {
	_, err := r.git().run(ctx, "gc", "--auto", "--quiet")
	return err
}
