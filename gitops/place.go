package gitops

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// A Place is a work tree that was found by reading .git, without starting git. It is for callers that run very
// often, such as hooks. Only the methods that take a context may start git.
type Place struct {
	Dir            string // the top of the work tree
	gitDir, common string
}

// Locate returns the work tree that an absolute path is in. The path need not exist.
func Locate(name string) (Place, bool) {
	for dir := name; ; dir = filepath.Dir(dir) {
		dotGit := filepath.Join(dir, ".git")
		if exists(filepath.Join(dotGit, "HEAD")) {
			return Place{dir, dotGit, dotGit}, true
		}
		if own := follow(dir, dotGit, "gitdir: "); own != "" {
			return Place{dir, own, cmp.Or(follow(own, filepath.Join(own, "commondir"), ""), own)}, true
		}
		if dir == filepath.Dir(dir) {
			return Place{}, false
		}
	}
}

// follow returns the folder that file names after prefix, resolved against dir, or "".
func follow(dir, file, prefix string) string {
	text, _ := os.ReadFile(file)
	target, ok := strings.CutPrefix(strings.TrimSpace(string(text)), prefix)
	if !ok || target == "" {
		return ""
	} else if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(dir, target)
}

// Inside converts an absolute path to one from the top of the work tree, or to "" if it is outside the work tree.
func (p Place) Inside(name string) string {
	rel, err := filepath.Rel(p.Dir, name)
	if err != nil || !filepath.IsLocal(rel) {
		return ""
	}
	return filepath.ToSlash(rel)
}

// Private is [Repo.Private], which all work trees share.
func (p Place) Private(name ...string) string {
	return filepath.Join(p.common, "assent", filepath.Join(name...))
}

// Own returns a private path for this work tree alone. Git deletes it when the work tree is removed.
func (p Place) Own(name ...string) string {
	return filepath.Join(p.gitDir, "assent", filepath.Join(name...))
}

// First returns the top of the repository's first work tree, to which any others are linked.
func (p Place) First() string {
	if p.gitDir == p.common || filepath.Base(p.common) != ".git" {
		return p.Dir
	}
	return filepath.Dir(p.common)
}

// Excludes returns the path of .git/info/exclude.
func (p Place) Excludes() string { return filepath.Join(p.common, "info", "exclude") }

// IsBusy reports whether a merge, a rebase or the like is half finished here.
func (p Place) IsBusy() bool {
	for _, u := range unfinished {
		if exists(filepath.Join(p.gitDir, u.marker)) {
			return true
		}
	}
	return false
}

// Rebasing returns the branch whose rebase has stopped here, or "".
func (p Place) Rebasing() string {
	for _, u := range unfinished {
		ref, _ := os.ReadFile(filepath.Join(p.gitDir, u.branch))
		if branch, ok := strings.CutPrefix(strings.TrimSpace(string(ref)), heads); ok && u.operation == "rebase" {
			return branch
		}
	}
	return ""
}

// Merged returns AUTO_MERGE: the tree, with conflict markers, that a stopped merge or rebase wrote to the work tree.
// It returns "" if nothing has stopped, or git kept no such tree.
func (p Place) Merged(ctx context.Context) Hash {
	if !p.IsBusy() {
		return ""
	}
	return p.Resolve(ctx, "AUTO_MERGE")
}

// FileIn returns the content of a file of a tree, with the given mode. One that cannot be read counts as missing.
func (p Place) FileIn(ctx context.Context, tree Hash, name string, mode fs.FileMode) File {
	data, err := git{dir: p.Dir}.run(ctx, "cat-file", "blob", string(tree)+":"+name)
	if err != nil {
		return File{}
	}
	return NewFile(data, mode)
}

// Unmerged lists the paths that have a conflict, some of them more than once.
func (p Place) Unmerged(ctx context.Context) ([]string, error) {
	out, err := git{dir: p.Dir}.run(ctx, "ls-files", "--unmerged", "-z")
	paths := splitNull(out)
	for i, entry := range paths {
		_, paths[i], _ = strings.Cut(entry, "\t")
	}
	return paths, err
}

// Stashes lists the stashes.
func (p Place) Stashes(ctx context.Context) []Hash {
	stashes, _ := git{dir: p.Dir}.hashes(ctx, "rev-list", "--walk-reflogs", "refs/stash", "--") // there may be none
	return stashes
}

// Stage copies these files from the work tree to the index, as `git add` does.
func (p Place) Stage(ctx context.Context, paths []string) error {
	_, err := git{dir: p.Dir}.with(joinNull(paths)).run(ctx, "update-index", "--add", "--remove", "-z", "--stdin")
	return err
}

// Resolve returns the hash of a ref such as refs/heads/main or HEAD, or "". It starts git only for a reftable.
func (p Place) Resolve(ctx context.Context, ref string) Hash {
	dir := p.gitDir
	if strings.HasPrefix(ref, "refs/") {
		dir = p.common
	}
	text, _ := os.ReadFile(filepath.Join(dir, ref))
	value := strings.TrimSpace(string(text))
	if branch, ok := strings.CutPrefix(value, "ref: "); ok && ref == "HEAD" && !strings.HasSuffix(branch, "/.invalid") {
		return p.Resolve(ctx, branch)
	} else if !ok && value != "" {
		return Hash(value)
	}
	if !exists(filepath.Join(p.common, "reftable")) {
		packed, _ := os.ReadFile(filepath.Join(p.common, "packed-refs"))
		if before, _, ok := strings.Cut(string(packed), " "+ref+"\n"); ok {
			return Hash(before[strings.LastIndex(before, "\n")+1:])
		}
		return ""
	}
	value, _ = git{dir: p.Dir}.text(ctx, "rev-parse", "--quiet", "--verify", ref)
	return Hash(value)
}

// Read returns a file of the work tree as it is on disk. A folder counts as no file.
func (p Place) Read(name string) (File, error) {
	name = filepath.Join(p.Dir, name)
	info, err := os.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return File{}, nil
	case err != nil:
		return File{}, err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(name)
		return NewFile([]byte(target), info.Mode()), err
	case !info.Mode().IsRegular():
		return File{}, nil
	}
	data, err := os.ReadFile(name)
	return NewFile(data, info.Mode()), err
}

// Replace applies a change to the work tree atomically, if the file still has the change's old content, and
// reports whether it did. The caller must not run two at once.
func (p Place) Replace(c Change) (bool, error) {
	if now, err := p.Read(c.Path); err != nil || !now.Equal(c.Old) {
		return false, err
	}
	root, err := os.OpenRoot(p.Dir) // so that no symbolic link leads out of the work tree
	if err != nil {
		return false, err
	}
	defer root.Close()
	if !c.New.Exists() {
		return true, root.Remove(c.Path)
	}
	mode, draft := c.New.Mode.Perm(), filepath.Join(filepath.Dir(c.Path), DraftName)
	if info, err := root.Lstat(c.Path); err == nil && c.Old.Mode == c.New.Mode {
		mode = info.Mode().Perm()
	}
	_ = root.Remove(draft) // in case a crash left one
	if err = root.MkdirAll(filepath.Dir(c.Path), 0o777); err == nil && c.New.Mode&fs.ModeSymlink != 0 {
		err = root.Symlink(string(c.New.Data), draft)
	} else if err == nil {
		var f *os.File
		if f, err = root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); err == nil {
			err = fill(f, c.New.Data)
		}
	}
	if err != nil {
		return false, err
	}
	return true, root.Rename(draft, c.Path)
}

// DraftName names the temporary file that [Place.Replace] writes, in the folder of the file that it replaces.
const DraftName = ".assent-draft"
