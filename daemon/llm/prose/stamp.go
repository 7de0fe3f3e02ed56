package prose

import (
	"strings"
	"time"

	"assent/texts"
)

// Stamp returns the text that tells a model when a message was sent, such as "[sent Mon 2006-01-02 15:04]".
func Stamp(sent time.Time) string { return stampOpen + sent.Format(" Mon 2006-01-02 15:04]") }

const (
	stampOpen    = "[sent"
	longestStamp = 48 // bytes, with room for a model's own way to write a date
)

// stamp matches a [Stamp] as models copy it, with the white space before it.
var stamp = texts.Pattern(`(?i)\s*\[sent:? [^\]\n]{0,24}\d{4}[^\]\n]{0,12}\d:\d\d[^\]\n]{0,4}\]`)

// WithoutStamps returns a reply without the stamps that its model has copied into it.
func WithoutStamps(reply string) string { return stamp().ReplaceAllString(reply, "") }

// cutStamp removes whole stamps from streamed text, and splits off an ending that may be the start of another
// stamp, or the line breaks before one.
func cutStamp(text string) (ready, held string) {
	text = WithoutStamps(text)
	end := len(text)
	if at := strings.LastIndexByte(text, '['); at >= 0 {
		rest := strings.ToLower(text[at:])
		isOpen := strings.HasPrefix(rest, stampOpen) && len(rest) < longestStamp && !strings.ContainsAny(rest, "]\n")
		if isOpen || strings.HasPrefix(stampOpen, rest) {
			end = at
		}
	}
	end = len(strings.TrimRight(text[:end], "\r\n"))
	return text[:end], text[end:]
}
