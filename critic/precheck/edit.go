package precheck

import (
	"fmt"
	"strings"

	"assent/configs"

	"github.com/rogpeppe/go-internal/diff"
)

// An edit is a change to one file, with what the rules ask of its lines. Each
// answer is worked out at most once, and only if a rule needs it.
type edit struct {
	Change
	before, after string // as plain text

	added  []line
	fenced map[int]bool
	beside map[int][]string
}

func newEdits(changes []Change) []*edit {
	edits := make([]*edit, len(changes))
	for i, c := range changes {
		edits[i] = &edit{Change: c, before: configs.Plain(c.Old.Data), after: configs.Plain(c.New.Data)}
	}
	return edits
}

// A line is a line of the new file, counted from 1.
type line struct {
	number int
	text   string
}

// addedLines returns the lines that the new file has more often than the old.
// A line that only moved is not among them.
func (e *edit) addedLines() []line {
	if e.added != nil {
		return e.added
	}
	e.added = []line{}
	had := countLines(e.before)
	number := 0
	for text := range strings.SplitSeq(e.after, "\n") {
		number++
		if had[text] > 0 {
			had[text]--
		} else {
			e.added = append(e.added, line{number, text})
		}
	}
	return e.added
}

func countLines(text string) map[string]int {
	counts := make(map[string]int, strings.Count(text, "\n"))
	for l := range strings.SplitSeq(text, "\n") {
		counts[l]++
	}
	return counts
}

// isExample reports whether a line stands inside a closed code fence.
func (e *edit) isExample(number int) bool {
	if e.fenced != nil {
		return e.fenced[number]
	}
	e.fenced = map[int]bool{}
	fence, opened := "", 0
	for i, text := range strings.Split(e.after, "\n") {
		text = strings.TrimRight(strings.TrimLeft(text, " \t>"), " \t")
		if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
			continue
		}
		info := strings.TrimLeft(text, text[:1])
		if fence == "" && !strings.Contains(info, "`") {
			fence, opened = text[:len(text)-len(info)], i+1
		} else if fence != "" && info == "" && strings.HasPrefix(text, fence) {
			for n := opened; n <= i; n++ {
				e.fenced[n] = true
			}
			fence = ""
		}
	}
	return e.fenced[number]
}

// removedBeside returns the non-blank lines that the diff removes at the place
// where it adds a line.
func (e *edit) removedBeside(number int) []string {
	if e.beside != nil {
		return e.beside[number]
	}
	e.beside = map[int][]string{}
	_, hunks, _ := strings.Cut(string(diff.Diff("", []byte(e.before), "", []byte(e.after))), "\n+++ \n")
	var removed []string
	var at, unused int
	for text := range strings.Lines(hunks) {
		blank := strings.TrimSpace(text[1:]) == ""
		switch text[0] {
		case '@':
			_, _ = fmt.Sscanf(text, "@@ -%d,%d +%d", &unused, &unused, &at) // the diff's own header
			removed = nil
		case '-':
			if !blank {
				removed = append(removed, strings.TrimSuffix(text[1:], "\n"))
			}
		case '+':
			e.beside[at] = removed
			at++
		case ' ':
			if at++; !blank {
				removed = nil
			}
		}
	}
	return e.beside[number]
}

// lineAt returns the number of the line that holds an offset.
func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n")
}
