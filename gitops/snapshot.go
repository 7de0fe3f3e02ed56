package gitops

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// A Snapshot is the files of one commit, as an [fs.FS]. It never follows a
// symlink, so nothing outside the commit can be read through it.
type Snapshot struct {
	Commit Hash
	tree   Hash
	store  store
}

// Snapshot returns the files of a commit. For "" it returns an empty snapshot.
func (s store) Snapshot(commit Hash) (*Snapshot, error) {
	if commit == "" {
		return &Snapshot{store: s}, nil
	}
	c, err := s.Commit(commit)
	return &Snapshot{commit, c.Tree, s}, err
}

func (s *Snapshot) lookup(op, name string) (node, error) {
	if !fs.ValidPath(name) {
		return node{}, &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	n := node{s.store, ".", filemode.Dir, s.tree}
	if name == "." {
		return n, nil
	}
	for part := range strings.SplitSeq(name, "/") {
		var entries []object.TreeEntry
		if n.IsDir() {
			var err error
			if entries, err = s.store.tree(n.hash); err != nil {
				return node{}, &fs.PathError{Op: op, Path: name, Err: err}
			}
		}
		i := slices.IndexFunc(entries, func(e object.TreeEntry) bool { return e.Name == part })
		if i < 0 {
			return node{}, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
		}
		n = node{s.store, part, entries[i].Mode, hashOf(entries[i].Hash)}
	}
	return n, nil
}

// File returns the file at name, or the zero File if there is none.
func (s *Snapshot) File(name string) (File, error) {
	n, err := s.lookup("read", name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) || err == nil && n.IsDir() {
		return File{}, nil
	} else if err != nil {
		return File{}, err
	}
	return s.store.file(n.hash, n.mode)
}

// FileAt returns a file of a commit. One that cannot be read counts as missing.
func (s store) FileAt(commit Hash, name string) (f File) {
	if files, err := s.Snapshot(commit); err == nil {
		f, _ = files.File(name)
	}
	return f
}

// Hash returns the hash of a file or a folder without reading it, or "" if it does not exist.
func (s *Snapshot) Hash(name string) Hash {
	n, _ := s.lookup("stat", name)
	return n.hash
}

// Stat implements [fs.StatFS].
func (s *Snapshot) Stat(name string) (fs.FileInfo, error) {
	n, err := s.lookup("stat", name)
	if err != nil {
		return nil, err
	}
	return n, nil
}

// Lstat is the same as Stat, since a snapshot never follows a symlink.
func (s *Snapshot) Lstat(name string) (fs.FileInfo, error) { return s.Stat(name) }

// ReadLink implements [fs.ReadLinkFS].
func (s *Snapshot) ReadLink(name string) (string, error) {
	f, err := s.File(name)
	if err == nil && f.Mode&fs.ModeSymlink == 0 {
		err = &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	return string(f.Data), err
}

// Open implements [fs.FS].
func (s *Snapshot) Open(name string) (fs.File, error) {
	n, err := s.lookup("open", name)
	if err != nil {
		return nil, err
	}
	f := &openNode{node: n}
	if err := f.load(); err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return f, nil
}

// node is a tree entry, as an [fs.FileInfo].
type node struct {
	store store
	name  string
	mode  filemode.FileMode
	hash  Hash
}

func (n node) Name() string       { return n.name }
func (n node) IsDir() bool        { return n.mode == filemode.Dir }
func (n node) Mode() fs.FileMode  { return fsMode(n.mode) }
func (n node) ModTime() time.Time { return time.Time{} }
func (n node) Sys() any           { return nil }

func (n node) Size() int64 {
	if !n.Mode().IsRegular() {
		return 0
	}
	f, _ := n.store.file(n.hash, n.mode) // Size cannot return an error; Open reports it
	return int64(len(f.Data))
}

// An openNode is an open file or folder of a snapshot, as an [fs.ReadDirFile].
type openNode struct {
	node     node
	content  bytes.Reader
	children []fs.DirEntry
}

func (f *openNode) load() error {
	switch f.node.mode {
	case filemode.Symlink:
		return errors.New("this is a symlink, which assent does not follow")
	case filemode.Submodule:
		return errors.New("this is a submodule, which assent does not enter")
	case filemode.Dir:
		entries, err := f.node.store.tree(f.node.hash)
		for _, e := range entries {
			f.children = append(f.children, fs.FileInfoToDirEntry(node{f.node.store, e.Name, e.Mode, hashOf(e.Hash)}))
		}
		return err
	}
	o, err := f.node.store.object(f.node.hash, plumbing.BlobObject)
	if err != nil {
		return err
	}
	if len(o.data) > maxBlob {
		return errors.New("this file is over 16 MiB, which is more than assent reads")
	}
	f.content.Reset(o.data)
	return nil
}

func (f *openNode) Stat() (fs.FileInfo, error) { return f.node, nil }
func (f *openNode) Close() error               { return nil }

func (f *openNode) Read(p []byte) (int, error) {
	if f.node.IsDir() {
		return 0, &fs.PathError{Op: "read", Path: f.node.name, Err: errors.New("this is a folder")}
	}
	return f.content.Read(p)
}

func (f *openNode) ReadDir(n int) ([]fs.DirEntry, error) {
	switch {
	case !f.node.IsDir():
		return nil, &fs.PathError{Op: "readdir", Path: f.node.name, Err: errors.New("this is not a folder")}
	case n <= 0:
		n = len(f.children)
	case len(f.children) == 0:
		return nil, io.EOF
	}
	n = min(n, len(f.children))
	batch := f.children[:n:n]
	f.children = f.children[n:]
	return batch, nil
}
