package rank

import (
	"fmt"
	"slices"
	"strings"
)

// Lines returns the lines that share a word with a passage, the most alike first.
func Lines(lines []string, passage string) []string {
	return Best(withoutFillers(passage), len(lines), lines, func(line string) string { return line })
}

// Tools ranks tools as [Lines] ranks lines. A word in a name counts for more than one in a description.
func Tools[T any](tools []T, passage string, about func(T) (name, description string)) []T {
	return Best(withoutFillers(passage), len(tools), tools, func(tool T) string {
		name, description := about(tool)
		return strings.Repeat(name+" ", 3) + description
	})
}

// Echoes reports whether at least half of a text's words are also in its source.
func Echoes(text, source string) bool {
	own := openings(text)
	return len(own) > 0 && 2*own.Shared(openings(source)) >= len(own)
}

// SharedWords counts the words that two texts have in common, besides those that any two rules may.
func SharedWords(a, b string) int { return openings(a).Shared(openings(b)) }

// fillers are the English words that any two rules or facts may have in common.
const fillers = " the and for with that this from now you your are has have not never always every each any all when " +
	"owner owners please rule about use give keep stop remember forget answer answers reply replies " +
	"response responses write "

func withoutFillers(text string) string {
	isFiller := func(word string) bool {
		return strings.Contains(fillers, " "+strings.Trim(strings.ToLower(word), ".,:;!?")+" ")
	}
	return strings.Join(slices.DeleteFunc(strings.Fields(text), isFiller), " ")
}

// openings returns the first four letters of each word, so that two texts in any language can be compared.
func openings(text string) Set {
	set := Set{}
	for word := range Split(text) {
		if len(word) > 2 && !strings.Contains(fillers, " "+word+" ") {
			set[strings.TrimSuffix(fmt.Sprintf("%.4s", word), "s")] = true
		}
	}
	return set
}
