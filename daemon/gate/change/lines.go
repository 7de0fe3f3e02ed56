package change

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"assent/gitops"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// A hunk replaces base[from:to] with its lines.
type hunk struct {
	from, to   int
	lines      []string
	isProposed bool
}

func splitLines(text string) []string { return slices.Collect(strings.Lines(text)) }

// diff returns the hunks that turn base into other. A hunk that removes as many lines as it adds is split into single
// lines, so that edits of neighbouring lines do not conflict.
func diff(base, other []string) (hunks []hunk) {
	runes := map[string]rune{} // the library diffs runes, so each distinct line gets a rune
	toRunes := func(lines []string) (word []rune) {
		for _, line := range lines {
			if runes[line] == 0 {
				runes[line] = 0x10000 + rune(len(runes))
			}
			word = append(word, runes[line])
		}
		return word
	}
	var h hunk
	at := 0 // the position in other
	steps := diffmatchpatch.New().DiffMainRunes(toRunes(base), toRunes(other), false)
	for _, step := range append(steps, diffmatchpatch.Diff{Type: diffmatchpatch.DiffEqual}) {
		n := utf8.RuneCountInString(step.Text)
		switch step.Type {
		case diffmatchpatch.DiffDelete:
			h.to += n
		case diffmatchpatch.DiffInsert:
			h.lines, at = append(h.lines, other[at:at+n]...), at+n
		default:
			hunks = append(hunks, h.byLine()...)
			h, at = hunk{from: h.to + n, to: h.to + n}, at+n
		}
	}
	return hunks
}

func (h hunk) byLine() (hunks []hunk) {
	if h.to-h.from != len(h.lines) {
		return []hunk{h}
	}
	for i := range h.lines {
		hunks = append(hunks, hunk{from: h.from + i, to: h.from + i + 1, lines: h.lines[i : i+1]})
	}
	return hunks
}

// A Part is a section of a merged file: either merged text, or the two versions that conflict there.
type Part struct {
	Text     string `json:"text"`
	Conflict bool   `json:"conflict,omitempty"`
	Main     string `json:"main"`
	Proposed string `json:"proposed"`
}

// mergeLines is a three-way merge of texts that each end with a newline. Unlike git, it needs no unchanged line between
// two changes. They conflict only if both change the same line, or one adds inside a passage that the other rewrites.
// If both add at the same place, current's lines come first.
func mergeLines(baseText, current, proposed string) (parts []Part) {
	base := splitLines(baseText)
	mains := diff(base, splitLines(current))
	all := slices.Clone(mains)
	for _, h := range diff(base, splitLines(proposed)) {
		h.isProposed = true
		if !slices.ContainsFunc(mains, h.isAddedBy) {
			all = append(all, h)
		}
	}
	slices.SortStableFunc(all, func(a, b hunk) int { return cmp.Or(a.from-b.from, a.to-b.to) })

	var text strings.Builder
	at := 0
	for len(all) > 0 {
		from, to, n := all[0].from, all[0].to, 1
		for ; n < len(all) && all[n].from < to; n++ {
			to = max(to, all[n].to)
		}
		text.WriteString(strings.Join(base[at:from], ""))
		mine, theirs := side(base, from, to, all[:n], false), side(base, from, to, all[:n], true)
		switch {
		case n == 1:
			text.WriteString(strings.Join(all[0].lines, ""))
		case mine == theirs:
			text.WriteString(mine)
		default:
			parts = append(parts, Part{Text: text.String()}, Part{Conflict: true, Main: mine, Proposed: theirs})
			text.Reset()
		}
		at, all = to, all[n:]
	}
	return append(parts, Part{Text: text.String() + strings.Join(base[at:], "")})
}

// isAddedBy reports whether h only adds text that another hunk adds at the same place.
func (h hunk) isAddedBy(other hunk) bool {
	if h.from != h.to || h.from < other.from || h.from > other.to {
		return false
	}
	text := strings.Join(h.lines, "")
	return strings.TrimSpace(text) != "" && len(occurrences(strings.Join(other.lines, ""), text)) > 0
}

// side returns base[from:to] with only the proposed hunks applied, or with only the others.
func side(base []string, from, to int, hunks []hunk, isProposed bool) string {
	var lines []string
	for _, h := range hunks {
		if h.isProposed == isProposed {
			lines, from = append(append(lines, base[from:h.from]...), h.lines...), h.to
		}
	}
	return strings.Join(append(lines, base[from:to]...), "")
}

// mergeByLine is like [mergeLines], but returns one text, which is valid only if the merge is clean.
func mergeByLine(base, current, proposed string) (merged string, clean bool) {
	parts := mergeLines(base, current, proposed)
	return parts[0].Text, len(parts) == 1
}

// Select returns the old file of c with only those hunks applied that isWanted accepts. It is given the old file with
// one hunk applied.
func Select(c gitops.Change, isWanted func(gitops.File) bool) gitops.File {
	base := splitLines(lines(c.Old))
	with := func(hunks ...hunk) gitops.File { return WithText(c.New, side(base, 0, len(base), hunks, false)) }
	wanted := slices.DeleteFunc(diff(base, splitLines(lines(c.New))), func(h hunk) bool { return !isWanted(with(h)) })
	if len(wanted) == 0 {
		return c.Old
	}
	return with(wanted...)
}
