package recall

import (
	"regexp"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/rank"
	"assent/daemon/home"
)

// OutdatedBy returns the memory that a new one [Outdates], if there is one.
func (x *Index) OutdatedBy(v *home.Version, fresh configs.Memory) configs.Memory {
	const mostCompared = 50
	c, query := x.at(v), fresh.Fact()
	if moved.MatchString(query) {
		query += " lives"
	}
	for _, hit := range rank.Search(query, mostCompared, c.indexes[:c.memories]...) {
		if old := configs.NewMemory(c.item(hit).Text); Outdates(fresh, old) {
			return old
		}
	}
	return configs.Memory{}
}

// Outdates reports whether a new memory plainly repeats or contradicts an old one. They have the
// same words, but for a "not" and the like; or the new one only adds a clause; or they give one
// thing two values. Telling more than that takes a model.
func Outdates(fresh, old configs.Memory) bool {
	fact, before := fresh.Fact(), old.Fact()
	if sameWords(fact, before) || sameWords(lastClause.ReplaceAllString(fact, ""), before) {
		return true
	}
	if atHour.MatchString(fact) && atHour.MatchString(before) &&
		sameWords(atHour.ReplaceAllString(fact, ""), atHour.ReplaceAllString(before, "")) {
		return true
	}
	subject := subjectOf(fact)
	return subject != "" && subject == subjectOf(before)
}

var (
	lastClause = regexp.MustCompile(`(?:,| called| named) .*`)
	atHour     = regexp.MustCompile(`(?i)\bat \d\d?(?:[:.]\d\d)?(?: ?[ap]m)?\b`)
	// initial finds what is too short to be a word, and may be all that tells "room A" from "room B".
	initial = regexp.MustCompile(` [A-HJ-Z]\b`)
)

func sameWords(a, b string) bool {
	words := rank.Stems(a)
	return len(words) > 0 && slices.Equal(words, rank.Stems(b)) &&
		slices.Equal(initial.FindAllString(a, -1), initial.FindAllString(b, -1))
}

// These find, in English, a subject that has one value at a time.
var (
	// statement has a verb, and then a name or a number.
	statement = regexp.MustCompile(`^(.*?)\s*\b(?:now )?((?i:lives?|works?|drives?|is|are)) (?:now )?` +
		`(?:(in|at|on|for|called|named) )?(?:an? |the )?[\p{Lu}\p{N}]`)
	favourite = regexp.MustCompile(`(?i)^(.*\bfavou?rite .+?) is `)
	moved     = regexp.MustCompile(`\b(?:ha(?:s|ve) )?(?:just )?moved to\b`)
)

// subjectOf returns what a fact gives a value of, or "".
func subjectOf(fact string) string {
	if m := favourite.FindStringSubmatch(fact); m != nil {
		return strings.Join(rank.Stems(m[1]), " ")
	}
	m := statement.FindStringSubmatch(moved.ReplaceAllString(fact, "lives in"))
	if m == nil {
		return ""
	}
	subject, verb := rank.Stems(m[1]), strings.TrimSuffix(strings.ToLower(m[2]), "s")
	if isCopula := verb == "i" || verb == "are"; isCopula && len(subject) == 0 || verb == "work" && m[3] == "on" {
		return "" // the owner is many things, and works on many
	}
	return strings.Join(append(subject, verb, m[3]), " ")
}
