package change

import (
	"slices"
	"strings"
	"unicode"

	"assent/gitops"
	"assent/texts"
)

// These functions compare files by which lines they have, wherever those stand. That is rougher than a merge, and it
// still gives an answer after a file has been rearranged.

// countLines counts the lines of f, without their indentation, and without those that are only punctuation.
func countLines(f gitops.File) map[string]int {
	counts := map[string]int{}
	for line := range strings.Lines(texts.Plain(f.Data)) {
		if strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
			counts[strings.TrimSuffix(strings.TrimSpace(line), ",")]++
		}
	}
	return counts
}

// Lines returns the lines that c adds and those that it removes, sorted. A line that only moves is in neither.
func Lines(c gitops.Change) (added, removed []string) {
	moreIn := func(a, b map[string]int) (lines []string) {
		for line, n := range a {
			if n > b[line] {
				lines = append(lines, line)
			}
		}
		slices.Sort(lines)
		return lines
	}
	old, now := countLines(c.Old), countLines(c.New)
	return moreIn(now, old), moreIn(old, now)
}

// HasAll reports whether f has every line that c adds, and none that c removes.
func HasAll(f gitops.File, c gitops.Change) bool {
	added, removed := Lines(c)
	gained, lost := Lines(gitops.Change{Old: c.Old, New: f})
	if len(added)+len(removed) == 0 {
		return f.Hash == c.New.Hash || c.Old.Hash == c.New.Hash
	}
	return shared(added, gained) == len(added) && shared(removed, lost) == len(removed)
}

// HasAny reports whether f has a line that c adds or, if c adds none, lacks one that c removes.
func HasAny(f gitops.File, c gitops.Change) bool {
	added, removed := Lines(c)
	gained, lost := Lines(gitops.Change{Old: c.Old, New: f})
	return f.Equal(c.New) || shared(added, gained) > 0 || len(added) == 0 && shared(removed, lost) > 0
}

// shared counts the lines of a that b has too. b must be sorted.
func shared(a, b []string) (n int) {
	for _, line := range a {
		if _, found := slices.BinarySearch(b, line); found {
			n++
		}
	}
	return n
}
