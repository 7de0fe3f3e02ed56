package telegram

import (
	"slices"
	"strings"
	"unicode"
)

// A styledText is a text of any length, of which assent did not write all. Each of its bytes has one style.
type styledText struct {
	text   []byte
	styles []style
}

func (t *styledText) add(s style, text string) *styledText {
	t.text = append(t.text, text...)
	t.styles = append(t.styles, slices.Repeat([]style{s}, len(text))...)
	return t
}

func (t *styledText) join(more *styledText) *styledText {
	t.text, t.styles = append(t.text, more.text...), append(t.styles, more.styles...)
	return t
}

// messages cuts the text into messages within Telegram's limits, in which nothing can be tapped.
func (t *styledText) messages() (all []*message) {
	text, styles := strings.TrimRightFunc(string(t.text), unicode.IsSpace), t.styles
	for text != "" {
		part := firstPart(text, maxLength)
		m := inertMessage(part, styles)
		for len(m.entities) > maxEntities {
			part = firstPart(text, length(part)/2)
			m = inertMessage(part, styles)
		}
		if m.length > 0 {
			all = append(all, m)
		}
		text, styles = text[len(part):], styles[len(part):]
	}
	return all
}

// inertMessage returns text in the styles of its bytes, without the blank lines around it. Telegram looks for links in
// the whole of a message, so a word that it could act on becomes code, whatever styles its letters had.
func inertMessage(text string, styles []style) *message {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	trimmed := strings.TrimLeft(text, "\n")
	text, styles = trimmed, slices.Clone(styles[len(text)-len(trimmed):len(text)])
	for _, word := range tappableWord().FindAllStringIndex(text, -1) {
		for i := word[0]; i < word[1]; i++ {
			if styles[i] != pre {
				styles[i] = code
			}
		}
	}
	m, start := new(message), 0
	for i := range len(text) {
		if i+1 == len(text) || styles[i+1] != styles[i] {
			m.add(styles[i], text[start:i+1])
			start = i + 1
		}
	}
	return m
}
