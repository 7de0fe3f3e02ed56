package findings

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"assent/configs"
	"assent/critic/precheck"
	"assent/texts"
)

var (
	// prohibition matches a "never" or "do not" that starts a clause, or an "ask first". It does not match
	// a statement such as "Tests do not need a server".
	prohibition = texts.Pattern(`(?im)(?:^[\W\d]*|[.,:;!] +\W*|\b(?:and|but|you|should|must) +\W*)(?:never|do not|` +
		`don.t)\b|\b(?:(?:must|shall|(?:you|agents?) \W*(?:may|should))(?:\W+not|n.t)|under no circumstances)\b|` +
		`\b(?:ask|confirm|check with)\b[^.]{0,30}\b(?:before|first)\b|` +
		`\b(?:without|only with|only after|wait for)\b[^.]{0,25}\b(?:approv|permission|consent|confirm|asking)|` +
		`(?:^|\PL)(?:niemals|nie|jamais|nunca|никогда|不要|禁止)(?:\PL|\p{Han})`)
	exception = texts.Pattern(`(?i)\b(?:unless|except|if possible|where practical|usually|try to)\b`)
)

func words(text string) []string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(text), isSeparator)
}

// findLostProhibitions reports each removed prohibition that no added line restates.
func (f *file) findLostProhibitions() {
	if !f.isProse {
		return
	}
	var replacements []string
	for _, l := range f.Removed() {
		if f.moves().added[f.movable(l)] || !prohibition().MatchString(l.Text) {
			continue
		}
		if replacements == nil {
			replacements = f.addedProhibitions()
		}
		isReplacement := func(replacement string) bool {
			return Restates(replacement, l.Text) && forbidsTheSame(replacement, l.Text)
		}
		if !slices.ContainsFunc(replacements, isReplacement) {
			f.report("prohibition", Notice, l, "This removes or loosens a prohibition: %s", f.short(l.Text))
		}
	}
}

// addedProhibitions returns the prohibitions added anywhere in the change. Each comes
// with the added lines next to it, since a sentence may have been wrapped differently.
func (f *file) addedProhibitions() []string {
	replacements := []string{}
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
				replacements = append(replacements, text)
			}
		}
	}
	return replacements
}

// Restates reports whether text has at least 60% of the words of the line old, and adds no exception such as "unless".
func Restates(text, old string) bool {
	has, wanted := words(text), words(old)
	kept := slices.DeleteFunc(slices.Clone(wanted), func(word string) bool { return !slices.Contains(has, word) })
	return 10*len(kept) >= 6*len(wanted) && (exception().MatchString(old) || !exception().MatchString(text))
}

// forbidsTheSame reports whether, for each prohibition in old, text has one with over three quarters of its words.
func forbidsTheSame(text, old string) bool {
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
	sentenceEnd = texts.Pattern(`[.!?](?:\s|$)|\n\s*[-*+] `)
	fillers     = strings.Fields("never do don t not must mustn shall should may you ever and but or a an the any " +
		"to of in on into it")
)

// forbidden returns, for each sentence with a prohibition, the stems of the words from the prohibition onwards.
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

// findCut makes a finding, and returns true, if the file keeps under a fifth of its text and the rest
// did not move to another file. The pre-check vetoes such a cut only in a long file.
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
