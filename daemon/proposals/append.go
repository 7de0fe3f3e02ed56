package proposals

import (
	"path"
	"strings"

	"assent/configs"
	"assent/gitops"
)

// Adding lines to the end of a Markdown file is the commonest change, and git
// calls any two of them a conflict. So an append is kept as its text: it always
// goes at the end, and it can be taken out of the middle.

// appended returns the lines that c adds to a Markdown file, if that is all it does.
func appended(c gitops.Change) (string, bool) {
	if path.Ext(c.Path) != ".md" || !isTextFile(c.Old) || !c.New.Exists() || len(c.New.Data) <= len(c.Old.Data) {
		return "", false
	}
	text, ok := strings.CutPrefix(lines(c.New), lines(c.Old))
	if !ok || strings.TrimSpace(text) == "" {
		return "", false
	}
	return text, withText(c.Old, lines(c.Old)+text).Equal(c.New)
}

func isTextFile(f gitops.File) bool {
	return f.Exists() && f.Mode.IsRegular() && configs.IsText(f.Data)
}

// lines returns a file as plain text in which every line is ended.
func lines(f gitops.File) string { return configs.Terminated(configs.Plain(f.Data)) }

// withText returns f with other text, in the same mode and style.
func withText(f gitops.File, text string) gitops.File {
	return gitops.NewFile(configs.Restyle(f.Data, text), f.Mode)
}

// occurrences returns the offsets at which text stands in a file as whole lines.
func occurrences(file, text string) []int {
	var found []int
	at := 0
	for line := range strings.Lines(file) {
		if strings.HasPrefix(file[at:], text) {
			found = append(found, at)
		}
		at += len(line)
	}
	return found
}

// withoutAppend takes the text that was appended to old out of current, if it is
// still there whole. Where it stands more than once, the same lines that old
// already had are passed over.
func withoutAppend(old, current gitops.File, text string) (gitops.File, bool) {
	file := lines(current)
	found, earlier := occurrences(file, text), len(occurrences(lines(old), text))
	if !isTextFile(current) || len(found) <= earlier {
		return gitops.File{}, false
	}
	at := found[earlier]
	return withText(current, file[:at]+file[at+len(text):]), true
}
