package tools

import (
	"strings"

	"assent/texts"
)

var (
	// escapedBreak matches a written-out \n where Markdown would begin a line: before a heading, an item or a sentence.
	escapedBreak = texts.Pattern(`\\n *(?:#+ |[-*+>] |\d+[.)] |---|\p{Lu}\p{Ll})|\\n\\n[^\s\\"']`)
	codeSpan     = texts.Pattern("`[^`]*`")
	unescaper    = strings.NewReplacer(`\\`, `\`, `\r\n`, "\n", `\n`, "\n", `\t`, "\t", `\"`, `"`)
)

// unescapeMarkdown restores the line breaks of Markdown that a model has escaped twice, and so written on one line.
// Text that has a real line break, or that only mentions \n, is returned unchanged.
func unescapeMarkdown(text string) string {
	hasBreak := strings.Contains(strings.TrimSpace(text), "\n")
	if hasBreak || !escapedBreak().MatchString(codeSpan().ReplaceAllString(text, "")) {
		return text
	}
	return unescaper.Replace(text)
}
