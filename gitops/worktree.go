package gitops

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// An Obstacle is an error that names the owner's unfinished work, which a fast-forward would disturb, and says
// how to clear it.
type Obstacle struct{ what, fix string }

func (o *Obstacle) Error() string { return o.what + "; " + o.fix }

// CheckClear returns an [*Obstacle] if making the changes on a branch would overwrite uncommitted work, or
// disturb a merge or a rebase.
func (r *Repo) CheckClear(ctx context.Context, b Branch, changes []Change) error {
	if b.Busy != "" {
		return &Obstacle{fmt.Sprintf("a git %s is in progress on %s", b.Busy, b.Name), "finish or abort it"}
	}
	if b.Worktree == "" {
		return nil
	}
	if _, err := os.Stat(b.Worktree); err != nil {
		return &Obstacle{
			fmt.Sprintf("%s is checked out in %s, which is gone", b.Name, b.Worktree), "run git worktree prune",
		}
	}
	states, err := newWorktree(git{dir: b.Worktree}, changes).inspect(ctx, changes)
	if err != nil {
		return err
	}
	for i, c := range changes {
		if err := states[i].checkClear(c); err != nil {
			return err
		}
	}
	return nil
}

func (s *pathState) checkClear(c Change) error {
	switch {
	case s.blocker != "":
		return &Obstacle{s.blocker + " is in the way of " + c.Path, "move it"}
	case !c.Old.Exists() && s.staged == "" && s.onDisk != "":
		return &Obstacle{c.Path + " already exists as an untracked or ignored file", "move it or commit it"}
	case s.staged != c.Old.Hash, s.onDisk != c.Old.Hash && (!s.sparse || s.onDisk != ""):
		return &Obstacle{c.Path + " has uncommitted edits", "commit or stash them"}
	}
	return nil
}

// A worktree is a git work tree in which some changes are about to be made.
type worktree struct {
	git
	removed map[string]bool // the paths that the changes remove, so they are not in the way
}

func newWorktree(g git, changes []Change) worktree {
	w := worktree{g, map[string]bool{}}
	for _, c := range changes {
		w.removed[c.Path] = !c.New.Exists()
	}
	return w
}

// pathState is what a work tree holds at one path.
type pathState struct {
	staged, onDisk Hash
	data           []byte // as it is on disk
	sparse         bool   // sparse checkout leaves it off the disk
	blocker        string // what is in the way: a folder at the path, a file above it, or a staged file below it
}

// inspect returns the state of each changed path. Unlike git status it compares content, not stat data and flags,
// so it also finds an edit to a file that is ignored or marked assume-unchanged.
func (w worktree) inspect(ctx context.Context, changes []Change) ([]pathState, error) {
	index, err := w.listIndex(ctx, changes)
	if err != nil {
		return nil, err
	}
	conflictAt := w.stagedConflicts(index)
	states := make([]pathState, len(changes))
	for i, c := range changes {
		states[i] = index[c.Path]
		if conflict := conflictAt(c.Path); conflict != "" && !c.Old.Exists() {
			states[i].blocker = "the staged file " + conflict
		}
		if err := w.readDisk(ctx, c, &states[i]); err != nil {
			return nil, err
		}
	}
	return states, nil
}

// stagedConflicts returns a function that finds a staged file above or below a path.
// Git would drop such a file from the index to add one at that path.
func (w worktree) stagedConflicts(index map[string]pathState) func(string) string {
	fileIn := map[string]string{} // for each folder, one staged file in it that the changes do not remove
	for name := range index {
		for dir := path.Dir(name); dir != "." && !w.removed[name] && fileIn[dir] == ""; dir = path.Dir(dir) {
			fileIn[dir] = name
		}
	}
	return func(name string) string {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if index[dir].staged != "" && !w.removed[dir] {
				return dir
			}
		}
		return fileIn[name]
	}
}

// listIndex reads the index entries of the changed paths. For an added path it reads the whole top-level folder,
// so that a staged file above or below the path is found.
func (w worktree) listIndex(ctx context.Context, changes []Change) (map[string]pathState, error) {
	args := []string{"ls-files", "--stage", "-t", "-z"}
	if len(changes) <= 200 { // more might not fit on a command line, so the whole index is listed
		paths := Paths(changes)
		for i, c := range changes {
			if !c.Old.Exists() {
				paths[i], _, _ = strings.Cut(c.Path, "/")
			}
		}
		args = append(args, literal(paths...)...)
	}
	out, err := w.run(ctx, args...)
	index := map[string]pathState{}
	for _, entry := range splitNull(out) { // TAG MODE HASH STAGE \t PATH
		meta, name, _ := strings.Cut(entry, "\t")
		if f := strings.Fields(meta); len(f) == 4 && f[3] == "0" {
			index[name] = pathState{staged: Hash(f[2]), sparse: f[0] == "S"}
		} else {
			index[name] = pathState{staged: "unmerged"}
		}
	}
	return index, err
}

func (w worktree) readDisk(ctx context.Context, c Change, s *pathState) error {
	for dir := path.Dir(c.Path); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(filepath.Join(w.dir, dir)); err == nil && !info.IsDir() {
			if !w.removed[dir] {
				s.blocker = "the file " + dir
			}
			return nil
		}
	}
	name := filepath.Join(w.dir, c.Path)
	info, err := os.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return nil
	case err != nil:
		return err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(name)
		s.onDisk = NewFile([]byte(target), 0).Hash
		return err
	case info.IsDir() && c.Old.isSubmodule() && (c.New.isSubmodule() || !c.New.Exists()):
		s.onDisk = c.Old.Hash // git does not touch a submodule's files
		return nil
	case info.IsDir() && w.isEmptied(c.Path):
		return nil
	case !info.Mode().IsRegular():
		s.blocker = "a folder or a device of the same name"
		return nil
	}
	if s.data, err = os.ReadFile(name); err != nil {
		return err
	}
	for _, f := range []File{c.Old, c.New} {
		if f.Exists() && bytes.Equal(s.data, f.Data) {
			s.onDisk = f.Hash
			return nil
		}
	}
	// The bytes may differ only because of a filter or core.autocrlf, so let git hash the file.
	hash, err := w.text(ctx, "hash-object", "--", c.Path)
	s.onDisk = Hash(hash)
	return err
}

// isEmptied reports whether the changes remove every file that a folder holds.
func (w worktree) isEmptied(dir string) bool {
	err := fs.WalkDir(os.DirFS(w.dir), dir, func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && !w.removed[name] {
			return fs.ErrExist
		}
		return err
	})
	return err == nil
}

// Uncommitted lists the edited, staged and untracked files in the work tree that has the branch checked out. If
// paths are given, it lists only files under those.
func (r *Repo) Uncommitted(ctx context.Context, b Branch, paths ...string) ([]string, error) {
	if b.Worktree == "" {
		return nil, nil
	}
	args := append([]string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"},
		literal(paths...)...)
	out, err := git{dir: b.Worktree}.run(ctx, args...)
	files := splitNull(out)
	for i, entry := range files {
		files[i] = entry[len("XY "):]
	}
	return files, err
}

// CommitFiles commits the given files as they are in the work tree, with [Assent] as author. Other staged changes
// stay staged.
func (r *Repo) CommitFiles(ctx context.Context, message string, paths []string) error {
	g := r.git()
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		g.env = append(g.env, "GIT_"+role+"_NAME="+Assent.Name, "GIT_"+role+"_EMAIL="+Assent.Email)
	}
	if len(paths) > 0 {
		if _, err := g.run(ctx, append([]string{"add", "--sparse"}, literal(paths...)...)...); err != nil {
			return err
		}
	}
	commit := []string{"commit", "--quiet", "--no-gpg-sign", "--allow-empty", "--only", "--message", message}
	_, err := g.run(ctx, append(commit, literal(paths...)...)...)
	return err
}

// AsCheckedOut returns a snapshot's file as git would write it to the work tree, after filters and conversion of
// line endings.
func (r *Repo) AsCheckedOut(ctx context.Context, files *Snapshot, name string) (File, error) {
	f, err := files.File(name)
	if err != nil || !f.Exists() || !f.Mode.IsRegular() {
		return f, err
	}
	data, err := r.git().run(ctx, "cat-file", "--filters", string(files.Commit)+":"+name)
	return NewFile(data, f.Mode), err
}

// CommitAsOwner commits the given files as they are in the work tree, with the owner's own `git commit`: under their
// name, with their settings, and through their hooks. Other staged changes stay staged.
func (r *Repo) CommitAsOwner(ctx context.Context, message string, paths []string, in io.Reader, out io.Writer) error {
	if _, err := r.git().run(ctx, append([]string{"add", "--sparse"}, literal(paths...)...)...); err != nil {
		return err
	}
	args := append([]string{"-C", r.dir, "commit", "--quiet", "--only", "--message", message}, literal(paths...)...)
	cmd := r.git().command(ctx)
	cmd.Args, cmd.SysProcAttr = append(cmd.Args[:1], args...), nil // none of the pinned settings
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in, out, out
	return cmd.Run()
}

// unstage resets the index entries of the given paths to HEAD.
func (g git) unstage(ctx context.Context, paths []string) error {
	args := []string{"reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul"}
	_, err := g.with(joinNull(literal(paths...)[1:])).run(ctx, args...)
	return err
}
