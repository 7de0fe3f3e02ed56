package ledger

import (
	"strings"

	"assent/texts"
)

// Free text may come from a model. In a commit or a note every line of it is
// indented, so that none can pass for a trailer.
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

// parseMessage returns the indented text after a subject, and the trailers.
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
