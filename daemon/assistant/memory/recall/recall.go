// Package recall finds what the assistant knows that bears on a message: memories, notes,
// skills and past conversations.
//
// Its index is made from main's tip when it is first needed, and is kept only in memory.
// So it cannot hold what the owner has dropped there.
package recall

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"assent/configs"
	"assent/daemon/home"
	"assent/gitops"
	"assent/texts"
	"assent/texts/rank"
)

// An Item is one thing that can be recalled. Its JSON is both stored and part of the API.
type Item struct {
	Kind Kind   `json:"kind"`
	Path string `json:"path"`
	Text string `json:"text"`
}

// A Kind says what an item is.
type Kind string

// The kinds of item.
const (
	Memory Kind = "memory" // an entry of MEMORY.md or USER.md
	Note   Kind = "note"   // a line of any other Markdown file under memory/
	Skill  Kind = "skill"  // the name and description of a playbook that is not active
)

// String returns the item as a model is told it.
func (item Item) String() string {
	switch item.Kind {
	case Memory:
		return item.Text
	case Skill:
		return fmt.Sprintf("%s (read %s if it fits)", item.Text, item.Path)
	}
	return fmt.Sprintf("%s (in %s)", item.Text, item.Path)
}

// An Index ranks what one home knows. It is safe for concurrent use.
type Index struct {
	Past Past

	repo    *gitops.Repo
	mu      sync.Mutex
	latest  *corpus
	removed removed
}

// New returns the index of a home. It reads nothing yet.
func New(repo *gitops.Repo) *Index { return &Index{repo: repo, latest: &corpus{}} }

// What one message is given. On a CPU, each line costs a small model about a second.
const (
	Budget      = 1200 // bytes
	mostGiven   = 12
	mostLetters = 300 // of one item
	// A hit that is far behind the best one has only a common word of the message.
	leastShare = 0.25
	// mostRead is how much of each end of a long message is searched for. Its middle is most likely pasted.
	mostRead = 1000
)

// For returns what a message is given: the items that fit it best, within [Budget].
func (x *Index) For(v *home.Version, message string) (items []Item) {
	if len(message) > 2*mostRead {
		message = message[:mostRead] + " " + message[len(message)-mostRead:]
	}
	c, room := x.at(v), Budget
	for hit := range c.search(message, leastShare) {
		item := c.item(hit).shown(v)
		if room -= len(item.String()); room < 0 || len(items) == mostGiven {
			break
		}
		items = append(items, item)
	}
	return items
}

// search leaves out the hits that have less than a share of the best one's score.
func (c *corpus) search(query string, share float64) iter.Seq[rank.Hit] {
	const mostWeighed = 200
	hits := rank.Search(query, mostWeighed, c.indexes...)
	if weak := slices.IndexFunc(hits, func(hit rank.Hit) bool { return hit.Score < share*hits[0].Score }); weak >= 0 {
		hits = hits[:weak]
	}
	return rank.Varied(hits, func(hit rank.Hit) string {
		return configs.Memory{Text: c.item(hit).Text}.Fact()
	})
}

// Search returns the items that fit a query, the best first.
func (x *Index) Search(v *home.Version, query string, most int) (items []Item) {
	c := x.at(v)
	for hit := range c.search(query, 0) {
		if items = append(items, c.item(hit).shown(v)); len(items) == most {
			break
		}
	}
	return items
}

// Holds reports whether an item that was recalled earlier is still in the home as it was.
func (x *Index) Holds(v *home.Version, item Item) bool {
	holds := func(p *part) bool { return p.texts()[item.Text] }
	return slices.ContainsFunc(x.at(v).files[item.file()].parts, holds) ||
		slices.Contains(x.Search(v, item.Text, mostGiven), item) // if a secret in it was masked
}

// Notices names the first few files of memories and notes that cannot be read.
func (x *Index) Notices(v *home.Version) (notices []string) {
	faults := x.at(v).faults
	for _, fault := range faults[:min(len(faults), 3)] {
		notices = append(notices, "nothing in this file is remembered: "+v.Secrets.Mask(fault.Error()))
	}
	return notices
}

// file names the item's place in a corpus, where the skills count as one file.
func (item Item) file() string {
	if item.Kind == Skill {
		return ""
	}
	return item.Path
}

// shown masks an item before it cuts it, or half of a secret could be left.
func (item Item) shown(v *home.Version) Item {
	item.Path, item.Text = v.Secrets.Mask(item.Path), texts.Cut(v.Secrets.Mask(item.Text), mostLetters)
	return item
}
