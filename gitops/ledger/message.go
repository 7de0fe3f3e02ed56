package ledger

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"assent/gitops"
)

// Free text may come from a model. In a commit or a note every line of it is
// indented, so that none can pass for a trailer.
const margin = "    "

// Clean returns free text without the characters that would let it pose as
// something else in a commit or on a terminal.
func Clean(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r >= 0xe0000 && r <= 0xe007f:
			return -1
		}
		return r
	}, text))
}

// OneLine returns free text, cleaned, as a single line.
func OneLine(text string) string { return strings.Join(strings.Fields(Clean(text)), " ") }

func indent(text string) string {
	var out strings.Builder
	for line := range strings.Lines(Clean(text)) {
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

// Claim returns the proposal that a commit's trailer says it is, or 0.
func Claim(c gitops.Commit) int {
	_, trailers := parseMessage(c.Message)
	id, _ := strconv.Atoi(trailers["Proposal"])
	return id
}

// Inert returns a line from which no forge or messenger makes a mention, a
// reference or a link. The characters that would are replaced by their likenesses.
func Inert(line string) string {
	line = strings.NewReplacer("@", "＠", "#", "＃", "<", "‹", ">", "›", "[", "［", "://", "∶//", "GH-", "GH‑", "gh-", "gh‑").Replace(OneLine(line))
	return regexp.MustCompile(`(\w)\.(\pL)`).ReplaceAllString(line, "$1․$2")
}
