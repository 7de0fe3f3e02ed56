package gitops

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// errUnusual means that the files in .git have a form that is not read here, so git has to be asked.
var errUnusual = errors.New("only git can read this")

// readBranches lists branches from git's files, without the cost of
// starting git. It knows only the ordinary case: one work tree, and refs
// that are hashes in files. For anything else it fails, and git is asked.
func (r *Repo) readBranches(names []string) (map[string]Branch, error) {
	head, err := os.ReadFile(filepath.Join(r.common, "HEAD"))
	if err != nil || len(r.gitDirs()) > 1 || bytes.Contains(head, []byte("/.invalid")) { // the mark of a reftable
		return nil, errUnusual
	}
	branches := map[string]Branch{}
	add := func(ref, hash string) error {
		b := Branch{Name: strings.TrimPrefix(ref, heads), Tip: Hash(hash)}
		if strings.TrimSpace(string(head)) == "ref: "+ref {
			b.Worktree = r.dir
		}
		if _, known := branches[b.Name]; !known {
			branches[b.Name] = b
		}
		if !plumbing.IsHash(hash) || plumbing.ReferenceName(ref).Validate() != nil {
			return errUnusual
		}
		return nil
	}
	// Loose refs come first. They override packed ones, and git pack-refs writes
	// the pack before it removes them, so this order misses none.
	for _, name := range names {
		if err := r.readLooseRefs(Ref(name), add); err != nil {
			return nil, err
		}
	}
	packed, err := os.ReadFile(filepath.Join(r.common, "packed-refs"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range strings.Lines(string(packed)) {
		hash, ref, _ := strings.Cut(strings.TrimSpace(line), " ")
		branch, isBranch := strings.CutPrefix(ref, heads)
		isUnder := func(name string) bool { return strings.HasPrefix(branch+"/", name+"/") }
		if isBranch && slices.ContainsFunc(names, isUnder) {
			if err := add(ref, hash); err != nil {
				return nil, err
			}
		}
	}
	return branches, nil
}

func (r *Repo) readLooseRefs(root string, add func(ref, hash string) error) error {
	files := os.DirFS(r.common)
	return fs.WalkDir(files, root, func(ref string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && !strings.HasSuffix(ref, ".lock") {
			var hash []byte
			if hash, err = fs.ReadFile(files, ref); err == nil {
				err = add(ref, strings.TrimSpace(string(hash)))
			}
		}
		if errors.Is(err, fs.ErrNotExist) { // packed or deleted
			return nil
		}
		return err
	})
}
