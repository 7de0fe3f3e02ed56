package gitops

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// A Hash is a git object's name, in hex. The empty Hash means no object.
type Hash string

// Short returns the first ten digits of h, for display.
func (h Hash) Short() string { return string(h[:min(len(h), 10)]) }

// isFull reports whether h is 40 hex digits. Git might take any other text for an option or a ref.
func (h Hash) isFull() bool { return plumbing.IsHash(string(h)) }

func (h Hash) binary() plumbing.Hash { return plumbing.NewHash(string(h)) }

func hashOf(h plumbing.Hash) Hash { return Hash(h.String()) }

// A Person is an author or a committer.
type Person struct{ Name, Email string }

func (p Person) String() string { return p.Name + " <" + p.Email + ">" }

// Assent is the author and committer of the commits that assent makes by itself.
var Assent = Person{"assent", "assent@localhost"}

// A Commit is a git commit.
type Commit struct {
	Hash, Tree        Hash
	Parents           []Hash
	Author, Committer Person
	Time              time.Time // when it was committed
	Message           string
}

// Parent returns the first parent, or "" for a root commit.
func (c Commit) Parent() Hash {
	if len(c.Parents) == 0 {
		return ""
	}
	return c.Parents[0]
}

// Subject returns the first line of the message.
func (c Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return subject
}

type rawObject struct {
	hash    Hash
	kind    plumbing.ObjectType
	data    []byte
	entries []object.TreeEntry // of a tree
}

func (o *rawObject) encoded() plumbing.EncodedObject {
	var m plumbing.MemoryObject
	m.SetType(o.kind)
	_, _ = m.Write(o.data) // a write to memory cannot fail
	return &m
}

// A store reads git objects: first from a Batch's pending objects, if any, and then from the repository.
type store struct {
	repo    *Repo
	pending map[Hash]*rawObject
}

func (s store) object(h Hash, kind plumbing.ObjectType) (*rawObject, error) {
	o := s.pending[h]
	if o == nil {
		o = s.repo.cache.get(h)
	}
	if o == nil {
		var err error
		if o, err = s.repo.cat.read(string(h)); err != nil {
			return nil, err
		}
		if o.kind == plumbing.TreeObject {
			var tree object.Tree
			if err := tree.Decode(o.encoded()); err != nil {
				return nil, fmt.Errorf("tree %s: %w", h, err)
			}
			o.entries = tree.Entries
		}
		s.repo.cache.put(o)
	}
	if o.kind != kind {
		return nil, fmt.Errorf("%s is a %s, not a %s", h, o.kind, kind)
	}
	return o, nil
}

// tree returns the entries of a tree. They are shared with the cache, so do not modify them.
func (s store) tree(h Hash) ([]object.TreeEntry, error) {
	if h == "" {
		return nil, nil
	}
	o, err := s.object(h, plumbing.TreeObject)
	if err != nil {
		return nil, err
	}
	return o.entries, nil
}

// Commit reads the commit h.
func (s store) Commit(h Hash) (Commit, error) {
	o, err := s.object(h, plumbing.CommitObject)
	if err != nil {
		return Commit{}, err
	}
	var c object.Commit
	if err := c.Decode(o.encoded()); err != nil {
		return Commit{}, fmt.Errorf("commit %s: %w", h, err)
	}
	commit := Commit{
		Hash:      h,
		Tree:      hashOf(c.TreeHash),
		Author:    Person{c.Author.Name, c.Author.Email},
		Committer: Person{c.Committer.Name, c.Committer.Email},
		Time:      c.Committer.When,
		Message:   c.Message,
	}
	for _, p := range c.ParentHashes {
		commit.Parents = append(commit.Parents, hashOf(p))
	}
	return commit, nil
}

// Resolve returns the commit that a ref or a revision names at this moment.
func (r *Repo) Resolve(revision string) (Hash, error) {
	o, err := r.cat.read(revision)
	if err == nil && o.kind != plumbing.CommitObject {
		o, err = r.cat.read(revision + "^{commit}")
	}
	if err != nil {
		return "", err
	}
	r.cache.put(o)
	return o.hash, nil
}

// A cache keeps recently used objects, in two generations. When the young one is full it replaces the old one.
// Reading an old object copies it to the young generation, so objects in use are never dropped.
type cache struct {
	mu         sync.Mutex
	young, old map[Hash]*rawObject
	size       int
}

const generationSize = 1 << 20

func (c *cache) get(h Hash) *rawObject {
	c.mu.Lock()
	young, old := c.young[h], c.old[h]
	c.mu.Unlock()
	if young != nil || old == nil {
		return young
	}
	c.put(old)
	return old
}

func (c *cache) put(o *rawObject) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young[o.hash] != nil || len(o.data) > 4*generationSize {
		return
	}
	if c.young == nil || c.size > generationSize {
		c.young, c.old, c.size = map[Hash]*rawObject{}, c.young, 0
	}
	c.young[o.hash] = o
	c.size += len(o.data) + 200 // about what the entry itself takes
}
