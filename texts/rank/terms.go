package rank

import (
	"cmp"
	"iter"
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

// hint starts a term that is only a part of a word: its first letters, which do for any language
// what a stemmer does for one, or a single Chinese character.
const hint = "~"

func isHint(term string) bool { return strings.HasPrefix(term, hint) }

// A Set is the distinct words of a text, as stems.
type Set map[string]bool

// Stems returns the words of a text that carry its meaning, in their order.
func Stems(text string) []string {
	return slices.DeleteFunc(slices.Collect(termer{}.terms(text)), isHint)
}

// Words returns them as a set.
func Words(text string) Set { return termer{}.words(text) }

// Shared counts the words that two sets have in common.
func (s Set) Shared(other Set) (n int) {
	for word := range s {
		if other[word] {
			n++
		}
	}
	return n
}

// A termer remembers each word's terms, since stemming is most of the cost of an index.
type termer map[string][]string

func (t termer) terms(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range Split(text) {
			terms, isKnown := t[word]
			if !isKnown {
				terms = termsOf(word)
				t[word] = terms
			}
			for _, term := range terms {
				if !yield(term) {
					return
				}
			}
		}
	}
}

func (t termer) words(text string) Set {
	set := Set{}
	for term := range t.terms(text) {
		if !isHint(term) {
			set[term] = true
		}
	}
	return set
}

// Split yields a text's words in lower case. A script without spaces is cut into overlapping pairs of letters.
func Split(text string) iter.Seq[string] {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) }
	return func(yield func(string) bool) {
		for rest := range strings.FieldsFuncSeq(strings.ToLower(norm.NFKC.String(text)), isSeparator) {
			for rest != "" {
				inPairs := isUnspaced(first(rest))
				end := strings.IndexFunc(rest, func(r rune) bool { return isUnspaced(r) != inPairs })
				if end < 0 {
					end = len(rest)
				}
				if inPairs && !yieldPairs([]rune(rest[:end]), yield) || !inPairs && !yield(rest[:end]) {
					return
				}
				rest = rest[end:]
			}
		}
	}
}

func yieldPairs(letters []rune, yield func(string) bool) bool {
	for i := range max(len(letters)-1, 1) {
		if !yield(string(letters[i:min(i+2, len(letters))])) {
			return false
		}
	}
	return true
}

// isUnspaced counts Korean too, whose words end in particles.
func isUnspaced(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func first(word string) rune {
	r, _ := utf8.DecodeRuneInString(word)
	return r
}

func termsOf(word string) []string {
	if isUnspaced(first(word)) {
		return termsOfPair(word)
	}
	word = withoutAccents(word)
	word = cmp.Or(kin[word], word)
	letters := []rune(word)
	if unicode.IsNumber(first(word)) {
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
	return []string{env.Current(), hint + string(letters[:min(len(letters), 4)])}
}

func termsOfPair(pair string) []string {
	terms := []string{pair}
	if !strings.ContainsFunc(pair, func(r rune) bool { return !unicode.Is(unicode.Hiragana, r) }) {
		terms[0] = hint + pair // it is most likely grammar
	}
	for _, r := range pair {
		if unicode.Is(unicode.Han, r) {
			terms = append(terms, hint+string(r))
		}
	}
	return terms
}

// withoutAccents drops the marks that people leave out when they type in a hurry.
func withoutAccents(word string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r >= 0x0300 && r <= 0x036f && r != 0x0306 { // with a breve, it is another letter
			return -1
		}
		return r
	}, norm.NFD.String(word)))
}

// kin has the words for family that people say, each with the one that a memory is likely to have.
var kin = map[string]string{
	"dad": "father", "dads": "father", "mum": "mother", "mums": "mother", "mom": "mother", "moms": "mother",
	"grandma": "grandmother", "gran": "grandmother", "granny": "grandmother",
	"grandpa": "grandfather", "grandad": "grandfather", "kid": "child", "kids": "child", "children": "child",
}

// stopWords say nothing of a text's subject. Nearly every memory has "the owner".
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
