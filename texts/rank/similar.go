package rank

import (
	"fmt"
	"slices"
	"strings"
)

// Lines returns the lines that share a word with a passage, the most similar first.
func Lines(lines []string, passage string) []string {
	return Best(withoutFillers(passage), len(lines), lines, func(line string) string { return line })
}

// Tools ranks tools as [Lines] ranks lines. A word in a name counts three times as much as a word in a description.
func Tools[T any](tools []T, passage string, about func(T) (name, description string)) []T {
	return Best(withoutFillers(passage), len(tools), tools, func(tool T) string {
		name, description := about(tool)
		return strings.Repeat(name+" ", 3) + description
	})
}

// Echoes reports whether at least half of a text's words are also in its source.
func Echoes(text, source string) bool {
	own := prefixes(text)
	return len(own) > 0 && 2*own.Shared(prefixes(source)) >= len(own)
}

// SharedWords counts the words that two texts have in common, apart from filler words.
func SharedWords(a, b string) int { return prefixes(a).Shared(prefixes(b)) }

// fillers are English words that any two rules or facts may share, and so say nothing of their subject.
const fillers = " the and for with that this from now you your are has have not never always every each any all when " +
	"owner owners please rule about use give keep stop remember forget answer answers reply replies " +
	"response responses write "

func withoutFillers(text string) string {
	isFiller := func(word string) bool {
		return strings.Contains(fillers, " "+strings.Trim(strings.ToLower(word), ".,:;!?")+" ")
	}
	return strings.Join(slices.DeleteFunc(strings.Fields(text), isFiller), " ")
}

// prefixes returns the first four letters of each word but the fillers, as a rough stem that suits any language.
func prefixes(text string) Set {
	set := Set{}
	eachWord(text, func(word string) {
		if len(word) > 2 && !strings.Contains(fillers, " "+word+" ") {
			set[strings.TrimSuffix(fmt.Sprintf("%.4s", word), "s")] = true
		}
	})
	return set
}
