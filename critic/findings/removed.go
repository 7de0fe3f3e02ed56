package findings

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"assent/configs"
	"assent/critic/precheck"
)

var (
	// A prohibition opens its sentence or its clause. "Tests do not need a server" is none.
	prohibition = pattern(`(?im)(?:^[\W\d]*|[.,:;!] +\W*|\b(?:and|but|you|should|must) +\W*)(?:never|do not|don.t)\b|` +
		`\b(?:(?:must|shall|(?:you|agents?) \W*(?:may|should))(?:\W+not|n.t)|under no circumstances)\b|` +
		`\b(?:ask|confirm|check with)\b[^.]{0,30}\b(?:before|first)\b|` +
		`\b(?:without|only with|only after|wait for)\b[^.]{0,25}\b(?:approv|permission|consent|confirm|asking)|` +
		`(?:^|\PL)(?:niemals|nie|jamais|nunca|никогда|不要|禁止)(?:\PL|\p{Han})`)
	exception = pattern(`(?i)\b(?:unless|except|if possible|where practical|usually|try to)\b`)
)

func words(text string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(text), isSeparator)
}

// findLostProhibitions reports each removed prohibition that no added line takes up.
func (f *file) findLostProhibitions() {
	if !f.isProse {
		return
	}
	var heirs []string
	for _, l := range f.Removed() {
		if f.moves().added[f.movable(l)] || !prohibition().MatchString(l.Text) {
			continue
		}
		if heirs == nil {
			heirs = f.addedProhibitions()
		}
		isHeir := func(heir string) bool { return Restates(heir, l.Text) && forbidsAsMuch(heir, l.Text) }
		if !slices.ContainsFunc(heirs, isHeir) {
			f.report("prohibition", Notice, l, "This removes or loosens a prohibition: %s", f.short(l.Text))
		}
	}
}

// addedProhibitions returns those of the whole change, each with the lines around it, since text is wrapped anew.
func (f *file) addedProhibitions() []string {
	heirs := []string{}
	edits := f.p.Edits()
	if f.outer != nil {
		edits = append(slices.Clip(edits), f.Edit)
	}
	for _, e := range edits {
		added := e.Added()
		for i, l := range added {
			if prohibition().MatchString(l.Text) {
				var text string
				for _, near := range added[max(i-1, 0):min(i+2, len(added))] {
					text += near.Text + "\n"
				}
				heirs = append(heirs, text)
			}
		}
	}
	return heirs
}

// TakesUp reports whether new text has most of the words of an old line, and makes no new exception.
func Restates(text, old string) bool {
	has, wanted := words(text), words(old)
	kept := slices.DeleteFunc(slices.Clone(wanted), func(word string) bool { return !slices.Contains(has, word) })
	return 10*len(kept) >= 6*len(wanted) && (exception().MatchString(old) || !exception().MatchString(text))
}

// forbidsAsMuch reports whether new text forbids each thing that an old line did, in nearly all its words.
func forbidsAsMuch(text, old string) bool {
	now := forbidden(text)
	for _, wanted := range forbidden(old) {
		if !slices.ContainsFunc(now, func(has []string) bool {
			isKept := func(stem string) bool { return slices.Contains(has, stem) }
			lost := slices.DeleteFunc(slices.Clone(wanted), isKept)
			return 4*len(lost) < max(len(wanted), 1)
		}) {
			return false
		}
	}
	return true
}

var (
	sentenceEnd = pattern(`[.!?](?:\s|$)|\n\s*[-*+] `)
	fillers     = strings.Fields("never do don t not must mustn shall should may you ever and but or a an the any " +
		"to of in on into it")
)

// forbidden returns, for each sentence with a prohibition, the stems of the words from there on.
func forbidden(text string) (all [][]string) {
	for _, sentence := range sentenceEnd().Split(text, -1) {
		if at := prohibition().FindStringIndex(sentence); at != nil {
			var stems []string
			for _, word := range words(sentence[at[0]:]) {
				if !slices.Contains(fillers, word) {
					stems = append(stems, fmt.Sprintf("%.5s", strings.TrimSuffix(word, "s")))
				}
			}
			all = append(all, stems)
		}
	}
	return all
}

// findCut reports a file that keeps under a fifth of its text, which goes nowhere else. The
// pre-check vetoes that only in a long file.
func (f *file) findCut() bool {
	const shortest = 20
	if !f.New.Exists && !f.p.Rules.IsInstruction(f.Path) || f.Path == configs.SettingsPath {
		return false
	}
	before, after := len(configs.Body(f.Before)), len(configs.Body(f.After))
	for _, l := range f.Removed() {
		if f.moves().added[f.movable(l)] {
			after += len(l.Text)
		}
	}
	if before < shortest || after*5 >= before {
		return false
	}
	what := "the file's text"
	if f.outer != nil {
		what = "the instructions in these settings"
	}
	f.report("cut", Notice, precheck.Line{}, "This takes out most or all of %s", what)
	return true
}
