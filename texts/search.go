package texts

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Search is the words that a person has typed to filter a list. An item matches if it has all of them, in any order,
// also inside longer words. Case and accents do not count. The page's words.js does the same, and a test compares them.
type Search []string

// NewSearch splits a query at its spaces. An empty Search matches everything.
func NewSearch(query string) Search { return strings.Fields(fold(query)) }

// Missing returns the words that text lacks, so that an item can be searched one part at a time.
func (s Search) Missing(text string) Search {
	if len(s) == 0 {
		return nil
	}
	text = fold(text)
	return slices.DeleteFunc(slices.Clone(s), func(word string) bool { return strings.Contains(text, word) })
}

// plainLetters has the letters that Unicode does not split into a plain one and an accent, and the curled apostrophe.
var plainLetters = strings.NewReplacer(
	"ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ς", "σ", "’", "'")

// fold returns text in lower case and without accents. Marks that spell a vowel, as in Hindi or Thai, stay.
func fold(text string) string {
	plain := strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
	return plainLetters.Replace(plain)
}
