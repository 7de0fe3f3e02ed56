package tools

import (
	"regexp"
	"strings"
)

var (
	// escapedBreak matches a written-out \n where Markdown would begin a line: before a heading, an item or a sentence.
	escapedBreak = regexp.MustCompile(`\\n *(?:#+ |[-*+>] |\d+[.)] |---|\p{Lu}\p{Ll})|\\n\\n[^\s\\"']`)
	codeSpan     = regexp.MustCompile("`[^`]*`")
	unescaper    = strings.NewReplacer(`\\`, `\`, `\r\n`, "\n", `\n`, "\n", `\t`, "\t", `\"`, `"`)
)

// asMeant returns Markdown with its line breaks, if a model has escaped it twice and so written it all on one line.
// A text that has a real break, or that only speaks of \n, stays as it is.
func asMeant(text string) string {
	hasBreak := strings.Contains(strings.TrimSpace(text), "\n")
	if hasBreak || !escapedBreak.MatchString(codeSpan.ReplaceAllString(text, "")) {
		return text
	}
	return unescaper.Replace(text)
}
