package gitops

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// A File is one version of a file. The zero File means that the file does not exist.
type File struct {
	Hash Hash        `json:"hash,omitempty"`
	Mode fs.FileMode `json:"mode,omitempty"` // 0644, 0755, a symlink, or irregular for a submodule
	Data []byte      `json:"data,omitempty"` // shared with the cache, so do not modify it
}

// NewFile returns a File with data's hash, and stores nothing. A mode of 0 means an ordinary file.
func NewFile(data []byte, mode fs.FileMode) File {
	return File{hashOf(plumbing.ComputeHash(plumbing.BlobObject, data)), fsMode(gitMode(mode)), data}
}

// Exists reports whether f is a file, and not the zero File.
func (f File) Exists() bool { return f.Hash != "" }

func (f File) isSubmodule() bool { return f.Mode&fs.ModeIrregular != 0 }

// Equal reports whether two files have the same content and mode.
func (f File) Equal(other File) bool { return f.Hash == other.Hash && f.Mode == other.Mode }

// ID returns the file's git mode and blob hash, as in "100644:3b18e5...", or "none" if the file does not exist.
func (f File) ID() string {
	if !f.Exists() {
		return "none"
	}
	return fmt.Sprintf("%o:%s", uint32(gitMode(f.Mode)), f.Hash)
}

// FileByID reads the file that a result of [File.ID] identifies.
func (r *Repo) FileByID(id string) (File, error) {
	var mode filemode.FileMode
	var hash Hash
	if _, err := fmt.Sscanf(id, "%o:%s", &mode, &hash); id != "none" && (err != nil || !hash.isFull()) {
		return File{}, fmt.Errorf("%.50q is %w", id, ErrMissing)
	}
	return r.file(hash, mode)
}

// A Change is the old and the new version of the file at one path.
type Change struct {
	Path string `json:"path"`
	Old  File   `json:"old"`
	New  File   `json:"new"`
}

// Paths lists the paths of changes.
func Paths(changes []Change) []string {
	paths := make([]string, len(changes))
	for i, c := range changes {
		paths[i] = c.Path
	}
	return paths
}

// SortChanges sorts changes by path.
func SortChanges(changes []Change) {
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
}

func fsMode(m filemode.FileMode) fs.FileMode {
	switch m {
	case filemode.Dir:
		return fs.ModeDir | 0o755
	case filemode.Executable:
		return 0o755
	case filemode.Symlink:
		return fs.ModeSymlink | 0o777
	case filemode.Submodule:
		return fs.ModeIrregular
	}
	return 0o644
}

func gitMode(m fs.FileMode) filemode.FileMode {
	switch {
	case m&fs.ModeSymlink != 0:
		return filemode.Symlink
	case m&fs.ModeIrregular != 0:
		return filemode.Submodule
	case m&0o100 != 0:
		return filemode.Executable
	}
	return filemode.Regular
}

func (s store) file(h Hash, mode filemode.FileMode) (File, error) {
	switch {
	case strings.Trim(string(h), "0") == "":
		return File{}, nil
	case mode == filemode.Submodule:
		return File{h, fsMode(mode), []byte("Subproject commit " + h + "\n")}, nil
	}
	o, err := s.object(h, plumbing.BlobObject)
	if err != nil {
		return File{}, err
	}
	return File{h, fsMode(mode), o.data}, nil
}

// Changes returns the files that differ between two commits, sorted by path. It skips equal subtrees, so its cost
// depends on the size of the change and not of the repository.
func (s store) Changes(from, to Hash) ([]Change, error) {
	before, err := s.Snapshot(from)
	if err != nil {
		return nil, err
	}
	after, err := s.Snapshot(to)
	if err != nil {
		return nil, err
	}
	changes, err := s.diffTrees("", [2]Hash{before.tree, after.tree})
	SortChanges(changes)
	return changes, err
}

func (s store) diffTrees(dir string, trees [2]Hash) ([]Change, error) {
	var sides [2][]object.TreeEntry
	for i, tree := range trees {
		var err error
		if sides[i], err = s.tree(tree); err != nil {
			return nil, err
		}
	}
	pairs := changedEntries(sides[0], sides[1])

	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(pairs)) {
		var files [2]File
		var subtrees [2]Hash
		for i, e := range pairs[name] {
			var err error
			if e.Mode == filemode.Dir {
				subtrees[i] = hashOf(e.Hash)
			} else if files[i], err = s.file(hashOf(e.Hash), e.Mode); err != nil {
				return nil, err
			}
		}
		// Do not use path.Join, which would clean away a ".." that the gate has to see in order to refuse it.
		if !files[0].Equal(files[1]) {
			changes = append(changes, Change{dir + name, files[0], files[1]})
		}
		if subtrees[0] != subtrees[1] {
			below, err := s.diffTrees(dir+name+"/", subtrees)
			if err != nil {
				return nil, err
			}
			changes = append(changes, below...)
		}
	}
	return changes, nil
}

// changedEntries returns the entries that differ between two trees, as an old and a new entry for each name.
func changedEntries(before, after []object.TreeEntry) map[string][2]object.TreeEntry {
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	pairs := map[string][2]object.TreeEntry{}
	for _, e := range before {
		pairs[e.Name] = [2]object.TreeEntry{e}
	}
	for _, e := range after {
		if old := pairs[e.Name][0]; old == e {
			delete(pairs, e.Name)
		} else {
			pairs[e.Name] = [2]object.TreeEntry{old, e}
		}
	}
	return pairs
}
