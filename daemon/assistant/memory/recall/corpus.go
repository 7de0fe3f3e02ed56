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

// memoryDir is the home's folder of memories and notes.
const memoryDir = "memory"

// A corpus is the indexed items of one commit of main. They never change.
type corpus struct {
	tip       gitops.Hash
	files     map[string]file // by path. All skills together are one file, with the path "".
	parts     []*part
	indexes   []*rank.Index // one for each part
	errs      []error       // one for each file that cannot be read as text
	forgotten sync.Map      // caches [corpus.matcherFor]
}

type file struct {
	hash  gitops.Hash
	parts []*part
	err   error
}

// A part is up to partSize consecutive items of a file, with their index. The next corpus reuses an unchanged part.
type part struct {
	items []Item
	index *rank.Index
	texts func() map[string]bool // the items' texts, cut as they are for a model
}

// partSize bounds the cost of a new memory, since only the last part is indexed again.
const partSize = 1000

// corpusAt returns the corpus of a version of the home, and caches the latest.
func (x *Index) corpusAt(v *home.Version) *corpus {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.latest.tip != v.Tip.Commit {
		x.latest = x.latest.next(v)
	}
	return x.latest
}

// next returns the corpus of another version, and reuses the index of whatever has not changed.
func (before *corpus) next(v *home.Version) *corpus {
	c := &corpus{tip: v.Tip.Commit, files: map[string]file{}}
	add := func(kind Kind, name string) {
		f, hash := before.files[name], v.Tip.Hash(name)
		if f.hash != hash || kind == Skill {
			items, err := readItems(v, kind, name)
			f = file{hash, partsOf(items, f.parts), err}
		}
		if f.err != nil {
			c.errs = append(c.errs, f.err)
		}
		c.files[name] = f
		for _, p := range f.parts {
			c.parts, c.indexes = append(c.parts, p), append(c.indexes, p.index)
		}
	}
	add(Memory, configs.MemoryPath)
	add(Memory, configs.PinnedPath)
	_ = fs.WalkDir(v.Tip, memoryDir, func(name string, d fs.DirEntry, err error) error { // a home may have none
		if _, isAdded := c.files[name]; err == nil && !isAdded && !d.IsDir() && path.Ext(name) == ".md" {
			add(Note, name)
		}
		return nil
	})
	add(Skill, "")
	return c
}

// readItems returns the items of a memory file or a note or, for the kind Skill, an item for each skill.
func readItems(v *home.Version, kind Kind, name string) (items []Item, err error) {
	if kind == Skill {
		others, _ := v.Config.Others() // the home's notices name those that do not load
		for _, p := range others {
			items = append(items, Item{Skill, p.Path, p.Name + ": " + texts.OneLine(p.Description)})
		}
		return items, nil
	}
	text, err := configs.ReadText(v.Tip, name)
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

// partsOf splits items into parts, and reuses each earlier part that has the same items.
func partsOf(items []Item, earlier []*part) (parts []*part) {
	for chunk := range slices.Chunk(items, partSize) {
		if i := len(parts); i < len(earlier) && slices.Equal(earlier[i].items, chunk) {
			parts = append(parts, earlier[i])
		} else {
			parts = append(parts, newPart(chunk))
		}
	}
	return parts
}

func (c *corpus) item(hit rank.Hit) Item { return c.parts[hit.Index].items[hit.Text] }

// fact returns the text of a hit's item, without its date.
func (c *corpus) fact(hit rank.Hit) string { return configs.Memory{Text: c.item(hit).Text}.Fact() }

func newPart(chunk []Item) *part {
	items, facts := slices.Clone(chunk), make([]string, len(chunk))
	for i, item := range items {
		items[i].Text = strings.Clone(item.Text) // or a part would keep the whole of an old file in memory
		facts[i] = configs.Memory{Text: items[i].Text}.Fact()
	}
	return &part{items, rank.New(facts), sync.OnceValue(func() map[string]bool {
		shown := map[string]bool{}
		for _, item := range items {
			shown[texts.Cut(item.Text, maxItemLength)] = true
		}
		return shown
	})}
}
