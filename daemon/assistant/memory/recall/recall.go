// Package recall finds what the assistant knows that bears on a message: memories, notes,
// skills and past conversations.
//
// The index is built from main's tip when it is first needed, and is never written to disk.
// So it cannot hold anything that the owner has removed from main.
package recall

import (
	"fmt"
	"iter"
	"slices"
	"sync"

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

// String returns the item as it is written in a prompt.
func (item Item) String() string {
	switch item.Kind {
	case Memory:
		return item.Text
	case Skill:
		return fmt.Sprintf("%s (read %s if it fits)", item.Text, item.Path)
	}
	return fmt.Sprintf("%s (in %s)", item.Text, item.Path)
}

// An Index searches one home's memories, notes, skills and conversations. It is safe for concurrent use.
type Index struct {
	Past func() iter.Seq[Exchange] // yields the exchanges of all stored conversations, the oldest first

	repo    *gitops.Repo
	mu      sync.Mutex
	latest  *corpus
	cacheMu sync.Mutex
	cache   forgottenCache
}

// New returns the index of a home. It reads nothing yet.
func New(repo *gitops.Repo) *Index { return &Index{repo: repo, latest: &corpus{}} }

// The limits on what is recalled for one message. On a CPU, each item costs a small model about a second.
const (
	Budget        = 1200 // bytes in all
	maxItems      = 12
	maxItemLength = 300 // characters
	// minScoreRatio drops a hit that scores far below the best, since it shares only a common word with the message.
	minScoreRatio = 0.25
	// queryEnd is how many bytes at each end of a long message are searched for. Its middle is most likely pasted.
	queryEnd = 1000
)

// For returns the items that best match a message, within [Budget].
func (x *Index) For(v *home.Version, message string) (items []Item) {
	if len(message) > 2*queryEnd {
		message = message[:queryEnd] + " " + message[len(message)-queryEnd:]
	}
	room := Budget
	for _, item := range x.search(v, message, maxItems, minScoreRatio) {
		room -= len(item.String())
		if room < 0 {
			break
		}
		items = append(items, item)
	}
	return items
}

// Search returns up to limit items that match a query, the best first.
func (x *Index) Search(v *home.Version, query string, limit int) []Item {
	return x.search(v, query, limit, 0)
}

// search is [Index.Search] without the hits that score under minRatio times the best hit's score.
func (x *Index) search(v *home.Version, query string, limit int, minRatio float64) (items []Item) {
	const maxCandidates = 200
	c := x.corpusAt(v)
	hits := rank.Search(query, maxCandidates, c.indexes...)
	if weak := slices.IndexFunc(hits, func(h rank.Hit) bool { return h.Score < minRatio*hits[0].Score }); weak >= 0 {
		hits = hits[:weak]
	}
	for hit := range rank.Diversify(hits, c.fact) {
		item := c.item(hit)
		// Mask first and then cut, or half of a secret could be left.
		item.Path, item.Text = v.Secrets.Mask(item.Path), texts.Cut(v.Secrets.Mask(item.Text), maxItemLength)
		items = append(items, item)
		if len(items) == limit {
			break
		}
	}
	return items
}

// Holds reports whether an item that was recalled earlier is still in the home as it was.
func (x *Index) Holds(v *home.Version, item Item) bool {
	name := item.Path
	if item.Kind == Skill {
		name = "" // see corpus.files
	}
	return slices.ContainsFunc(x.corpusAt(v).files[name].parts, func(p *part) bool { return p.texts()[item.Text] }) ||
		slices.Contains(x.Search(v, item.Text, maxItems), item) // if a secret in it was masked
}

// Notices returns a warning for each of the first few memory files and notes that cannot be read.
func (x *Index) Notices(v *home.Version) (notices []string) {
	errs := x.corpusAt(v).errs
	for _, err := range errs[:min(len(errs), 3)] {
		notices = append(notices, "nothing in this file is remembered: "+v.Secrets.Mask(err.Error()))
	}
	return notices
}
