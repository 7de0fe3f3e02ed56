package recall

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts"
	"assent/texts/rank"
)

// forgetCommit has the patterns that the commit of an applied proposal to forget matches. In a home
// from an earlier release, its subject may be "Forget: " and the fact.
var forgetCommit = []string{"^(" + proposals.ForgetTitle + "|Forget: )", "^Proposal: [0-9]+$"}

// forgottenCache lists every line that a forget commit has removed, since a search of a long history is slow.
type forgottenCache struct {
	Commit gitops.Hash          `json:"commit"` // history has been searched up to here
	Lines  []gitops.RemovedLine `json:"lines"`
}

// forgottenLines returns the lines that forget commits have removed. It searches only the commits that the cache lacks.
func (x *Index) forgottenLines(ctx context.Context, tip gitops.Hash) ([]gitops.RemovedLine, error) {
	x.cacheMu.Lock()
	defer x.cacheMu.Unlock()
	file := private.In[forgottenCache](x.repo.Private(), private.Forgotten)
	if x.cache.Commit == "" {
		x.cache, _ = file.Read() // reading or writing a hint never fails
	}
	if x.cache.Commit != tip {
		lines, err := x.repo.RemovedLines(ctx, x.cache.Commit, tip, memoryDir, configs.TextOf, forgetCommit...)
		if err != nil {
			return nil, fmt.Errorf("finding out what has been forgotten: %w", err)
		}
		x.cache = forgottenCache{tip, slices.Concat(x.cache.Lines, lines)}
		_ = file.Write(x.cache)
	}
	return x.cache.Lines, nil
}

// Forgotten lists the memories that the owner has asked to forget. A hand edit, a correction or a revert adds none.
type Forgotten []matcher

// A matcher recognises one forgotten memory in other text, by its words. It uses the most
// similar memory that the home still has, so that text about that other memory does not match.
type matcher struct {
	words    rank.Set
	distinct rank.Set // those of words that the similar memory lacks. A match needs one.
	// If the similar memory has all of words, as "mother has asthma" has all of "has asthma",
	// excluded has its other words, and a text with one of those is no match.
	excluded rank.Set
	time     time.Time // when the memory was forgotten
}

// Forgotten returns the memories that were forgotten after a time. It leaves out one that the
// home has again, whether alone or as the start of a longer memory.
func (x *Index) Forgotten(ctx context.Context, v *home.Version, after time.Time) (f Forgotten, err error) {
	lines, err := x.forgottenLines(ctx, v.Tip.Commit)
	c := x.corpusAt(v)
	for _, line := range lines {
		if line.Time.Before(after) {
			continue
		}
		if m := c.matcherFor(line); len(m.distinct) > 0 {
			f = append(f, m)
		}
	}
	return f, err
}

// ownerPrefix matches "the owner" in Japanese, Chinese and Korean. Memories have it, but the owner never says it.
var ownerPrefix = texts.Pattern(`^(?:オーナー|ユーザー|主人|用户|用戶|주인|사용자)[はのが的은는의이가]?`)

// matcherFor returns the matcher for a forgotten line. It has no distinct words if the home has that memory again.
func (c *corpus) matcherFor(line gitops.RemovedLine) matcher {
	if known, ok := c.forgotten.Load(line); ok {
		return known.(matcher)
	}
	fact := ownerPrefix().ReplaceAllString(configs.NewMemory(line.Text).Fact(), "")
	m := matcher{words: rank.Words(fact), distinct: rank.Words(fact), time: line.Time}
	for _, hit := range rank.Search(fact, 1, c.indexes...) {
		similar := ownerPrefix().ReplaceAllString(c.fact(hit), "")
		remaining := rank.Words(similar)
		isBack := strings.HasPrefix(strings.Join(rank.Stems(similar), " "), strings.Join(rank.Stems(fact), " "))
		if isBack || m.words.Shared(remaining) < len(m.words) {
			maps.DeleteFunc(m.distinct, func(word string, _ bool) bool { return remaining[word] })
		} else {
			m.excluded = remaining
			maps.DeleteFunc(m.excluded, func(word string, _ bool) bool { return m.words[word] })
		}
	}
	c.forgotten.Store(line, m)
	return m
}

// Since returns the memories that were forgotten after a time.
func (f Forgotten) Since(after time.Time) Forgotten {
	return slices.DeleteFunc(slices.Clone(f), func(m matcher) bool { return m.time.Before(after) })
}

// matches reports whether a line tells the forgotten memory. The line and the question
// that it answers must together have about half of the memory's words, or any four.
func (m matcher) matches(line, question rank.Set) bool {
	shared, hasDistinct := 0, false
	for word := range m.words {
		if line[word] || question[word] {
			shared, hasDistinct = shared+1, hasDistinct || m.distinct[word]
		}
	}
	enough := min(max((len(m.words)+1)/2, 2), 4, len(m.words))
	return hasDistinct && shared >= enough && m.words.Shared(line) > 0 && m.excluded.Shared(line) == 0
}

// IsIn reports whether a text tells a forgotten memory.
func (f Forgotten) IsIn(text string) bool { return f.Without(text, "") != text }

// HasAWordOf reports whether a text has any word of a forgotten memory.
func (f Forgotten) HasAWordOf(text string) bool {
	words := rank.Words(text)
	return slices.ContainsFunc(f, func(m matcher) bool { return m.words.Shared(words) > 0 })
}

// LeftOut takes the place of a line that tells a forgotten memory.
const LeftOut = "(Left out, since the owner has had it forgotten.)"

// Without returns a text with [LeftOut] for each line that tells a forgotten memory. Give the question
// that the text answers, if any, since an answer such as "Elm Street" tells nothing by itself.
func (f Forgotten) Without(text, question string) string {
	if len(f) == 0 {
		return text
	}
	asked, lines := rank.Words(question), strings.Split(text, "\n")
	for i, line := range lines {
		words := rank.Words(line)
		if slices.ContainsFunc(f, func(m matcher) bool { return m.matches(words, asked) }) {
			lines[i] = LeftOut
		}
	}
	return strings.Join(lines, "\n")
}
