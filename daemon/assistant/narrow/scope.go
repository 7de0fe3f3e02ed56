package narrow

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"assent/configs"
	"assent/texts/rank"
)

// A small model loses a rule among ten others in its system prompt, and follows one that comes right
// after the message. But it also drags in whatever stands there: told to use Celsius, it gives
// the temperature of Spain. So a message is followed by only the rules that bear on it.

// A Scope is what a rule is limited to, as some related words in English. It is empty for a rule about every reply.
type Scope string

// covers reports whether a text is about something in the scope.
func (s Scope) covers(text string) bool {
	return s == "" || rank.Words(string(s)).Shared(rank.Words(text)) > 0
}

// quantities are the words by which a message asks for each thing that has units.
var quantities = []string{
	"distance length height depth far tall high deep wide", "weight mass heavy weigh", "speed fast",
	"volume capacity liquid", "temperature hot cold warm weather oven", "area size big",
}

// widened adds the ways to ask for a quantity, which a small model leaves out. Its scope for
// "Use metric units" is "unit, metric", and no question about a giraffe has those words.
func (s Scope) widened() Scope {
	main, _, _ := strings.Cut(string(s), ",")
	isAboutUnits := Scope("unit measure measurement metric imperial").covers(main)
	for _, words := range quantities {
		if isAboutUnits || Scope(words).covers(main) {
			s += Scope(" " + words)
		}
	}
	return s
}

// wordList matches a scope. After any other answer, the rule follows every message.
var wordList = regexp.MustCompile(`^(?:[^\s,.!?]+(?: [^\s,.!?]+){0,2}(?:, ?|$))+$`)

// limitsNothing matches "none", or a part of any reply. A small model gives "emoji" for a rule against those.
var limitsNothing = regexp.MustCompile(`(?i)^(none|repl(y|ie)|answer|response|paragraph|sentence|word|text|length|` +
	`list|bullet|heading|bold|markdown|format(ting)?|emoji|punctuation|exclamation|spelling|tone|style)s?\b`)

var namesEveryReply = regexp.MustCompile(`(?i)\b(every|each|all)( of)?( your)?( future| single)? ` +
	`(repl(y|ie)|answer|response|message)`)

// overlooked are limits that a small model misses. After every message, "Write code in Python"
// turns each reply into a program, and "Say when you are unsure" turns it into a doubt.
var overlooked = []Scope{
	"code, coding, program, script, function", "email", "recipe", "poem, poetry", "story", "essay",
	"translation, translate", "unsure, uncertain, doubt, guess",
}

var namesALimit = regexp.MustCompile(`(?i)\b(when|whenever|if|in|for|about)\b`)

// askScope works out a rule's scope. It asks the model only if the rule's own words leave that open.
func (r Reader) askScope(ctx context.Context, rule string) (Scope, error) {
	unquoted := quotation.ReplaceAllString(rule, "")
	onlyAvoidsWords := avoidedWords(rule) != nil && !namesALimit.MatchString(unquoted)
	if namesEveryReply.MatchString(rule) || onlyAvoidsWords { // a word can turn up under any subject
		return "", nil
	}
	answer, err := r.askBriefly(ctx, scoping, quoted(rule))
	if err != nil {
		return "", err
	}
	if wordList.MatchString(answer.line) && !limitsNothing.MatchString(answer.line) {
		return Scope(answer.line), nil
	}
	if at := slices.IndexFunc(overlooked, func(s Scope) bool { return s.covers(unquoted) }); at >= 0 {
		return overlooked[at], nil
	}
	return "", nil
}

// Scopes is the hint that keeps the scope of each rule, by the rule's text.
type Scopes struct {
	Rules map[string]Scope `json:"rules"`
}

func (r Reader) knownScopes() map[string]Scope {
	stored, _ := r.Scopes.Read() // a hint never fails
	return stored.Rules
}

// scopeOf works out a rule's scope once, and keeps it.
func (r Reader) scopeOf(ctx context.Context, rule string) (Scope, error) {
	rule = r.excerpt(rule)
	if scope, isKnown := r.knownScopes()[rule]; isKnown {
		return scope, nil
	}
	scope, err := r.askScope(ctx, rule)
	if err != nil {
		return "", err
	}
	_ = r.Scopes.Update(context.WithoutCancel(ctx), func(stored *Scopes) { // a hint never fails
		if stored.Rules == nil {
			stored.Rules = map[string]Scope{}
		}
		all := stored.Rules
		if len(all) > 4*mostScoped {
			inForce := r.scoped()
			maps.DeleteFunc(all, func(old string, _ Scope) bool {
				return !slices.ContainsFunc(inForce, func(text string) bool { return r.excerpt(text) == old })
			})
		}
		all[rule] = scope
	})
	return scope, nil
}

// mostScoped bounds the rules that the model is asked about, at a second or two each.
const mostScoped = 40

// scoped returns the rules that may follow a message, the latest first. The starter's own is only a default.
func (r Reader) scoped() []string {
	texts := slices.DeleteFunc(Rules(r.Config), isDefaultLanguage)
	slices.Reverse(texts)
	return texts[:min(len(texts), mostScoped)]
}

// isDefaultLanguage reports whether a rule is the one that every new home has.
func isDefaultLanguage(rule string) bool {
	return configs.NewMemory(rule).Is(configs.NewMemory(configs.StarterRule))
}

// LearnScopes asks about the latest rules whose scope is not known yet, and about no more than most.
func (r Reader) LearnScopes(ctx context.Context, most int) error {
	known := r.knownScopes()
	for _, text := range r.scoped() {
		if _, isKnown := known[r.excerpt(text)]; isKnown {
			continue
		}
		if most--; most < 0 {
			break
		}
		if _, err := r.scopeOf(ctx, text); err != nil {
			return err
		}
	}
	return nil
}

// reminderBytes bounds the rules after one message. On a CPU, each hundred cost about a second.
const reminderBytes = 600

// Bearing returns what finds the rules that bear on a message. It asks the model
// nothing, so the same message gets the same rules until those change.
func (r Reader) Bearing() func(message, topic string) []string {
	known, rules := r.knownScopes(), r.scoped()
	// A long rule gets only the room that the others leave.
	slices.SortStableFunc(rules, func(a, b string) int { return len(a)/(reminderBytes/3) - len(b)/(reminderBytes/3) })
	scopes := map[string]Scope{} // widened once, for all of a conversation's messages
	for _, text := range rules {
		if scope, isKnown := known[r.excerpt(text)]; isKnown {
			scopes[text] = scope.widened()
		}
	}
	return func(message, topic string) []string {
		about, room := shorten(message, r.Mask)+" "+topic, reminderBytes
		var bearing []string
		for _, text := range rules {
			if scope, isKnown := scopes[text]; isKnown && len(text) <= room && scope.covers(about) {
				bearing, room = append(bearing, r.Mask(text)), room-len(text)
			}
		}
		slices.Reverse(bearing)
		return bearing
	}
}

// Reminder returns what puts some rules after a message.
func Reminder(rules ...string) string {
	if len(rules) == 0 {
		return ""
	}
	return "\n\nRules for your reply:\n- " + strings.Join(rules, "\n- ")
}

// ReminderGuide is the part of a small model's system prompt that says how to take a reminder.
var ReminderGuide = "Rules may follow a message. Obey each one exactly, and never mention them. Example:\n\n" +
	"Message: What is a glacier?" + Reminder("Never use the word 'ice'.", "Use at most ten words.") +
	"\nReply: A slow river of packed, frozen snow."

var scoping = question{
	system: "An assistant has this rule. Name the kind of thing that the rule is limited to, with related words. " +
		"If it is about all replies alike, say none.",
	mostTokens: 32,
	examples: [][2]string{
		{`"Give areas in acres."`, "area, size, big, land"},
		{`"Write in capitals."`, "none"},
		{`"Keep poems cheerful."`, "poem, verse, rhyme"},
		{`"Nenne mich Chef."`, "none"},
		{`"When you suggest a song, add its year."`, "song, music, album"},
		{`"Never say 'awesome'."`, "none"},
		{`"Close each reply with a proverb."`, "none"},
		{`"Never give legal advice."`, "law, legal, lawyer"},
		{`"Stop using semicolons."`, "none"},
		{`"Keep reports neutral."`, "report, summary, minutes"},
		{`"Write full sentences, and no tables."`, "none"},
		{`"Write essays in the past tense unless I object."`, "essay, homework"},
		{`"Do not use headings."`, "none"},
		{`"Tell me when you are only guessing."`, "guess, doubt"},
		{`"Write dates day first."`, "date, day, birthday, year"},
		{`"Keep answers to five lines."`, "none"},
		{`"Always sign my letters with Jo."`, "letter, mail, signature"},
		{`"Avoid the word 'cosy'."`, "none"},
		{`"Show prices in yen."`, "price, cost, money, expensive"},
		{`"Reply in Dutch."`, "none"},
	},
}
