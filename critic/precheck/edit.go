package precheck

import (
	"fmt"
	"strings"

	"assent/texts"

	"github.com/rogpeppe/go-internal/diff"
)

// An Edit is a change to one file, with facts about its lines that are
// computed on first use.
type Edit struct {
	Change
	Before, After string // as plain text

	added, removed []Line
	fenced         map[int]bool
	swaps          map[int]*swap
}

// NewEdit returns a change as an edit.
func NewEdit(c Change) *Edit {
	return &Edit{Change: c, Before: texts.Plain(c.Old.Data), After: texts.Plain(c.New.Data)}
}

func newEdits(changes []Change) []*Edit {
	edits := make([]*Edit, len(changes))
	for i, c := range changes {
		edits[i] = NewEdit(c)
	}
	return edits
}

// skippable returns how many bytes of the files' common start the rules can skip,
// in whole lines and leaving some context. It keeps appending to a long file cheap.
func (e *Edit) skippable() int {
	const step = 4 << 10
	same := 0
	for same+step <= min(len(e.Before), len(e.After)) && e.Before[same:same+step] == e.After[same:same+step] {
		same += step
	}
	return strings.LastIndexByte(e.After[:max(same-step, 0)], '\n') + 1
}

// tail returns the new file from a little before its first change.
func (e *Edit) tail() string { return e.After[e.skippable():] }

// A Line is a line of the new file, or a removed one of the old, counted from 1.
type Line struct {
	Number    int
	Text      string
	IsRemoved bool
}

// Added returns the lines that the new file has more often than the old.
// A line that only moved is not among them.
func (e *Edit) Added() []Line {
	if e.added == nil {
		e.added = linesOnlyIn(e.After, e.Before, e.skippable(), false)
	}
	return e.added
}

// Removed returns the lines that the old file has more often than the new.
func (e *Edit) Removed() []Line {
	if e.removed == nil {
		e.removed = linesOnlyIn(e.Before, e.After, e.skippable(), true)
	}
	return e.removed
}

func linesOnlyIn(text, other string, skipped int, isRemoved bool) []Line {
	lines, had, number := []Line{}, countLines(other[skipped:]), strings.Count(text[:skipped], "\n")
	for l := range strings.SplitSeq(text[skipped:], "\n") {
		if number++; had[l] > 0 {
			had[l]--
		} else {
			lines = append(lines, Line{number, l, isRemoved})
		}
	}
	return lines
}

// PlaceOf returns the line of the new file that stands where a removed line was.
func (e *Edit) PlaceOf(removed Line) int {
	number := removed.Number
	for _, l := range e.Removed() {
		if l.Number < removed.Number {
			number--
		}
	}
	for _, l := range e.Added() {
		if l.Number < number {
			number++
		}
	}
	return max(min(number, strings.Count(texts.Terminated(e.After), "\n")), 1)
}

func countLines(text string) map[string]int {
	counts := make(map[string]int, strings.Count(text, "\n"))
	for l := range strings.SplitSeq(text, "\n") {
		counts[l]++
	}
	return counts
}

// IsExample reports whether a line stands inside a closed code fence or between
// <example> tags. A fence around the whole file does not count.
func (e *Edit) IsExample(number int) bool {
	if e.fenced != nil {
		return e.fenced[number]
	}
	e.fenced = map[int]bool{}
	lines := strings.Split(strings.TrimRight(e.After, "\n"), "\n")
	closer, opened := "", 0
	for i, text := range lines {
		text = strings.TrimRight(strings.TrimLeft(text, " \t>"), " \t")
		switch {
		case closer == "":
			closer, opened = closerOf(text), i+1
		case strings.HasPrefix(text, closer) && strings.Trim(text[len(closer):], "`~") == "":
			firstOld, _, _ := strings.Cut(e.Before, "\n")
			wrapsAll := opened == 1 && i == len(lines)-1 && e.Old.Exists && closerOf(firstOld) == ""
			for n := opened; n <= i && !wrapsAll; n++ {
				e.fenced[n] = true
			}
			closer = ""
		}
	}
	return e.fenced[number]
}

// closerOf returns what ends the example that a line opens, or "".
func closerOf(text string) string {
	if text == "<example>" {
		return "</example>"
	}
	if strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~") {
		if info := strings.TrimLeft(text, text[:1]); !strings.Contains(info, "`") {
			return text[:len(text)-len(info)]
		}
	}
	return ""
}

// A swap is one place where the diff removes or adds lines. Blank ones do not count.
type swap struct {
	removed []string
	added   int
}

// swapAt returns the place at which the diff adds a line.
func (e *Edit) swapAt(number int) swap {
	if e.swaps == nil {
		e.findSwaps()
	}
	if s := e.swaps[number]; s != nil {
		return *s
	}
	return swap{}
}

func (e *Edit) findSwaps() {
	e.swaps = map[int]*swap{}
	_, hunks, _ := strings.Cut(string(diff.Diff("", []byte(e.Before), "", []byte(e.After))), "\n+++ \n")
	current := &swap{}
	var at, unused int
	for text := range strings.Lines(hunks) {
		switch blank := strings.TrimSpace(text[1:]) == ""; {
		case text[0] == '@':
			_, _ = fmt.Sscanf(text, "@@ -%d,%d +%d", &unused, &unused, &at) // the diff's own header
			current = &swap{}
		case text[0] == '-' && !blank:
			current.removed = append(current.removed, strings.TrimSuffix(text[1:], "\n"))
		case text[0] == '+' && !blank:
			e.swaps[at] = current
			current.added++
		case text[0] == ' ' && !blank:
			current = &swap{}
		}
		if text[0] == '+' || text[0] == ' ' {
			at++
		}
	}
}

// lineAt returns the number of the line that holds an offset.
func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n")
}
