// Package texts cleans, shortens, quotes and encodes text, so that what a user or a model wrote stays
// text wherever it is put: in a commit, a terminal, a chat message, a shell command or JSON.
package texts

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

const bom = "\ufeff"

// IsUTF16 reports whether data opens with a UTF-16 byte-order mark.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
}

// IsText reports whether data is UTF-8 that git would diff as text.
func IsText(data []byte) bool { return utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 }

// Plain returns UTF-8 data without a byte-order mark and with LF line endings.
func Plain(data []byte) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(data), bom), "\r\n", "\n")
}

// Restyle returns text in the style that old was saved in: with its byte-order
// mark, its line endings, and a final newline only if it had one. In a file of
// mixed endings, a line that stays keeps its own, so that it is not in the diff.
func Restyle(old []byte, text string) []byte {
	before, hadBOM := strings.CutPrefix(string(old), bom)
	if len(old) == 0 || text == "" {
		return []byte(text)
	}
	text = Plain([]byte(text))
	switch {
	case before == "":
	case !strings.HasSuffix(before, "\n"):
		text = strings.TrimSuffix(text, "\n")
	case !strings.HasSuffix(text, "\n"):
		text += "\n"
	}
	if strings.Contains(before, "\r\n") {
		text = withEndings(before, text)
	}
	if hadBOM {
		text = bom + text
	}
	return []byte(text)
}

// withEndings gives each line of text the ending that it has in before, or else the commonest one there.
func withEndings(before, text string) string {
	usual := "\n"
	if 2*strings.Count(before, "\r\n") >= strings.Count(before, "\n") {
		usual = "\r\n"
	}
	endings := map[string][]string{}
	for line := range strings.Lines(before) {
		if body, ok := strings.CutSuffix(line, "\n"); ok {
			body = strings.TrimSuffix(body, "\r")
			endings[body] = append(endings[body], line[len(body):])
		}
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		body, ended := strings.CutSuffix(line, "\n")
		out.WriteString(body)
		switch own := endings[body]; {
		case !ended:
		case len(own) > 0:
			out.WriteString(own[0])
			endings[body] = own[1:]
		default:
			out.WriteString(usual)
		}
	}
	return out.String()
}

// Append returns text with more added on lines of its own.
func Append(text, more string) string { return Terminated(text) + Terminated(more) }

// Terminated returns text with a final newline, unless it is empty.
func Terminated(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
