package precheck

import (
	"fmt"
	"strings"

	"assent/texts"

	"github.com/rogpeppe/go-internal/diff"
)

// An Edit is a change to one file, seen as lines of text. It computes the added and removed lines on first use.
type Edit struct {
	Change
	Before, After string // without a byte-order mark, and with LF line endings

	added, removed []Line
	fenced         map[int]bool
}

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

// skippable returns the length of a prefix of whole lines that both versions share, less some context.
// The rules skip that prefix, so that appending to a long file is cheap to check.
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

// A Line is a line of the new file or, if IsRemoved, of the old file. Number starts at 1.
type Line struct {
	Number    int
	Text      string
	IsRemoved bool
}

// Added returns the lines that occur more often in the new file than in the old, so not a line that only moved.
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
		number++
		if had[l] > 0 {
			had[l]--
		} else {
			lines = append(lines, Line{number, l, isRemoved})
		}
	}
	return lines
}

// PlaceOf returns the line number in the new file at which a removed line would have been.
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

// IsExample reports whether a line of the new file is inside a closed code fence or
// between <example> tags. A fence that was added around the whole file does not count.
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

// closerOf returns the closing fence or tag for a line that opens an example, or "" for any other line.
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

// A hunk is a run of removed and added lines in the diff. Blank lines are ignored.
type hunk struct {
	removed []string
	added   int
}

// hunks returns the hunk of each added line, by the line's number.
func (e *Edit) hunks() map[int]*hunk {
	byLine := map[int]*hunk{}
	_, hunks, _ := strings.Cut(string(diff.Diff("", []byte(e.Before), "", []byte(e.After))), "\n+++ \n")
	current := &hunk{}
	var at, unused int
	for text := range strings.Lines(hunks) {
		switch blank := strings.TrimSpace(text[1:]) == ""; {
		case text[0] == '@':
			_, _ = fmt.Sscanf(text, "@@ -%d,%d +%d", &unused, &unused, &at) // a generated header always parses
			current = &hunk{}
		case text[0] == '-' && !blank:
			current.removed = append(current.removed, strings.TrimSuffix(text[1:], "\n"))
		case text[0] == '+' && !blank:
			byLine[at] = current
			current.added++
		case text[0] == ' ' && !blank:
			current = &hunk{}
		}
		if text[0] == '+' || text[0] == ' ' {
			at++
		}
	}
	return byLine
}

// lineAt returns the number of the line of text that contains the byte at offset.
func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n")
}
