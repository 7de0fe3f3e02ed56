package gitops

import (
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// A Batch builds commits in memory, where they can be read like any other.
// They reach the disk only with [Lock.Update].
type Batch struct{ store }

// NewBatch returns an empty batch.
func (r *Repo) NewBatch() *Batch { return &Batch{store{r, map[Hash]*rawObject{}}} }

// Private is [Repo.Private].
func (b *Batch) Private(name ...string) string { return b.repo.Private(name...) }

// NewCommit commits the new side of each change on top of parent, as [Assent].
func (b *Batch) NewCommit(parent Hash, changes []Change, message string, when time.Time) (Hash, error) {
	return b.NewCommitBy(Assent, parent, changes, message, when)
}

// NewCommitBy is [Batch.NewCommit] in a person's name.
func (b *Batch) NewCommitBy(by Person, parent Hash, changes []Change, message string, when time.Time) (Hash, error) {
	base, err := b.Snapshot(parent)
	if err != nil {
		return "", err
	}
	tree := base.tree
	if len(changes) > 0 || tree == "" {
		if tree, err = b.editTree(tree, changes, true); err != nil {
			return "", err
		}
	}
	signature := object.Signature{Name: by.Name, Email: by.Email, When: when}
	commit := object.Commit{Author: signature, Committer: signature, Message: message, TreeHash: tree.binary()}
	if parent != "" {
		commit.ParentHashes = []plumbing.Hash{parent.binary()}
	}
	o, err := b.add(&commit)
	return o.hash, err
}

// editTree returns tree with changes made, or "" for a subtree left empty.
func (b *Batch) editTree(tree Hash, changes []Change, isRoot bool) (Hash, error) {
	old, err := b.tree(tree)
	if err != nil {
		return "", err
	}
	entries := slices.Clone(old)
	var added []object.TreeEntry
	take := func(name string, isDir bool) (h Hash) {
		entries = slices.DeleteFunc(entries, func(e object.TreeEntry) bool {
			found := e.Name == name && (e.Mode == filemode.Dir) == isDir
			if found {
				h = hashOf(e.Hash)
			}
			return found
		})
		return h
	}

	below := map[string][]Change{}
	for _, c := range changes {
		if name, rest, nested := strings.Cut(c.Path, "/"); nested {
			c.Path = rest
			below[name] = append(below[name], c)
		} else if take(name, false); c.New.Exists() {
			b.pending[c.New.Hash] = &rawObject{hash: c.New.Hash, kind: plumbing.BlobObject, data: c.New.Data}
			added = append(added, object.TreeEntry{Name: name, Mode: gitMode(c.New.Mode), Hash: c.New.Hash.binary()})
		}
	}
	for name, changes := range below {
		subtree, err := b.editTree(take(name, true), changes, false)
		if err != nil {
			return "", err
		}
		if subtree != "" {
			added = append(added, object.TreeEntry{Name: name, Mode: filemode.Dir, Hash: subtree.binary()})
		}
	}
	for _, e := range added {
		if entries, err = insertEntry(entries, e); err != nil {
			return "", err
		}
	}
	if len(entries) == 0 && !isRoot {
		return "", nil
	}
	o, err := b.add(&object.Tree{Entries: entries})
	o.entries = entries
	return o.hash, err
}

// insertEntry adds an entry to a tree in git's order, and refuses what would make the tree corrupt.
func insertEntry(entries []object.TreeEntry, e object.TreeEntry) ([]object.TreeEntry, error) {
	if e.Name == "" || e.Name == "." || e.Name == ".." || strings.EqualFold(e.Name, ".git") {
		return nil, fmt.Errorf("git cannot store a file named %q", e.Name)
	}
	if slices.ContainsFunc(entries, func(other object.TreeEntry) bool { return other.Name == e.Name }) {
		return nil, fmt.Errorf("%s would be both a file and a folder", e.Name)
	}
	at := sort.Search(len(entries), func(i int) bool { return object.TreeEntrySorter{e, entries[i]}.Less(0, 1) })
	return slices.Insert(entries, at, e), nil
}

func (b *Batch) add(value object.Object) (*rawObject, error) {
	var m plumbing.MemoryObject
	if err := value.Encode(&m); err != nil {
		return &rawObject{}, err
	}
	o := &rawObject{hash: hashOf(m.Hash()), kind: m.Type(), data: make([]byte, m.Size())}
	r, err := m.Reader()
	if err == nil {
		_, err = io.ReadFull(r, o.data)
	}
	b.pending[o.hash] = o
	return o, err
}
