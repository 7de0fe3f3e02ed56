package audit

import (
	"slices"
	"strings"
	"unicode"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/gitops"
)

// A fingerprint is what two proposals are compared by: where a change is made, and the words that it adds.
type fingerprint struct {
	id       int
	location string // the paths, and the lines that it removes
	words    map[string]bool
}

func fingerprintOf(p *proposals.Proposal) fingerprint {
	g := fingerprint{id: p.ID, location: p.Place, words: map[string]bool{}}
	for _, f := range p.Files {
		g.location += f.Path + "\n"
	}
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	var removed []string
	for _, line := range gitops.ChangedLines(p.Diff) {
		if line[0] == '-' {
			removed = append(removed, line)
			continue
		}
		text := configs.NewMemory(line[1:]).Fact() // without the date, which a day's memories all share
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), isSeparator) {
			g.words[word] = true
		}
	}
	g.location += strings.Join(removed, "")
	return g
}

// isSimilar reports whether two changes have the same location, and share at least 70% of all their words.
func (g fingerprint) isSimilar(other fingerprint) bool {
	if g.location != other.location {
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

// markSimilar sets Like in each open proposal that resembles an older one. The list must be newest first, with diffs.
func markSimilar(list []*proposals.Proposal) {
	var firsts []fingerprint
	for _, p := range slices.Backward(list) {
		if !p.State.IsOpen() {
			continue
		}
		g := fingerprintOf(p)
		if i := slices.IndexFunc(firsts, g.isSimilar); i >= 0 {
			p.Like = firsts[i].id
		} else {
			firsts = append(firsts, g)
		}
	}
}
