package guard

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"assent/daemon/gate/change"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/daemon/guard/process"
	"assent/daemon/guard/shell"
	"assent/gitops"
	"assent/gitops/private"
)

// A question is one that an agent was told to put to the person. It has a private file until its answer is on record.
//
// The tool runs before the agent shows who answered. So the tool's change is first accepted as [places.Asked], and a
// later hook finds the answer. Nothing of a question enters git before that.
type question struct {
	ID     string        `json:"id"`
	Author places.Author `json:"author"`
	Agent  process.ID    `json:"agent"`
	Time   time.Time     `json:"time"`
	Use    hooks.Use     `json:"use"`

	Files map[string][]string `json:"files"`           // what a yes covers, by place. A command's may be globs
	Shown []gitops.Change     `json:"shown,omitempty"` // what the tool was about to do, as far as that was known
	Moves []shell.Move        `json:"moves,omitempty"` // what a command was about to move

	Asked   string   `json:"asked,omitempty"` // these are the conversation's, at the time of the question
	Sources []string `json:"sources,omitempty"`

	IsSubagent bool           `json:"subagent,omitempty"`
	IsAltered  bool           `json:"altered,omitempty"` // the person changed the edit in the dialog
	Response   hooks.Response `json:"response,omitempty"`
	Words      string         `json:"words,omitempty"` // what the person typed with a no
}

func (call *hookCall) newQuestion(files map[string][]string) *question {
	c, use := call.conversationOf(*call.author()), call.Use()
	id := call.commandID() // the same for two hooks that are called for one use of a tool
	if use.ID == "" {
		id = keyOf(id, strconv.FormatInt(use.From.Offset, 10))
	}
	return &question{
		ID: id, Author: *call.author(), Agent: process.Caller(), Time: call.Now(),
		Use: use, Files: files, Asked: c.asked(), Sources: c.Sources, IsSubagent: call.Subagent != "",
	}
}

func (g *Guard) questionFile(id string) private.File[question] {
	return private.In[question](g.private(), private.GuardQuestion, id)
}

// question returns the question with an ID, or nil if there is none.
func (g *Guard) question(id string) *question {
	if id == "" {
		return nil
	}
	q, _ := g.questionFile(id).Read() // the change of a damaged one becomes unclaimed
	if q.ID != id {
		return nil
	}
	return &q
}

// questions returns the open questions, oldest first.
func (g *Guard) questions() (all []*question) {
	entries, _ := os.ReadDir(filepath.Dir(g.questionFile("any").Path()))
	for _, e := range entries {
		if q := g.question(e.Name()); q != nil {
			all = append(all, q)
		}
	}
	slices.SortFunc(all, func(a, b *question) int { return a.Time.Compare(b.Time) })
	return all
}

// updateQuestion changes a question, unless it has been closed. It may be called with a place locked.
func (g *Guard) updateQuestion(ctx context.Context, id string, update func(*question)) error {
	lock, err := gitops.LockFile(ctx, g.private("guard", "questions.lock"))
	if err != nil {
		return err
	}
	defer lock.Close()
	q := g.question(id)
	if q == nil {
		return nil
	}
	if update(q); len(q.Files) == 0 {
		return os.Remove(g.questionFile(id).Path())
	}
	return g.questionFile(id).Write(*q)
}

func (q *question) places() []string { return slices.Sorted(maps.Keys(q.Files)) }

// names reports whether a yes covers a file of a place.
func (q *question) names(place, file string) bool { return isAmong(file, q.Files[place]) }

// isAmong reports whether some words of a command line name a file, or a folder above it. They may be globs.
func isAmong(file string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		matches, _ := path.Match(word, file)
		return matches || word != "" && isAtOrUnder(word, file)
	})
}

// showed reports whether the person was shown a change that the tool has made. A formatter may have run since,
// or the agent's program may have stamped a memory.
func (q *question) showed(c gitops.Change) bool {
	at := slices.Index(gitops.Paths(q.Shown), c.Path)
	if at < 0 || q.IsAltered { // they were shown a command, or wrote this themselves
		return true
	}
	added, removed := change.Lines(c)
	return slices.ContainsFunc(q.Shown[at:], func(shown gitops.Change) bool {
		shownAdded, shownRemoved := change.Lines(shown)
		result := gitops.Change{Path: c.Path, Old: gitops.NewFile(shown.New.Data, c.New.Mode), New: c.New}
		return shown.Path == c.Path && shown.New.Exists() == c.New.Exists() &&
			(slices.Equal(added, shownAdded) && slices.Equal(removed, shownRemoved) ||
				isSame(shown.Old, c.Old) && (isReformatting(result) || isStamp(result)))
	})
}

// response returns what has become of the question, as far as the agent has shown that.
func (q *question) response() (hooks.Response, string) {
	if q.Response != hooks.Unanswered {
		return q.Response, q.Words
	}
	return hooks.Named(q.Author.Agent).Dialog.Response(q.Use)
}
