// Package terminal draws text on a terminal and reads from one.
//
// Much of the text comes from a model, so text and style are kept apart. Only [Line.Paint] adds escape sequences, and
// it makes any that are in the text visible and harmless.
package terminal

import (
	"fmt"
	"slices"
	"strings"

	"assent/texts"

	"github.com/rivo/uniseg"
)

// A Style is the parameters of an ANSI escape sequence for colour and emphasis (SGR).
type Style string

// The styles.
const (
	Plain     Style = ""
	Bold      Style = "1"
	Faint     Style = "2"
	Italic    Style = "3"
	Underline Style = "4"
	Reverse   Style = "7"
	Struck    Style = "9"
	Red       Style = "31"
	Green     Style = "32"
	Yellow    Style = "33"
	Blue      Style = "34"
	Magenta   Style = "35"
	Cyan      Style = "36"
)

// And returns both styles at once.
func (s Style) And(other Style) Style { return Style(strings.Trim(string(s+";"+other), ";")) }

// Of returns text in this style.
func (s Style) Of(text string) Line { return Line{{s, text}} }

// A Line is a sequence of styled pieces of text.
type Line []Piece

// A Piece is a part of a [Line].
type Piece struct {
	Style Style
	Text  string
}

// Join puts lines end to end.
func Join(parts ...Line) Line { return slices.Concat(parts...) }

// Paint returns the line as it is written to a terminal, with styles or without.
func (l Line) Paint(styled bool) string {
	var out strings.Builder
	for _, p := range l {
		if text := texts.Printable(p.Text); styled && p.Style != Plain && text != "" {
			fmt.Fprintf(&out, "\x1b[%sm%s\x1b[0m", p.Style, text)
		} else {
			out.WriteString(text)
		}
	}
	return out.String()
}

// Width returns how many columns the line takes.
func (l Line) Width() int { return uniseg.StringWidth(l.Paint(false)) }

// Pad fills the line with spaces to a width.
func (l Line) Pad(width int) Line {
	return Join(l, Plain.Of(strings.Repeat(" ", max(width-l.Width(), 0))))
}

// Wrap breaks a line at its newlines, and between words to fit a width. A word
// that is too long by itself is broken anywhere.
func (l Line) Wrap(width int) []Line {
	lines, used := []Line{{}}, 0
	put := func(style Style, text string) {
		if needs := uniseg.StringWidth(strings.TrimRight(text, " \n")); used > 0 && needs > 0 && used+needs > width {
			lines, used = append(lines, Line{}), 0
		}
		text, ends := strings.CutSuffix(text, "\n")
		for used+uniseg.StringWidth(text) > width && strings.HasSuffix(text, " ") {
			text = text[:len(text)-1]
		}
		last := &lines[len(lines)-1]
		if n := len(*last) - 1; n >= 0 && (*last)[n].Style == style {
			(*last)[n].Text += text
		} else {
			*last = append(*last, Piece{style, text})
		}
		used += uniseg.StringWidth(text)
		if ends {
			lines, used = append(lines, Line{}), 0
		}
	}
	for _, p := range l {
		rest, state := strings.NewReplacer("\t", "    ", "\r", "").Replace(texts.Printable(p.Text)), -1
		for rest != "" {
			var word string
			word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
			if uniseg.StringWidth(word) <= width {
				put(p.Style, word)
				continue
			}
			for letters := uniseg.NewGraphemes(word); letters.Next(); {
				put(p.Style, letters.Str())
			}
		}
	}
	return lines
}

// Columns aligns rows of cells, with gap between them.
func Columns(rows [][]Line, gap Line) []Line {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], cell.Width())
		}
	}
	lines := make([]Line, len(rows))
	for n, row := range rows {
		for len(row) > 0 && row[len(row)-1].Width() == 0 && strings.TrimSpace(gap.Paint(false)) == "" {
			row = row[:len(row)-1]
		}
		for i, cell := range row {
			if i < len(row)-1 {
				cell = Join(cell.Pad(widths[i]), gap)
			}
			lines[n] = append(lines[n], cell...)
		}
	}
	return lines
}
