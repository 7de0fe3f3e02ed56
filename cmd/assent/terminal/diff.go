package terminal

import (
	"fmt"
	"strings"

	"assent/chatapi/render"
	"assent/gitops/ledger"
)

// Diff formats a patch for reading, with a heading for each file, line numbers, and changed words in reverse video.
// Each finding is shown under its line.
func Diff(patch string, findings ...ledger.Finding) (lines []Line) {
	for i, f := range render.Diff(patch) {
		if i > 0 {
			lines = append(lines, Line{})
		}
		lines = append(lines, Join(Bold.Of(f.Path), Yellow.Of(strings.Join(append([]string{""}, f.Notes...), "  "))))
		for i, hunk := range f.Hunks {
			if i > 0 {
				lines = append(lines, Faint.Of("    ⋮"))
			}
			for _, l := range hunk {
				lines = append(lines, diffLine(l))
				for _, found := range findings {
					isAtLine := found.OldLine == 0 && l.New == found.Line || l.Op == "-" && l.Old == found.OldLine
					if found.Path == f.Path && isAtLine {
						lines = append(lines, severity(found).Of("      ^ "+found.Severity+": "+found.Message))
					}
				}
			}
		}
	}
	return lines
}

// severity returns the style of a finding.
func severity(f ledger.Finding) Style {
	if f.Severity == "danger" {
		return Red.And(Bold)
	}
	return Yellow
}

func diffLine(l render.Line) Line {
	colour, number := map[string]Style{"+": Green, "-": Red, `\`: Faint}[l.Op], fmt.Sprintf("%5d ", l.New)
	switch l.Op {
	case "-":
		number = fmt.Sprintf("%5d ", l.Old)
	case `\`:
		number = "      "
	}
	line := Line{{Faint, number}, {colour, l.Op + " "}}
	for _, span := range l.Spans {
		piece := Piece{colour, strings.ReplaceAll(span.Text, "\r", "␍")}
		if span.Changed {
			piece.Style = colour.And(Reverse)
		}
		line = append(line, piece)
	}
	return line
}
