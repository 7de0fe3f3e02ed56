package gitops

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
)

// A WorkTree is a work tree that was found by reading .git, without starting git. It is for callers that run very
// often, such as hooks. Only the methods that take a context may start git.
type WorkTree struct {
	Dir            string // the top of the work tree
	gitDir, common string
}

// Locate returns the work tree that an absolute path is in. The path need not exist.
func Locate(name string) (WorkTree, bool) {
	for dir := name; ; dir = filepath.Dir(dir) {
		if w, ok := WorkTreeAt(dir); ok || dir == filepath.Dir(dir) {
			return w, ok
		}
	}
}

// WorkTreeAt returns the work tree whose top is dir.
func WorkTreeAt(dir string) (WorkTree, bool) {
	dotGit := filepath.Join(dir, ".git")
	info, err := os.Stat(dotGit)
	switch {
	case err != nil:
	case info.IsDir() && exists(filepath.Join(dotGit, "HEAD")):
		return WorkTree{dir, dotGit, dotGit}, true
	case info.Mode().IsRegular():
		if own := follow(dir, dotGit, "gitdir: "); own != "" {
			return WorkTree{dir, own, cmp.Or(follow(own, filepath.Join(own, "commondir"), ""), own)}, true
		}
	}
	return WorkTree{}, false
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

// Private is [Repo.Private], which all work trees share.
func (w WorkTree) Private(name ...string) string {
	return filepath.Join(w.common, "assent", filepath.Join(name...))
}

// First returns the top of the repository's first work tree, to which any others are linked.
func (w WorkTree) First() string {
	if w.gitDir == w.common || filepath.Base(w.common) != ".git" {
		return w.Dir
	}
	return filepath.Dir(w.common)
}

// LocalSection is [Repo.LocalSection].
func (w WorkTree) LocalSection(ctx context.Context, section string) (map[string]string, error) {
	return newRepo(w.Dir, w.common).LocalSection(ctx, section)
}

// IsBusy reports whether a merge, a rebase or the like is half finished here.
func (w WorkTree) IsBusy() bool {
	for _, u := range unfinished {
		if exists(filepath.Join(w.gitDir, u.marker)) {
			return true
		}
	}
	return false
}

// Branch returns the branch that is checked out, or whose rebase has stopped here. It is "" on a detached HEAD.
func (w WorkTree) Branch(ctx context.Context) string {
	names := []string{"HEAD"}
	for _, u := range unfinished {
		if u.operation == "rebase" {
			names = append(names, u.branch)
		}
	}
	for _, name := range names {
		text, _ := os.ReadFile(filepath.Join(w.gitDir, name))
		switch _, branch, ok := strings.Cut(strings.TrimSpace(string(text)), heads); {
		case branch == ".invalid": // the refs are in a reftable
			branch, _ = git{dir: w.Dir}.text(ctx, "branch", "--show-current")
			return branch
		case ok:
			return branch
		}
	}
	return ""
}

// Resolve returns the hash of a ref such as refs/heads/main or HEAD, or "". It starts git only for a reftable.
func (w WorkTree) Resolve(ctx context.Context, ref string) Hash {
	dir := w.gitDir
	if strings.HasPrefix(ref, "refs/") {
		dir = w.common
	}
	text, _ := os.ReadFile(filepath.Join(dir, ref))
	value := strings.TrimSpace(string(text))
	if branch, ok := strings.CutPrefix(value, "ref: "); ok && ref == "HEAD" && !strings.HasSuffix(branch, "/.invalid") {
		return w.Resolve(ctx, branch)
	} else if !ok && value != "" {
		return Hash(value)
	}
	if !exists(filepath.Join(w.common, "reftable")) {
		packed, _ := os.ReadFile(filepath.Join(w.common, "packed-refs"))
		if before, _, ok := strings.Cut(string(packed), " "+ref+"\n"); ok {
			return Hash(before[strings.LastIndex(before, "\n")+1:])
		}
		return ""
	}
	value, _ = git{dir: w.Dir}.text(ctx, "rev-parse", "--quiet", "--verify", ref)
	return Hash(value)
}
