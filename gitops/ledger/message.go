package ledger

import (
	"strings"

	"assent/texts"
)

// margin indents every line of free text in a commit or a note, so that a model's text cannot pass for a trailer.
const margin = "    "

func indent(text string) string {
	var out strings.Builder
	for line := range strings.Lines(texts.Clean(text)) {
		if line = strings.TrimSuffix(line, "\n"); line != "" {
			out.WriteString(margin + line)
		}
		out.WriteString("\n")
	}
	return out.String()
}

func paragraph(text string) string {
	if text = indent(text); text != "" {
		return text + "\n"
	}
	return ""
}

// parseMessage returns a commit message's indented text, without the indentation, and its trailers.
func parseMessage(message string) (text string, trailers map[string]string) {
	_, rest, _ := strings.Cut(message, "\n")
	var body strings.Builder
	trailers = map[string]string{}
	for line := range strings.Lines(rest) {
		if strings.HasPrefix(line, margin) || line == "\n" {
			body.WriteString(strings.TrimPrefix(line, margin))
		} else if key, value, ok := strings.Cut(line, ": "); ok {
			trailers[key] = strings.TrimSpace(value)
		}
	}
	return strings.TrimSpace(body.String()), trailers
}
