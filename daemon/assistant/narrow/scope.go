package narrow

import (
	"context"
	"maps"
	"slices"
	"strings"

	"assent/configs"
	"assent/texts"
	"assent/texts/rank"
)

// A small model overlooks a rule among ten others in its system prompt, but follows a rule that comes right
// after the message. It also applies such a rule where it does not belong: told to use Celsius, it mentions
// temperatures in any reply. So each message is followed by a reminder of only the rules that are relevant to it.

// A Scope is the subject that a rule is limited to, as a list of related English words. It is empty for a rule that
// applies to every reply.
type Scope string

// covers reports whether a text is about something in the scope.
func (s Scope) covers(text string) bool {
	return s == "" || rank.Words(string(s)).Shared(rank.Words(text)) > 0
}

// quantities has, for each kind of measurement, the words that a message uses to ask for it.
var quantities = []string{
	"distance length height depth far tall high deep wide", "weight mass heavy weigh", "speed fast",
	"volume capacity liquid", "temperature hot cold warm weather oven", "area size big",
}

// widened returns a scope about units or a measurement with the matching quantities added. A small model gives "Use
// metric units" the scope "unit, metric", and "How tall is a giraffe?" has neither word.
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

// wordList matches an answer that has the form of a scope: short phrases between commas.
var wordList = texts.Pattern(`^(?:[^\s,.!?]+(?: [^\s,.!?]+){0,2}(?:, ?|$))+$`)

// limitsNothing matches the scope of a general rule: "none", or something that any reply can have, such as "emoji".
var limitsNothing = texts.Pattern(`(?i)^(none|repl(y|ie)|answer|response|paragraph|sentence|word|text|length|` +
	`list|bullet|heading|bold|markdown|format(ting)?|emoji|punctuation|exclamation|spelling|tone|style)s?\b`)

var namesEveryReply = texts.Pattern(`(?i)\b(every|each|all)( of)?( your)?( future| single)? ` +
	`(repl(y|ie)|answer|response|message)`)

// overlookedScopes are scopes that a small model fails to name. Repeated after every message, "Write code in Python"
// turns each reply into a program, and "Say when you are unsure" turns it into a doubt.
var overlookedScopes = []Scope{
	"code, coding, program, script, function", "email", "recipe", "poem, poetry", "story", "essay",
	"translation, translate", "unsure, uncertain, doubt, guess",
}

var namesALimit = texts.Pattern(`(?i)\b(when|whenever|if|in|for|about)\b`)

// askScope works out a rule's scope. It asks the model only if the rule's wording does not settle it.
func (r Reader) askScope(ctx context.Context, rule string) (Scope, error) {
	unquoted := quotation().ReplaceAllString(rule, "")
	onlyAvoidsWords := avoidedWords(rule) != nil && !namesALimit().MatchString(unquoted)
	if namesEveryReply().MatchString(rule) || onlyAvoidsWords { // an avoided word can occur in a reply on any subject
		return "", nil
	}
	answer, err := r.askShort(ctx, scopeQuestion, quoted(rule))
	if err != nil {
		return "", err
	}
	if wordList().MatchString(answer.line) && !limitsNothing().MatchString(answer.line) {
		return Scope(answer.line), nil
	}
	if at := slices.IndexFunc(overlookedScopes, func(s Scope) bool { return s.covers(unquoted) }); at >= 0 {
		return overlookedScopes[at], nil
	}
	return "", nil
}

// Scopes is the private file that caches the scope of each rule, by the text of the rule.
type Scopes struct {
	Rules map[string]Scope `json:"rules"`
}

func (r Reader) knownScopes() map[string]Scope {
	stored, _ := r.Scopes.Read() // a cache that cannot be read counts as empty
	return stored.Rules
}

// scopeOf returns a rule's scope from the cache, or else works it out and caches it.
func (r Reader) scopeOf(ctx context.Context, rule string) (Scope, error) {
	rule = r.excerpt(rule)
	if scope, isKnown := r.knownScopes()[rule]; isKnown {
		return scope, nil
	}
	scope, err := r.askScope(ctx, rule)
	if err != nil {
		return "", err
	}
	_ = r.Scopes.Update(context.WithoutCancel(ctx), func(stored *Scopes) { // it is only a cache
		if stored.Rules == nil {
			stored.Rules = map[string]Scope{}
		}
		if len(stored.Rules) > 4*maxScoped { // drop the scopes of rules that are gone
			inForce := r.remindableRules()
			maps.DeleteFunc(stored.Rules, func(old string, _ Scope) bool {
				return !slices.ContainsFunc(inForce, func(text string) bool { return r.excerpt(text) == old })
			})
		}
		stored.Rules[rule] = scope
	})
	return scope, nil
}

// maxScoped limits how many rules get a scope. Each takes the model a second or two.
const maxScoped = 40

// remindableRules returns the rules that a reminder can include, newest first. It omits the default rule on language.
func (r Reader) remindableRules() []string {
	texts := slices.DeleteFunc(Rules(r.Config), isDefaultLanguage)
	slices.Reverse(texts)
	return texts[:min(len(texts), maxScoped)]
}

// isDefaultLanguage reports whether rule is the rule on language that every new home starts with.
func isDefaultLanguage(rule string) bool {
	return configs.NewMemory(rule).Is(configs.NewMemory(configs.StarterRule))
}

// LearnScopes caches the scopes of up to limit rules that have none yet, newest first.
func (r Reader) LearnScopes(ctx context.Context, limit int) error {
	known := r.knownScopes()
	for _, text := range r.remindableRules() {
		if _, isKnown := known[r.excerpt(text)]; isKnown || limit <= 0 {
			continue
		}
		limit--
		if _, err := r.scopeOf(ctx, text); err != nil {
			return err
		}
	}
	return nil
}

// reminderBytes limits the size of the rules in one reminder. On a CPU, each hundred bytes cost about a second.
const reminderBytes = 600

// RuleMatcher returns a function that picks the rules relevant to a message. It does not ask the model, so the same
// message gets the same rules until the rules change.
func (r Reader) RuleMatcher() func(message, topic string) []string {
	known, rules := r.knownScopes(), r.remindableRules()
	// Sort long rules last, so that they get only the room that the others leave.
	slices.SortStableFunc(rules, func(a, b string) int { return len(a)/(reminderBytes/3) - len(b)/(reminderBytes/3) })
	scopes := map[string]Scope{} // widened once, for all of a conversation's messages
	for _, text := range rules {
		if scope, isKnown := known[r.excerpt(text)]; isKnown {
			scopes[text] = scope.widened()
		}
	}
	return func(message, topic string) []string {
		input, room := shorten(message, r.Mask)+" "+topic, reminderBytes
		var matching []string
		for _, text := range rules {
			if scope, isKnown := scopes[text]; isKnown && len(text) <= room && scope.covers(input) {
				matching, room = append(matching, r.Mask(text)), room-len(text)
			}
		}
		slices.Reverse(matching)
		return matching
	}
}

// Reminder returns the text that repeats rules after a message, or "" if there are no rules.
func Reminder(rules ...string) string {
	if len(rules) == 0 {
		return ""
	}
	return "\n\nRules for your reply:\n- " + strings.Join(rules, "\n- ")
}

// ReminderGuide is the part of a small model's system prompt that explains reminders.
var ReminderGuide = "Rules may follow a message. Obey each one exactly, and never mention them. Example:\n\n" +
	"Message: What is a glacier?" + Reminder("Never use the word 'ice'.", "Use at most ten words.") +
	"\nReply: A slow river of packed, frozen snow."

var scopeQuestion = question{
	system: "An assistant has this rule. Name the kind of thing that the rule is limited to, with related words. " +
		"If it is about all replies alike, say none.",
	maxTokens: 32,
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
