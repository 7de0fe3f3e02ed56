package recall

import (
	"regexp"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/rank"
)

// Outdates reports whether a new memory plainly repeats or contradicts an old one. Either
// they have the same words, but for a "not" and the like, or they give one thing two values.
// Telling more than that takes a model.
func Outdates(fresh, old configs.Memory) bool {
	words := rank.Stems(fresh.Fact())
	if len(words) > 0 && slices.Equal(words, rank.Stems(old.Fact())) && sameNames(fresh.Fact(), old.Fact()) {
		return true
	}
	subject := subjectOf(fresh.Fact())
	return subject != "" && subject == subjectOf(old.Fact())
}

// initial finds what is too short to be a word, and may be all that tells "room A" from "room B".
var initial = regexp.MustCompile(` [A-HJ-Z]\b`)

func sameNames(a, b string) bool {
	return strings.Join(initial.FindAllString(a, -1), "") == strings.Join(initial.FindAllString(b, -1), "")
}

// statement finds, in English, a subject, a verb that takes one value at a time, and a name or a number.
var statement = regexp.MustCompile(`^(.*?)\s*\b(?:now )?((?i:lives?|works?|drives?|is|are)) (?:now )?` +
	`(?:(in|at|on|for|called|named) )?(?:an? |the )?[\p{Lu}\p{N}]`)

// subjectOf returns what a fact gives a value of, or "".
func subjectOf(fact string) string {
	m := statement.FindStringSubmatch(fact)
	if m == nil {
		return ""
	}
	subject, verb := rank.Stems(m[1]), strings.TrimSuffix(strings.ToLower(m[2]), "s")
	if isCopula := verb == "i" || verb == "are"; isCopula && len(subject) == 0 || verb == "work" && m[3] == "on" {
		return "" // the owner is many things, and works on many
	}
	return strings.Join(append(subject, verb, m[3]), " ")
}
