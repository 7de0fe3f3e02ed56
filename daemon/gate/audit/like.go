package audit

import (
	"slices"
	"strings"
	"unicode"

	"assent/daemon/gate/proposals"
)

// changedLines returns the lines that a patch removes and adds, each with its sign.
func changedLines(patch string) (lines []string) {
	inHunk := false
	for line := range strings.Lines(patch) {
		inHunk = strings.HasPrefix(line, "@@") || inHunk && !strings.HasPrefix(line, "diff ")
		if inHunk && (line[0] == '+' || line[0] == '-') {
			lines = append(lines, line)
		}
	}
	return lines
}

// A gist is what a change is compared by: where it is made, and the words that it adds.
type gist struct {
	id    int
	place string // the paths, and the lines that it removes
	words map[string]bool
}

func gistOf(p *proposals.Proposal) gist {
	g := gist{id: p.ID, words: map[string]bool{}}
	for _, f := range p.Files {
		g.place += f.Path + "\n"
	}
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	var removed []string
	for _, line := range changedLines(p.Diff) {
		if line[0] == '-' {
			removed = append(removed, line)
			continue
		}
		for word := range strings.FieldsFuncSeq(strings.ToLower(line), isGap) {
			g.words[word] = true
		}
	}
	g.place += strings.Join(removed, "")
	return g
}

// isLike reports whether two changes are made in one place, and share 70% of all their words.
func (g gist) isLike(other gist) bool {
	if g.place != other.place {
		return false
	}
	shared := 0
	for word := range g.words {
		if other.words[word] {
			shared++
		}
	}
	return 10*shared >= 7*(len(g.words)+len(other.words)-shared)
}

// group sets Like in the open proposals of a list that runs newest first, and has diffs.
func group(list []*proposals.Proposal) {
	var firsts []gist
	for _, p := range slices.Backward(list) {
		if !p.State.IsOpen() {
			continue
		}
		g := gistOf(p)
		if i := slices.IndexFunc(firsts, g.isLike); i >= 0 {
			p.Like = firsts[i].id
		} else {
			firsts = append(firsts, g)
		}
	}
}
