package render

import (
	"slices"
	"strings"
	"time"

	"assent/texts"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// markChanges marks the words that differ between each run of removed lines and the added lines that replace it.
func markChanges(hunk []Line, deadline time.Time) {
	for len(hunk) > 0 && time.Now().Before(deadline) {
		end := slices.IndexFunc(hunk, func(l Line) bool { return l.Op == " " }) + 1
		if end == 0 {
			end = len(hunk)
		}
		removed, before := side(hunk[:end], "-")
		added, after := side(hunk[:end], "+")
		hunk = hunk[end:]
		if changed, alike := compareWords(before, after); alike {
			mark(removed, changed[0])
			mark(added, changed[1])
		}
	}
}

// maxCompared limits the bytes compared. Each distinct word is encoded as a rune, and there must be enough valid runes.
const maxCompared = 32 << 10

// word matches one word. In scripts that put no spaces between words, each character counts as one.
var word = texts.Pattern(`(?s)[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[\pL\pM\pN_]+|[ \t]+|.`)

// compareWords reports, for each byte of before and of after, whether it is in a changed word. alike is false if the
// texts have so little in common that marks would be noise.
func compareWords(before, after string) (changed [2][]bool, alike bool) {
	if before == "" || after == "" || len(before)+len(after) > maxCompared {
		return changed, false
	}
	var words []string
	codes := map[string]rune{}
	encode := func(text string) (runes []rune) {
		for _, w := range word().FindAllString(text, -1) {
			if _, known := codes[w]; !known {
				codes[w], words = rune(len(words)), append(words, w)
			}
			runes = append(runes, codes[w])
		}
		return runes
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 100 * time.Millisecond
	parts, common := differ.DiffMainRunes(encode(before), encode(after), false), 0
	for i, part := range parts {
		var text strings.Builder
		for _, code := range part.Text {
			text.WriteString(words[code])
		}
		// Only spaces, between two changed words.
		isGap := i > 0 && i < len(parts)-1 && strings.Trim(text.String(), " ") == ""
		kept := part.Type == diffmatchpatch.DiffEqual && !isGap
		if kept {
			common += text.Len()
		}
		for side, lacks := range []diffmatchpatch.Operation{diffmatchpatch.DiffInsert, diffmatchpatch.DiffDelete} {
			for n := text.Len(); n > 0 && part.Type != lacks; n-- {
				changed[side] = append(changed[side], !kept)
			}
		}
	}
	return changed, 3*common >= min(len(before), len(after))
}

// mark splits the spans of lines at the edges of the changed words.
func mark(lines []*Line, changed []bool) {
	at := 0
	for _, line := range lines {
		cut := []Span{}
		for _, span := range line.Spans {
			for rest := span.Text; rest != ""; {
				n := 1
				for n < len(rest) && changed[at+n] == changed[at] {
					n++
				}
				cut = append(cut, Span{rest[:n], span.Class, changed[at]})
				rest, at = rest[n:], at+n
			}
		}
		line.Spans = cut
		at++ // the end of the line
	}
}
