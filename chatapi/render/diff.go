package render

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A File is one file's part of a diff.
type File struct {
	Path  string   `json:"path"`
	Notes []string `json:"notes"` // other facts from the diff's header, such as a new file mode
	Hunks [][]Line `json:"hunks"`
}

// A Line is a line of a hunk.
type Line struct {
	Op    string `json:"op"` // "+", "-", " ", or `\` for a remark on the line before
	Old   int    `json:"old,omitempty"`
	New   int    `json:"new,omitempty"`
	Spans []Span `json:"spans"`
}

// Diff parses one of the gate's diffs, highlights it, and marks the words that
// changed. It ignores the hunks' line counts, which masking a secret can make wrong.
func Diff(patch string) []File {
	files := []File{}
	var was, is int
	for line := range strings.Lines(patch) {
		line = strings.TrimSuffix(line, "\n")
		names, opens := strings.CutPrefix(line, "diff --git ")
		if opens || len(files) == 0 {
			files = append(files, File{Path: pathIn(names), Notes: []string{}, Hunks: [][]Line{}})
		}
		f := &files[len(files)-1]
		switch word, _, _ := strings.Cut(line, " "); {
		case word == "@@":
			was, is = firstLine(line, " -"), firstLine(line, " +")
			f.Hunks = append(f.Hunks, []Line{})
		case len(f.Hunks) > 0:
			l := Line{Op: " ", Spans: []Span{{Text: line}}}
			if strings.IndexAny(line, `+- \`) == 0 {
				l.Op, l.Spans[0].Text = line[:1], line[1:]
			}
			if l.Op == " " || l.Op == "-" {
				l.Old, was = was, was+1
			}
			if l.Op == " " || l.Op == "+" {
				l.New, is = is, is+1
			}
			f.Hunks[len(f.Hunks)-1] = append(f.Hunks[len(f.Hunks)-1], l)
		case !slices.Contains([]string{"diff", "index", "---", "+++"}, word):
			note := strings.Replace(strings.TrimSuffix(line, " mode 100644"), " mode 100755", ", executable", 1)
			f.Notes = append(f.Notes, note)
			if word == "old" || strings.HasPrefix(line, "new mode") {
				f.Notes[len(f.Notes)-1] = line
			}
		}
	}
	deadline := time.Now().Add(decoratingTime)
	for _, f := range files {
		for _, hunk := range f.Hunks {
			if time.Now().Before(deadline) {
				highlight(hunk, strings.TrimPrefix(path.Ext(f.Path), "."))
				markChanges(hunk, deadline)
			}
		}
	}
	return files
}

// decoratingTime bounds the time spent on highlighting a diff. The rest of it is left plain.
const decoratingTime = 2 * time.Second

// pathIn returns PATH from "a/PATH b/PATH". The gate's diffs have no renames, so both halves are the same length.
func pathIn(names string) string {
	name := strings.TrimPrefix(names[len(names)/2:], " ")
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	return strings.TrimPrefix(name, "b/")
}

func firstLine(header, side string) (n int) {
	_, rest, _ := strings.Cut(header, side)
	_, _ = fmt.Sscanf(rest, "%d", &n) // if the header has no number, the lines are not numbered
	return n
}

func (l Line) text() string {
	var text strings.Builder
	for _, span := range l.Spans {
		text.WriteString(span.Text)
	}
	return text.String()
}

// side returns the lines whose Op is in ops, and their text joined by newlines.
func side(lines []Line, ops string) (picked []*Line, text string) {
	var texts []string
	for i, l := range lines {
		if strings.Contains(ops, l.Op) {
			picked, texts = append(picked, &lines[i]), append(texts, l.text())
		}
	}
	return picked, strings.Join(texts, "\n")
}

// highlight highlights a hunk. It lexes the old and the new text each as a whole, since a comment or a string can span
// lines.
func highlight(hunk []Line, lang string) {
	for _, ops := range []string{" -", " +"} {
		lines, text := side(hunk, ops)
		for i, spans := range splitLines(Code(lang, text))[:len(lines)] {
			lines[i].Spans = spans
		}
	}
}
