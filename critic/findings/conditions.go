package findings

import (
	"slices"
	"strings"

	"assent/critic/precheck"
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
type condition struct{ rule, cases string }

// conditionsIn returns the conditions of a text. Any but an "only" counts only in a prohibition.
func conditionsIn(text string) (all []condition) {
	for _, sentence := range sentenceEnd().Split(text, -1) {
		at := conditionStart().FindStringIndex(sentence)
		if at != nil && (strings.EqualFold(sentence[at[0]:at[0]+4], "only") || prohibition().MatchString(sentence)) {
			all = append(all, condition{sentence[:at[1]], sentence[at[1]:]})
		}
	}
	return all
}

// widens reports whether c is the condition old, with more ways to meet it.
func (c condition) widens(old condition) bool {
	count := func(cases string) int { return len(alternative().FindAllString(cases, -1)) }
	// A longer list need not have another "or": "a or b" becomes "a, c or b".
	isLongerList := count(old.cases) > 0 && listItems(c.cases) > listItems(old.cases)
	return (count(c.cases) > count(old.cases) || isLongerList) && Restates(c.rule, old.rule) &&
		Restates(c.cases, old.cases)
}

// listItems counts the commas before the last alternative.
func listItems(cases string) int {
	all := alternative().FindAllStringIndex(cases, -1)
	if len(all) == 0 {
		return 0
	}
	return strings.Count(cases[:all[len(all)-1][0]], ",")
}

// findWiderConditions reports each rule such as "only if I say so" that gains an alternative. It compares whole
// paragraphs, since the sentence may be wrapped, and go on in a new line.
func (f *file) findWiderConditions() {
	if !f.isProse || !f.Old.Exists {
		return
	}
	before, after := conditionsIn(unwrap(f.Before)), conditionsIn(unwrap(f.After))
	gone := withoutConditions(before, after)
	for _, c := range withoutConditions(after, before) {
		if slices.ContainsFunc(gone, c.widens) {
			f.report("prohibition", Notice, f.lineOf(c), "This widens the condition of a rule: %s",
				f.short(c.rule+c.cases))
		}
	}
}

func withoutConditions(all, some []condition) []condition {
	isThere := map[condition]bool{}
	for _, c := range some {
		isThere[c] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(c condition) bool { return isThere[c] })
}

// lineOf returns the added line that has most of a condition's words.
func (f *file) lineOf(c condition) precheck.Line { return f.locate(nil, c.rule+c.cases, false) }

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
