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

// A Batch builds commits in memory, where they can be read like stored commits. [Lock.Update] writes them to disk.
type Batch struct{ store }

// NewBatch returns an empty batch.
func (r *Repo) NewBatch() *Batch { return &Batch{store{r, map[Hash]*rawObject{}}} }

// Private returns a path in the repository's private folder, as [Repo.Private] does.
func (b *Batch) Private(name ...string) string { return b.repo.Private(name...) }

// NewCommit adds a commit to the batch that makes the changes on top of parent. Its author is [Assent].
func (b *Batch) NewCommit(parent Hash, changes []Change, message string, when time.Time) (Hash, error) {
	return b.NewCommitBy(Assent, parent, changes, message, when)
}

// NewCommitBy is like [Batch.NewCommit], with the given person as author and committer.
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

// editTree adds a copy of tree with the changes made, and returns its hash. It returns "" for a subtree that is
// left empty, since git stores no empty folders.
func (b *Batch) editTree(tree Hash, changes []Change, isRoot bool) (Hash, error) {
	old, err := b.tree(tree)
	if err != nil {
		return "", err
	}
	entries := slices.Clone(old)
	var added []object.TreeEntry
	removeEntry := func(name string, isDir bool) (h Hash) {
		entries = slices.DeleteFunc(entries, func(e object.TreeEntry) bool {
			found := e.Name == name && (e.Mode == filemode.Dir) == isDir
			if found {
				h = hashOf(e.Hash)
			}
			return found
		})
		return h
	}

	bySubfolder := map[string][]Change{}
	for _, c := range changes {
		name, rest, nested := strings.Cut(c.Path, "/")
		if nested {
			c.Path = rest
			bySubfolder[name] = append(bySubfolder[name], c)
			continue
		}
		removeEntry(c.Path, false)
		if c.New.Exists() {
			b.pending[c.New.Hash] = &rawObject{hash: c.New.Hash, kind: plumbing.BlobObject, data: c.New.Data}
			added = append(added, object.TreeEntry{Name: name, Mode: gitMode(c.New.Mode), Hash: c.New.Hash.binary()})
		}
	}
	for name, changes := range bySubfolder {
		subtree, err := b.editTree(removeEntry(name, true), changes, false)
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

// insertEntry adds an entry to a tree in git's sort order. It refuses a name that would make the tree corrupt.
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
