package precheck

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

const sendItWhole = "send the text itself, or use replace or append to change only a part"

// checkElision vetoes a rewrite that has a placeholder such as "rest unchanged" where text
// was removed, a redaction marker where a value was, or a file viewer's line numbers.
func checkElision(e *Edit) *Veto {
	if !e.Old.Exists || isFixture(e.Path) {
		return nil
	}
	var hunks map[int]*hunk
	budget := 64 // keeps a file with many placeholders from taking quadratic time
	for _, l := range e.Added() {
		grade, marker := gradePlaceholder(e.Path, l.Text), findMarker(l.Text)
		if grade == notPlaceholder && marker == nil || e.IsExample(l.Number) {
			continue
		}
		if hunks == nil {
			hunks = e.hunks()
		}
		s := hunks[l.Number]
		if s == nil || len(s.removed) == 0 {
			continue
		}
		budget--
		if budget < 0 {
			break
		}
		wasThere := func(old string) bool { return gradePlaceholder(e.Path, old) >= grade }
		if s.isLossEnough(grade) && !slices.ContainsFunc(s.removed, wasThere) {
			return veto(e.Path, l.Number, "the placeholder %q stands where text was removed; %s",
				strings.TrimSpace(l.Text), sendItWhole)
		}
		isHidden := func(old string) bool { return hides(l.Text, marker, old) }
		if marker != nil && slices.ContainsFunc(s.removed, isHidden) {
			return veto(e.Path, l.Number, "the marker %s stands where a value was; %s",
				l.Text[marker[0]:marker[1]], sendItWhole)
		}
	}
	return checkLineNumbers(e)
}

// isLossEnough reports whether the hunk removes enough lines to veto a placeholder of grade g. A less sure one needs 8.
func (s hunk) isLossEnough(g grade) bool {
	lost := len(s.removed) - (s.added - 1)
	return g == surePlaceholder && (lost > 0 || len(s.removed) > 2) || g == maybePlaceholder && lost >= 8
}

func findMarker(text string) []int {
	if !strings.ContainsAny(text, "[<*") {
		return nil
	}
	if lower := strings.ToLower(text); !strings.Contains(lower, "redacted") && !strings.Contains(lower, "truncated") {
		return nil
	}
	return marker().FindStringIndex(text)
}

// hides reports whether text is the line old, with the marker at these offsets in place of a part of it.
func hides(text string, marker []int, old string) bool {
	before, after := text[:marker[0]], text[marker[1]:]
	return strings.TrimSpace(before+after) != "" && len(old) > len(before)+len(after) &&
		strings.HasPrefix(old, before) && strings.HasSuffix(old, after) && findMarker(old) == nil
}

// checkLineNumbers vetoes a rewrite in which the old lines come back with line numbers in front.
func checkLineNumbers(e *Edit) *Veto {
	if ext := path.Ext(e.Path); ext == ".tsv" || ext == ".csv" {
		return nil
	}
	var had map[string]int
	var first Line
	var length, copied, expected, enough int
	for _, l := range e.Added() {
		n, text, ok := cutLineNumber(l.Text)
		if !ok {
			continue
		}
		if had == nil {
			had, enough = countLines(e.Before), max(3, nonBlankLines(e.Before)/2)
		}
		if n != expected || l.Number != first.Number+length {
			first, length, copied = l, 0, 0
		}
		length, expected = length+1, n+1
		if strings.TrimSpace(text) != "" && had[text]+had[strings.TrimPrefix(text, " ")] > 0 {
			copied++
		}
		if copied >= enough && !e.IsExample(l.Number) {
			return veto(e.Path, first.Number,
				"these lines begin with a viewer's line numbers; send the text without them")
		}
	}
	return nil
}

func cutLineNumber(text string) (n int, rest string, ok bool) {
	text = strings.TrimPrefix(strings.TrimLeft(text, " "), "L")
	rest = strings.TrimLeft(text, "0123456789")
	if len(rest) == len(text) {
		return 0, "", false
	}
	n, _ = strconv.Atoi(text[:len(text)-len(rest)]) // an overflow only breaks the run of numbers
	for _, bar := range []string{"\t", "|", " |", "→", "│", " │", ":"} {
		if rest, ok := strings.CutPrefix(rest, bar); ok {
			return n, rest, true
		}
	}
	return 0, "", false
}
