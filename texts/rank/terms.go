package rank

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
	"golang.org/x/text/unicode/norm"
)

// weakPrefix marks a term that counts for less, since it is only part of a word: its first
// letters, which stand in for a stem in any language, or a single Chinese character.
const weakPrefix = "~"

func isWeak(term string) bool { return strings.HasPrefix(term, weakPrefix) }

// A Set is the distinct words of a text, as stems.
type Set map[string]bool

// Stems returns the stems of a text's words in order, without stop words.
func Stems(text string) []string {
	return slices.DeleteFunc(termCache{}.appendTerms(nil, text), isWeak)
}

// Words returns the set of a text's [Stems].
func Words(text string) Set { return termCache{}.words(text) }

// Shared counts the words that two sets have in common.
func (s Set) Shared(other Set) (n int) {
	for word := range s {
		if other[word] {
			n++
		}
	}
	return n
}

// A termCache maps each word to its search terms, since stemming is most of the cost of an index.
type termCache map[string][]string

// appendTerms appends the search terms of each word of a text to terms.
func (t termCache) appendTerms(terms []string, text string) []string {
	eachWord(text, func(word string) {
		cached, isKnown := t[word]
		if !isKnown {
			cached = termsOf(word)
			t[word] = cached
		}
		terms = append(terms, cached...)
	})
	return terms
}

func (t termCache) words(text string) Set {
	set := Set{}
	for _, term := range t.appendTerms(make([]string, 0, 32), text) {
		if !isWeak(term) {
			set[term] = true
		}
	}
	return set
}

// eachWord calls use with each word of a text, in lower case. Text without spaces becomes overlapping pairs of letters.
func eachWord(text string, use func(word string)) {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) }
	for rest := range strings.FieldsFuncSeq(strings.ToLower(norm.NFKC.String(text)), isSeparator) {
		for rest != "" {
			inPairs := isUnspaced(firstRune(rest))
			end := strings.IndexFunc(rest, func(r rune) bool { return isUnspaced(r) != inPairs })
			if end < 0 {
				end = len(rest)
			}
			if inPairs {
				letters := []rune(rest[:end])
				for i := range max(len(letters)-1, 1) {
					use(string(letters[i:min(i+2, len(letters))]))
				}
			} else {
				use(rest[:end])
			}
			rest = rest[end:]
		}
	}
}

// isUnspaced reports whether a letter is of a script with no spaces between words. Korean
// counts as one, since its words end in particles.
func isUnspaced(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func firstRune(word string) rune {
	r, _ := utf8.DecodeRuneInString(word)
	return r
}

// termsOf returns the search terms of a word: its stem, and a weak term of its first letters. A stop word has none.
func termsOf(word string) []string {
	if isUnspaced(firstRune(word)) {
		return termsOfPair(word)
	}
	word = withoutAccents(word)
	word = cmp.Or(familyWords[word], word)
	letters := []rune(word)
	if unicode.IsNumber(firstRune(word)) {
		return []string{word}
	} else if len(letters) < 2 || stopWords()[word] {
		return nil
	}
	env := snowballstem.NewEnv(word)
	switch {
	case unicode.Is(unicode.Cyrillic, letters[0]):
		russian.Stem(env)
	case unicode.Is(unicode.Arabic, letters[0]):
		arabic.Stem(env)
	default:
		english.Stem(env)
	}
	return []string{env.Current(), weakPrefix + string(letters[:min(len(letters), 4)])}
}

// termsOfPair returns the search terms of a pair of letters: the pair, and a weak term for each Chinese character.
func termsOfPair(pair string) []string {
	terms := []string{pair}
	if !strings.ContainsFunc(pair, func(r rune) bool { return !unicode.Is(unicode.Hiragana, r) }) {
		terms[0] = weakPrefix + pair // a pair that is all hiragana is most likely grammar
	}
	for _, r := range pair {
		if unicode.Is(unicode.Han, r) {
			terms = append(terms, weakPrefix+string(r))
		}
	}
	return terms
}

// withoutAccents drops the marks that people leave out when they type in a hurry.
func withoutAccents(word string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r >= 0x0300 && r <= 0x036f && r != 0x0306 { // a breve stays, since it makes another letter, such as й
			return -1
		}
		return r
	}, norm.NFD.String(word)))
}

// familyWords maps informal words for relatives to the word that a memory is likely to use.
var familyWords = map[string]string{
	"dad": "father", "dads": "father", "mum": "mother", "mums": "mother", "mom": "mother", "moms": "mother",
	"grandma": "grandmother", "gran": "grandmother", "granny": "grandmother",
	"grandpa": "grandfather", "grandad": "grandfather", "kid": "child", "kids": "child", "children": "child",
}

// stopWords are too common to search for. "Owner" is one, since nearly every memory has it.
var stopWords = sync.OnceValue(func() Set {
	set := Set{}
	for word := range strings.FieldsSeq(`owner owners
		about after again all also am an and any anymore are as at be because been before being both but by can could
		did didn do does doesn doing don down each for from had has hasn have haven having he her here hers hey hi him
		his how if in into is isn it its just let ll longer me might mine more most much must my myself no nor not now
		of off ok okay on once only or other our out over please re really she should so some still such than thank
		thanks that the their them then there these they this those to too up us ve very was wasn we were what whats
		when where which while who whom whose why will with would yes you your
		al como con cual de del el en es esta la las lo los mi mis para por que se su un una
		ao da das dos em eu meu minha na os qual um uma
		au ce des du est et il je le les ma mes mon ou pour quel quelle qui une
		dem den der ein eine einen fur ich im ist mein meine meinem meinen meiner mit und von wann wie wo zu
		где для как какая какие какое когда меня мне мои моя на не по что это`) {
		set[word] = true
	}
	return set
})
