// Package gitops is git and nothing else: snapshots, commits, diffs and refs.
//
// The owner's own git works in the same repository at the same time, so it is the
// git program that reads objects, moves refs and updates the work tree, under its
// own locks and through its own filters. go-git only encodes and decodes objects,
// in memory. Two things that need no lock are done here, to save a process on
// every operation: storing loose objects, and listing branches.
//
// Reading needs no lock. Writing goes through a [Lock], which writes a note of
// intent before each step, so that the next holder can tidy up after a crash.
// Nothing here touches a work tree or an index except [Lock.FastForward], its
// recovery, [Repo.CommitFiles], [Lock.Unstage] and [Place.Replace].
package gitops

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/user"
	"path/filepath"
	"strings"

	"assent/texts"
)

// ErrNotRepository reports a folder that is in no git work tree.
var ErrNotRepository = errors.New("not a git repository")

// A Repo is a git repository with a work tree. It is safe for concurrent use.
type Repo struct {
	store
	dir    string // the top of the work tree
	common string // the .git folder that all work trees share
	cat    catFile
	cache  cache
	turn   chan struct{} // queues this process's writers for the lock file
}

// Open opens the repository that dir is in.
func Open(ctx context.Context, dir string) (*Repo, error) {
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
	r := &Repo{common: filepath.Clean(fields[1]), dir: filepath.Clean(fields[2]), turn: make(chan struct{}, 1)}
	r.repo, r.cat.dir = r, r.dir
	return r, nil
}

// Init creates a repository in dir, on the branch main.
func Init(ctx context.Context, dir string) error {
	_, err := git{}.run(ctx, "init", "--quiet", "--initial-branch=main", "--object-format=sha1", "--", dir)
	return err
}

// Clone copies the repository at url into dir, and checks out a branch, or with
// "" its default one. The two share no file, even on one disk.
func Clone(ctx context.Context, url, dir, branch string) error {
	args := []string{"clone", "--quiet", "--no-local"}
	if branch != "" {
		args = append(args, "--branch", branch)
	}
	_, err := git{}.run(ctx, append(args, "--", url, dir)...)
	return err
}

// Version returns what git says of itself, or an error if it is too old.
func Version(ctx context.Context) (string, error) {
	text, err := git{}.text(ctx, "version")
	var major, minor int
	if _, unknown := fmt.Sscanf(text, "git version %d.%d", &major, &minor); unknown == nil && major*1000+minor < 2036 {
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

// LocalConfig returns the values of a key in this repository's own config,
// which a clone never inherits.
func (r *Repo) LocalConfig(ctx context.Context, key string) ([]string, error) {
	out, err := r.git().run(ctx, "config", "--local", "--null", "--get-all", key)
	if exitCode(err) == 1 {
		return nil, nil
	}
	return splitNull(out), err
}

// LocalSection returns the last value of each key in a section of that config.
func (r *Repo) LocalSection(ctx context.Context, section string) (map[string]string, error) {
	out, err := r.git().run(ctx, "config", "--local", "--null", "--get-regexp", "^"+section+`\.`)
	if exitCode(err) == 1 {
		return nil, nil
	}
	return configValues(out), err
}

func configValues(out []byte) map[string]string {
	values := map[string]string{}
	for _, pair := range splitNull(out) {
		key, value, _ := strings.Cut(pair, "\n")
		values[key] = texts.Collapse(value)
	}
	return values
}

// ConfigPath returns a value of git's whole config, with a leading ~ expanded, or "".
func (r *Repo) ConfigPath(ctx context.Context, key string) string {
	value, _ := r.git().text(ctx, "config", "--type=path", "--get", key) // it fails if there is none
	return value
}

// AddConfig adds a value to a key in this repository's own config.
func (r *Repo) AddConfig(ctx context.Context, key, value string) error {
	_, err := r.git().run(ctx, "config", "--local", "--add", key, value)
	return err
}

// Owner names the person at this repository as git would, or by their account
// where git has not been told.
func (r *Repo) Owner(ctx context.Context) Person {
	out, _ := r.git().run(ctx, "config", "--null", "--get-regexp", `^user\.(name|email)$`)
	values, account := configValues(out), "owner"
	if u, err := user.Current(); err == nil {
		account = u.Username
	}
	return Person{Name: cmp.Or(values["user.name"], account), Email: cmp.Or(values["user.email"], account+"@localhost")}
}

// Editor returns the shell command that git would open a file with.
func (r *Repo) Editor(ctx context.Context) (string, error) {
	out, err := r.git().run(ctx, "var", "GIT_EDITOR")
	if err != nil {
		return "", errors.New("git knows of no editor; set EDITOR, or git's core.editor")
	}
	return strings.TrimSpace(string(out)), nil
}

// Tidy lets git pack loose objects if it finds that there are enough of them.
// Nothing else would in a home whose owner never runs git.
func (r *Repo) Tidy(ctx context.Context) error {
	_, err := r.git().run(ctx, "gc", "--auto", "--quiet")
	return err
}
