package narrow

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A small model cannot count, and a word that it is told to avoid comes to it the more easily.
// Nor can it judge its own reply. But once it is told just what is wrong, it mends that well.

// A Breach is a rule that a reply has plainly broken.
type Breach struct {
	Rule       string
	Correction string // asks the model for the reply again
}

// FindBreach checks a reply against those rules, in English, that a program can check:
// a cap on words or sentences, a word to avoid, and a word that must be there.
func FindBreach(rules []string, message, reply string) (_ Breach, isFound bool) {
	if strings.Contains(reply, "```") { // code must not be shortened or reworded
		return Breach{}, false
	}
	for _, rule := range rules {
		if hasException.MatchString(rule) {
			continue
		}
		for _, check := range []func(rule, message, reply string) string{overCap, hasAvoided, lacksRequired} {
			if fix := check(rule, message, reply); fix != "" {
				return Breach{rule, "Rewrite that reply. " + fix + " Give only the new reply."}, true
			}
		}
	}
	return Breach{}, false
}

var hasException = regexp.MustCompile(`(?i)\b(unless|except|but|sometimes|occasionally|usually)\b`)

var (
	numberWords = map[string]int{
		"one": 1, "single": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "fifteen": 15,
		"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "hundred": 100,
	}
	namesACount = regexp.MustCompile(`(?i)(?:^|[^\w-])(\w+) (?:short |brief )?(word|sentence)s?\b`)
	isACap      = regexp.MustCompile(`(?i)\b(max\w*|most|under|limit|fewer|less|within|only|keep|exceed|` +
		`(no|not|never|don.t)\b.*\b(more|over|longer)|(answer|reply|respond)\w* (in|with))\b`)
	capsNoReply = regexp.MustCompile(`(?i)\b(least|minimum|start|begin|open|end|finish|close|add|include|summary|` +
		`titles?|headings?|paragraphs?|bullets?|points?|items?|steps?|lines?)\b|\bsentences?\b.*\bwords\b`)
	asksForLength = regexp.MustCompile(`(?i)\b(detail\w*|at length|in full|in depth|longer|essay|story|` +
		`\d+ (words|sentences|paragraphs))\b`)
	// Word matches what counts as one. That leaves out a list's bullets and other bare marks.
	Word        = regexp.MustCompile(`\S*[\pL\pN]\S*`)
	sentenceGap = regexp.MustCompile(`[\pL\pN)"”]{3}[.!?]\s+\p{Lu}`) // which passes over "Dr." and "e.g."
)

func overCap(rule, message, reply string) (fix string) {
	if !isACap.MatchString(rule) || capsNoReply.MatchString(rule) || asksForLength.MatchString(message) {
		return ""
	}
	for _, named := range namesACount.FindAllStringSubmatch(rule, -1) {
		most, err := strconv.Atoi(named[1])
		if err != nil {
			most = numberWords[strings.ToLower(named[1])]
		}
		switch inWords := strings.EqualFold(named[2], "word"); {
		case most == 0:
		case inWords && len(Word.FindAllString(reply, -1)) > most:
			return fmt.Sprintf("Cut it to %d words.", max(most*2/3, 1)) // since it overshoots
		case !inWords && len(sentenceGap.FindAllString(reply, -1)) >= most:
			return fmt.Sprintf("Make it %d sentence(s).", most)
		}
	}
	return ""
}

const inQuotes = `(?:^| )['"“‘]([\pL][^'"”’]{0,30}?)[.,!]?['"”’]`

var (
	forbids = regexp.MustCompile(`(?i)\b(never|not|don.t|avoid|stop|ban|no)\b[^.;]*`)
	// beforeAvoided matches the start of such a clause, up to where it would quote a word.
	beforeAvoided = regexp.MustCompile(`^(?i)\S+ (ever |more )?((us|say|writ)\w* )?(the )?(words?|phrase|term)?`)
	// nextInList matches a quoted word at the start, after "or" or a comma.
	nextInList = regexp.MustCompile(`^,?(?: or| and)?` + inQuotes)
)

// avoidedWords returns the words that a rule quotes and forbids.
func avoidedWords(rule string) (words []string) {
	clause := forbids.FindString(rule)
	rest := " " + strings.TrimSpace(clause[len(beforeAvoided.FindString(clause)):])
	for next := nextInList.FindStringSubmatch(rest); next != nil; next = nextInList.FindStringSubmatch(rest) {
		words, rest = append(words, next[1]), rest[len(next[0]):]
	}
	return words
}

func hasAvoided(rule, _, reply string) (fix string) {
	for _, word := range avoidedWords(rule) {
		if hasWord(reply, word) {
			return fmt.Sprintf("Put other words in place of %q.", word)
		}
	}
	return ""
}

var (
	namesTheOwner = regexp.MustCompile(`\b(?i:call(?:ed)?|address) (?:me|the owner)(?: as)? ['"“‘]?(\p{Lu}\pL+)`)
	placesWords   = regexp.MustCompile(`(?i)\b(?:(start|begin|open)|end|finish|close|sign)\b[^.]*\bwith(?: the \w+)?`)
	quotation     = regexp.MustCompile(inQuotes)
	hasCondition  = regexp.MustCompile(`(?i)\b(when|if|like|such|or)\b`)
)

func lacksRequired(rule, _, reply string) (fix string) {
	if forbids.MatchString(rule) || hasCondition.MatchString(rule) {
		return ""
	}
	verb, word := "Begin", namesTheOwner.FindStringSubmatch(rule)
	if placed := placesWords.FindStringSubmatch(rule); word == nil && placed != nil {
		if word = quotation.FindStringSubmatch(rule); placed[1] == "" {
			verb = "End"
		}
	}
	if word == nil || hasWord(reply, word[1]) {
		return ""
	}
	return fmt.Sprintf("%s it with %q.", verb, word[1])
}

func hasWord(text, word string) bool {
	return regexp.MustCompile(`(?i)(^|\PL)` + regexp.QuoteMeta(word) + `s?($|\PL)`).MatchString(text)
}
