package narrow

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"assent/texts"
)

// A small model cannot count, tends to use a word that it is told to avoid, and cannot judge its own reply.
// It does fix a reply well once it is told exactly what is wrong, so this file checks replies in code.

// A Violation is a rule that a reply has clearly broken.
type Violation struct {
	Rule       string
	Correction string // the message that asks the model to rewrite the reply
}

// FindViolation returns the first rule that reply breaks. It understands only three kinds of rule, in English: a
// limit on words or sentences, a word to avoid, and a word that must appear.
func FindViolation(rules []string, message, reply string) (_ Violation, isFound bool) {
	if strings.Contains(reply, "```") { // code must not be shortened or reworded
		return Violation{}, false
	}
	for _, rule := range rules {
		if hasException().MatchString(rule) {
			continue
		}
		fix := cmp.Or(checkLength(rule, message, reply), checkAvoidedWords(rule, reply), checkRequiredWord(rule, reply))
		if fix != "" {
			return Violation{rule, "Rewrite that reply. " + fix + " Give only the new reply."}, true
		}
	}
	return Violation{}, false
}

// CanFindViolation reports whether [FindViolation] could fault any reply to a message. It tries the two worst replies:
// one that lacks every word, and a long one that has all the words of the rules.
func CanFindViolation(rules []string, message string) bool {
	const manySentences = 1000
	_, needsWord := FindViolation(rules, message, "")
	worst := strings.ReplaceAll(strings.Join(rules, " "), "`", "") + strings.Repeat(" More.", manySentences)
	_, hasLimit := FindViolation(rules, message, worst)
	return needsWord || hasLimit
}

var hasException = texts.Pattern(`(?i)\b(unless|except|but|sometimes|occasionally|usually)\b`)

var (
	numberWords = map[string]int{
		"one": 1, "single": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "fifteen": 15,
		"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "hundred": 100,
	}
	namesACount = texts.Pattern(`(?i)(?:^|[^\w-])(\w+) (?:short |brief )?(word|sentence)s?\b`)
	setsLimit   = texts.Pattern(`(?i)\b(max\w*|most|under|limit|fewer|less|within|only|keep|exceed|` +
		`(no|not|never|don.t)\b.*\b(more|over|longer)|(answer|reply|respond)\w* (in|with))\b`)
	limitsOnlyAPart = texts.Pattern(`(?i)\b(least|minimum|start|begin|open|end|finish|close|add|include|summary|` +
		`titles?|headings?|paragraphs?|bullets?|points?|items?|steps?|lines?)\b|\bsentences?\b.*\bwords\b`)
	asksForLength = texts.Pattern(`(?i)\b(detail\w*|at length|in full|in depth|longer|essay|story|` +
		`\d+ (words|sentences|paragraphs))\b`)
	// Word matches one word, for counting. It skips list bullets and other bare punctuation.
	Word        = texts.Pattern(`\S*[\pL\pN]\S*`)
	sentenceGap = texts.Pattern(`[\pL\pN)"”]{3}[.!?]\s+\p{Lu}`) // does not match after "Dr." and "e.g."
)

func checkLength(rule, message, reply string) (fix string) {
	if !setsLimit().MatchString(rule) || limitsOnlyAPart().MatchString(rule) || asksForLength().MatchString(message) {
		return ""
	}
	for _, named := range namesACount().FindAllStringSubmatch(rule, -1) {
		limit, err := strconv.Atoi(named[1])
		if err != nil {
			limit = numberWords[strings.ToLower(named[1])]
		}
		inWords := strings.EqualFold(named[2], "word")
		switch {
		case limit == 0:
		case inWords && len(Word().FindAllString(reply, -1)) > limit:
			return fmt.Sprintf("Cut it to %d words.", max(limit*2/3, 1)) // the model overshoots the number
		case !inWords && len(sentenceGap().FindAllString(reply, -1)) >= limit:
			return fmt.Sprintf("Make it %d sentence(s).", limit)
		}
	}
	return ""
}

const inQuotes = `(?:^| )['"“‘]([\pL][^'"”’]{0,30}?)[.,!]?['"”’]`

var (
	forbids = texts.Pattern(`(?i)\b(never|not|don.t|avoid|stop|ban|no)\b[^.;]*`)
	// beforeAvoided matches the start of a clause that forbids something, up to its first quoted word.
	beforeAvoided = texts.Pattern(`^(?i)\S+ (ever |more )?((us|say|writ)\w* )?(the )?(words?|phrase|term)?`)
	// nextInList matches a quoted word at the start of a text, with any comma, "or" or "and" before it.
	nextInList = texts.Pattern(`^,?(?: or| and)?` + inQuotes)
)

// avoidedWords returns the words that a rule quotes and forbids.
func avoidedWords(rule string) (words []string) {
	clause := forbids().FindString(rule)
	rest := " " + strings.TrimSpace(clause[len(beforeAvoided().FindString(clause)):])
	for next := nextInList().FindStringSubmatch(rest); next != nil; next = nextInList().FindStringSubmatch(rest) {
		words, rest = append(words, next[1]), rest[len(next[0]):]
	}
	return words
}

func checkAvoidedWords(rule, reply string) (fix string) {
	for _, word := range avoidedWords(rule) {
		if hasWord(reply, word) {
			return fmt.Sprintf("Put other words in place of %q.", word)
		}
	}
	return ""
}

var (
	namesTheOwner = texts.Pattern(`\b(?i:call(?:ed)?|address) (?:me|the owner)(?: as)? ['"“‘]?(\p{Lu}\pL+)`)
	placesWords   = texts.Pattern(`(?i)\b(?:(start|begin|open)|end|finish|close|sign)\b[^.]*\bwith(?: the \w+)?`)
	quotation     = texts.Pattern(inQuotes)
	hasCondition  = texts.Pattern(`(?i)\b(when|if|like|such|or)\b`)
)

func checkRequiredWord(rule, reply string) (fix string) {
	if forbids().MatchString(rule) || hasCondition().MatchString(rule) {
		return ""
	}
	verb, word := "Begin", namesTheOwner().FindStringSubmatch(rule)
	placed := placesWords().FindStringSubmatch(rule)
	if word == nil && placed != nil {
		word = quotation().FindStringSubmatch(rule)
		if placed[1] == "" {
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
