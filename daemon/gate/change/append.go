package change

import (
	"bytes"
	"path"
	"strings"

	"assent/gitops"
	"assent/texts"
)

// Adding lines at the end of a Markdown file is the commonest change, and git calls any two of them a conflict. So an
// append is handled as just its text: a rebase puts it at the end, and an undo can take it out of the middle.

// Appended returns the lines that c adds to a Markdown file, if that is all it does.
func Appended(c gitops.Change) (string, bool) {
	if path.Ext(c.Path) != ".md" || !isTextFile(c.Old) || !c.New.Exists() || len(c.New.Data) <= len(c.Old.Data) {
		return "", false
	}
	added, ok := bytes.CutPrefix(c.New.Data, c.Old.Data)
	if ok && c.New.Mode == c.Old.Mode && isNormalText(c.Old) && isNormalText(c.New) {
		return string(added), len(bytes.TrimSpace(added)) > 0 // the usual case, without copying a long file
	}
	text, ok := strings.CutPrefix(lines(c.New), lines(c.Old))
	if !ok || strings.TrimSpace(text) == "" {
		return "", false
	}
	return text, WithText(c.Old, lines(c.Old)+text).Equal(c.New)
}

// isNormalText reports whether f ends with a newline, and has no CR and no byte-order mark.
func isNormalText(f gitops.File) bool {
	return bytes.HasSuffix(f.Data, []byte("\n")) && !bytes.ContainsRune(f.Data, '\r') &&
		!bytes.HasPrefix(f.Data, []byte("\ufeff"))
}

func isTextFile(f gitops.File) bool {
	return f.Exists() && f.Mode.IsRegular() && texts.IsText(f.Data)
}

// lines returns f's text with LF line endings, a final newline and no byte-order mark.
func lines(f gitops.File) string { return texts.Terminated(texts.Plain(f.Data)) }

// WithText returns a file with text as its content, and with f's mode, line endings and byte-order mark.
func WithText(f gitops.File, text string) gitops.File {
	return gitops.NewFile(texts.Restyle(f.Data, text), f.Mode)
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

// hasAppend reports whether the lines of text occur more often in current than in old.
func hasAppend(old, current gitops.File, text string) bool {
	return isTextFile(current) && len(occurrences(lines(current), text)) > len(occurrences(lines(old), text))
}

// withoutAppend removes from current the text that was appended to old. If the text occurs more than once, it removes
// the copy whose preceding text best matches the end of old.
func withoutAppend(old, current gitops.File, text string) gitops.File {
	oldText, file := lines(old), lines(current)
	best, longest := 0, 0
	for _, at := range occurrences(file, text) {
		n := 0
		for n < at && n < len(oldText) && file[at-1-n] == oldText[len(oldText)-1-n] {
			n++
		}
		if n >= longest {
			best, longest = at, n
		}
	}
	return WithText(current, file[:best]+file[best+len(text):])
}
