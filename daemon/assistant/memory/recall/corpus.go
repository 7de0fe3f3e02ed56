package recall

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"assent/configs"
	"assent/daemon/home"
	"assent/gitops"
	"assent/texts"
	"assent/texts/rank"
)

// folder holds the memories and the notes.
const folder = "memory"

// A corpus is all that can be recalled at one tip. It never changes.
type corpus struct {
	tip     gitops.Hash
	files   map[string]file
	parts   []*part
	indexes []*rank.Index // one for each part
	faults  []error       // of the files that are not text

	traces sync.Map // of each removed line that has been asked about
}

type file struct {
	hash  gitops.Hash
	parts []*part
	fault error
}

// A part is a run of items with an index of its own, which the next corpus takes over if they are the same.
type part struct {
	items []Item
	index *rank.Index
	texts func() map[string]bool // as they are shown
}

// partSize bounds what a new memory costs: the indexing of one part.
const partSize = 1000

func (x *Index) at(v *home.Version) *corpus {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.latest.tip != v.Tip.Commit {
		x.latest = x.latest.next(v)
	}
	return x.latest
}

// next returns the corpus of another version, and indexes only what differs.
func (before *corpus) next(v *home.Version) *corpus {
	c := &corpus{tip: v.Tip.Commit, files: map[string]file{}}
	add := func(name string, hash gitops.Hash, read func() ([]Item, error)) {
		f := before.files[name]
		if f.hash != hash || hash == "" {
			items, fault := read()
			f = file{hash, partsOf(items, f.parts), fault}
		}
		if f.fault != nil {
			c.faults = append(c.faults, f.fault)
		}
		c.files[name] = f
		for _, p := range f.parts {
			c.parts, c.indexes = append(c.parts, p), append(c.indexes, p.index)
		}
	}
	addFile := func(kind Kind, name string) {
		add(name, v.Tip.Hash(name), func() ([]Item, error) { return entries(v.Tip, kind, name) })
	}
	addFile(Memory, configs.MemoryPath)
	addFile(Memory, configs.PinnedPath)
	_ = fs.WalkDir(v.Tip, folder, func(name string, d fs.DirEntry, err error) error { // a home may have none
		if _, isAdded := c.files[name]; err == nil && !isAdded && !d.IsDir() && path.Ext(name) == ".md" {
			addFile(Note, name)
		}
		return nil
	})
	add("", "", func() ([]Item, error) { return skills(v.Config), nil })
	return c
}

func entries(files fs.FS, kind Kind, name string) (items []Item, err error) {
	text, err := configs.ReadText(files, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, configs.AsProblem(name, err)
	}
	for _, m := range configs.Memories(text) {
		if m.Text != "" {
			items = append(items, Item{kind, name, m.Text})
		}
	}
	return items, nil
}

func skills(config *configs.Config) (items []Item) {
	others, _ := config.Others() // the home's notices name those that do not load
	for _, p := range others {
		items = append(items, Item{Skill, p.Path, p.Name + ": " + texts.OneLine(p.Description)})
	}
	return items
}

func partsOf(items []Item, earlier []*part) (parts []*part) {
	for run := range slices.Chunk(items, partSize) {
		if i := len(parts); i < len(earlier) && slices.Equal(earlier[i].items, run) {
			parts = append(parts, earlier[i])
			continue
		}
		parts = append(parts, newPart(run))
	}
	return parts
}

func (c *corpus) item(hit rank.Hit) Item { return c.parts[hit.Index].items[hit.Text] }

func newPart(run []Item) *part {
	items, facts := slices.Clone(run), make([]string, len(run))
	for i, item := range items {
		items[i].Text = strings.Clone(item.Text) // or a part would keep the whole of an old file in memory
		facts[i] = configs.Memory{Text: items[i].Text}.Fact()
	}
	return &part{items, rank.New(facts), sync.OnceValue(func() map[string]bool {
		shown := map[string]bool{}
		for _, item := range items {
			shown[texts.Cut(item.Text, mostLetters)] = true
		}
		return shown
	})}
}
