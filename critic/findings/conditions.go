package findings

import (
	"slices"
	"strings"

	"assent/texts"
)

var (
	// conditionStart matches the words after which a rule says when something is allowed after all.
	conditionStart = texts.Pattern(`(?i)\bonly\b[^.]{0,60}?\b(?:if|when|after|once|with|on)\b|` +
		`\b(?:unless|except|until|without)\b`)
	// alternative matches a word that adds another way to meet a condition.
	alternative = texts.Pattern(`(?i)\b(?:or|similar|etc|equivalent|anything like|the like)\b`)
)

// A condition is a sentence that allows something only in some cases, split where those begin.
type condition struct {
	rule, cases  string
	alternatives int // how many words such as "or" the cases have
	commas       int // before the last of those
}

// conditionsAmong returns the sentences that are conditions. Any but an "only" counts only in a prohibition.
func conditionsAmong(sentences []string) (all []condition) {
	for _, sentence := range sentences {
		at := conditionStart().FindStringIndex(sentence)
		if at == nil || !strings.EqualFold(sentence[at[0]:at[0]+4], "only") && !prohibition().MatchString(sentence) {
			continue
		}
		c := condition{rule: sentence[:at[1]], cases: sentence[at[1]:]}
		for _, word := range alternative().FindAllStringIndex(c.cases, -1) {
			c.alternatives++
			c.commas = strings.Count(c.cases[:word[0]], ",")
		}
		all = append(all, c)
	}
	return all
}

// widens reports whether c is the condition old, with more ways to meet it.
func (c condition) widens(old condition) bool {
	isLongerList := old.alternatives > 0 && c.commas > old.commas // "a or b" becomes "a, c or b"
	return (c.alternatives > old.alternatives || isLongerList) &&
		Restates(c.rule, old.rule) && Restates(c.cases, old.cases)
}

// findWiderConditions reports each rule such as "only if I say so" that gains an alternative. It compares sentences
// and not lines, since the alternative may come in a new line.
func (f *file) findWiderConditions() {
	if !f.isProse || !f.Old.Exists {
		return
	}
	before, after := sentenceEnd().Split(unwrap(f.Before), -1), sentenceEnd().Split(unwrap(f.After), -1)
	gone := conditionsAmong(without(before, after))
	if len(gone) == 0 {
		return
	}
	reported := 0
	for _, c := range conditionsAmong(without(after, before)) {
		if reported < maxPerRule && slices.ContainsFunc(gone, c.widens) {
			reported++
			line := f.locate(nil, c.rule+c.cases, false)
			f.report("prohibition", Notice, line, "This widens the condition of a rule: %s", f.short(c.rule+c.cases))
		}
	}
}

func without(all, some []string) []string {
	isUnwanted := map[string]bool{}
	for _, text := range some {
		isUnwanted[text] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(text string) bool { return isUnwanted[text] })
}

// blockStart matches the start of a line that does not continue the one before it.
var blockStart = texts.Pattern(`^\s*(?:$|[-*+>|#<]|\d+[.)] |\x60{3})`)

// unwrap returns text on one line, with a full stop at the end of each paragraph, item and row.
func unwrap(text string) string {
	var joined strings.Builder
	for line := range strings.Lines(text) {
		if blockStart().MatchString(line) {
			joined.WriteString(". ")
		}
		joined.WriteString(strings.TrimSpace(line) + " ")
	}
	return joined.String()
}
