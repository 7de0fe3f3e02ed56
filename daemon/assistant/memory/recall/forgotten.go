package recall

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts/rank"
)

// forgetCommit matches the message of an applied proposal to forget. In older homes its subject names the fact.
var forgetCommit = []string{"^(" + proposals.ForgetTitle + "|Forget: )", "^Proposal: [0-9]+$"}

// removed has every line that the owner has had forgotten. Reading them from git takes
// long in an old home, so they are kept as a hint, and only later commits are read.
type removed struct {
	mu   sync.Mutex
	hint removedHint
}

type removedHint struct {
	Commit gitops.Hash          `json:"commit"` // up to which history has been read
	Lines  []gitops.RemovedLine `json:"lines"`
}

func (x *Index) removedLines(ctx context.Context, tip *gitops.Snapshot) ([]gitops.RemovedLine, error) {
	x.removed.mu.Lock()
	defer x.removed.mu.Unlock()
	hint, file := x.removed.hint, private.In[removedHint](x.repo.Private(), private.Forgotten)
	if hint.Commit == "" {
		hint, _ = file.Read() // a hint never fails
	}
	if hint.Commit != tip.Commit {
		lines, err := x.repo.RemovedLines(ctx, hint.Commit, tip.Commit, folder, configs.TextOf, forgetCommit...)
		if err != nil {
			return nil, fmt.Errorf("finding out what has been forgotten: %w", err)
		}
		hint.Commit, hint.Lines = tip.Commit, slices.Concat(hint.Lines, lines)
		_ = file.Write(hint)
	}
	x.removed.hint = hint
	return hint.Lines, nil
}

// Forgotten is what the owner has asked to have forgotten. A hand edit, a correction or a revert is no such request.
type Forgotten []trace

// A trace is how one forgotten memory is known in other words.
type trace struct {
	words rank.Set
	own   rank.Set // those of its words that the nearest memory which stays does not have
	// If that memory has them all, as "mother has asthma" does of "has asthma", this is the rest of its words.
	others rank.Set
	time   time.Time
}

// Forgotten returns what was forgotten after a time. A line that the memory
// has again, or that another there begins with, does not count.
func (x *Index) Forgotten(ctx context.Context, v *home.Version, after time.Time) (f Forgotten, err error) {
	lines, err := x.removedLines(ctx, v.Tip)
	c := x.at(v)
	for _, line := range lines {
		if line.Time.Before(after) {
			continue
		}
		if t := c.traceOf(line); len(t.own) > 0 {
			f = append(f, t)
		}
	}
	return f, err
}

// ownerInPairs finds "the owner" in scripts that are searched by pairs of letters. Nobody says that of themselves.
var ownerInPairs = regexp.MustCompile(`^(?:オーナー|ユーザー|主人|用户|用戶|주인|사용자)[はのが的은는의이가]?`)

func (c *corpus) traceOf(line gitops.RemovedLine) trace {
	if known, ok := c.traces.Load(line); ok {
		return known.(trace)
	}
	fact := ownerInPairs.ReplaceAllString(configs.NewMemory(line.Text).Fact(), "")
	t := trace{words: rank.Words(fact), own: rank.Words(fact), time: line.Time}
	for _, hit := range rank.Search(fact, 1, c.indexes...) {
		nearest := ownerInPairs.ReplaceAllString(configs.Memory{Text: c.item(hit).Text}.Fact(), "")
		staying := rank.Words(nearest)
		isMoved := strings.HasPrefix(strings.Join(rank.Stems(nearest), " "), strings.Join(rank.Stems(fact), " "))
		if isMoved || t.words.Shared(staying) < len(t.words) {
			maps.DeleteFunc(t.own, func(word string, _ bool) bool { return staying[word] })
		} else {
			t.others = staying
			maps.DeleteFunc(t.others, func(word string, _ bool) bool { return t.words[word] })
		}
	}
	c.traces.Store(line, t)
	return t
}

// Since returns what was forgotten after a time.
func (f Forgotten) Since(after time.Time) Forgotten {
	return slices.DeleteFunc(slices.Clone(f), func(t trace) bool { return t.time.Before(after) })
}

// isIn reports whether a line tells the memory: with what it answers, it has half of its words.
func (t trace) isIn(line, question rank.Set) bool {
	shared, isOwn := 0, false
	for word := range t.words {
		if line[word] || question[word] {
			shared, isOwn = shared+1, isOwn || t.own[word]
		}
	}
	enough := min(max((len(t.words)+1)/2, 2), 4, len(t.words))
	return isOwn && shared >= enough && t.words.Shared(line) > 0 && t.others.Shared(line) == 0
}

// IsIn reports whether a text tells something that was forgotten.
func (f Forgotten) IsIn(text string) bool { return f.Without(text, "") != text }

// HasAWordOf reports whether a text has any word of something that was forgotten.
func (f Forgotten) HasAWordOf(text string) bool {
	words := rank.Words(text)
	return slices.ContainsFunc(f, func(t trace) bool { return t.words.Shared(words) > 0 })
}

// LeftOut stands where something was said that has since been forgotten.
const LeftOut = "(Left out, since the owner has had it forgotten.)"

// Without returns a text without the lines that tell something that was forgotten. The
// question is what the text answers, since "Elm Street" says nothing by itself.
func (f Forgotten) Without(text, question string) string {
	if len(f) == 0 {
		return text
	}
	asked, lines := rank.Words(question), strings.Split(text, "\n")
	for i, line := range lines {
		words := rank.Words(line)
		if slices.ContainsFunc(f, func(t trace) bool { return t.isIn(words, asked) }) {
			lines[i] = LeftOut
		}
	}
	return strings.Join(lines, "\n")
}
