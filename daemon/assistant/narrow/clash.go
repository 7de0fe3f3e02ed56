package narrow

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"assent/configs"
	"assent/texts/rank"
)

// A newRule is one that is about to be proposed.
type newRule struct {
	text  string
	topic string // may be empty
	also  string // other words for it, such as the message that asked for it; may be empty
}

func (n newRule) allWords() string { return n.text + " " + n.topic + " " + n.also }

// hasName finds a name inside a sentence, as that of a language is in English.
var hasName = regexp.MustCompile(`\p{Ll} \p{Lu}\p{Ll}`)

// mayNameALanguage keeps out a rule on jargon or politeness, whose topic a small model also calls language.
func (n newRule) mayNameALanguage() bool {
	return repliesIn.MatchString(n.text) || strings.Contains(strings.ToLower(n.topic+" "+n.text), "language") &&
		(hasName.MatchString(n.text) || hasName.MatchString(n.also))
}

var repliesIn = regexp.MustCompile(`^(Reply|Answer|Respond|Speak|Talk)( \pL+){0,2} in \p{Lu}\p{Ll}+\.?$`)

// outranked returns the rule in force that a new one contradicts or repeats. It has no Text if there is none.
func (r Reader) outranked(ctx context.Context, n newRule) (configs.Rule, error) {
	find := r.pickClash
	if r.IsSmall {
		find = r.searchClash
	}
	text, err := find(ctx, n, r.likeliest(n))
	switch {
	case err == nil:
		return findRule(r.Config, text), nil
	case errors.Is(err, ErrNoAnswer):
		return configs.Rule{}, nil // the rule can still be added
	}
	return configs.Rule{}, err
}

// likeliest returns the rules in force: first those that share words with a new one, and then the latest.
func (r Reader) likeliest(n newRule) []string {
	all := Rules(r.Config)
	sorted := rank.Lines(all, n.allWords())
	for _, text := range slices.Backward(all) {
		if !slices.Contains(sorted, text) {
			sorted = append(sorted, text)
		}
	}
	return sorted
}

// pickClash asks a larger model once, about many rules.
func (r Reader) pickClash(ctx context.Context, n newRule, old []string) (string, error) {
	const mostShown = 100
	if len(old) == 0 {
		return "", nil
	}
	return r.pickLine(ctx, clashing, n.text, old[:min(len(old), mostShown)])
}

// searchClash asks a small model about one rule at a time. It sees a clash in many
// a pair that has nothing in common, so it is shown only those about the same thing.
func (r Reader) searchClash(ctx context.Context, n newRule, old []string) (string, error) {
	const mostLookedAt, mostAsked = 12, 5
	asked := 0
	for _, text := range old[:min(len(old), mostLookedAt)] {
		tie, err := r.tieOf(ctx, n, text)
		if err != nil {
			return "", err
		} else if tie == unrelated {
			continue
		}
		if clashes, err := r.clashes(ctx, n, text, tie); clashes || err != nil {
			return text, err
		}
		if asked++; asked == mostAsked {
			break
		}
	}
	return "", nil
}

// A tie is what two rules are known to have in common, before the model compares them.
type tie int

const (
	unrelated tie = iota
	loose         // each is about every reply, or only the new one's topic is in the old one's scope
	sameSubject
)

func (r Reader) tieOf(ctx context.Context, n newRule, old string) (tie, error) {
	if isDefaultLanguage(old) { // which spares a first rule every question
		if !n.mayNameALanguage() {
			return unrelated, nil
		}
		return r.ifGeneral(ctx, n, sameSubject)
	}
	scope, err := r.scopeOf(ctx, old)
	switch shared := rank.SharedWords(old, n.text+" "+n.also); {
	case err != nil || !scope.covers(n.allWords()):
		return unrelated, err
	case !scope.covers(n.text + " " + n.also):
		if own, err := r.scopeOf(ctx, n.text); own == "" {
			return unrelated, err
		}
		return loose, nil
	case scope != "", shared >= 2:
		return sameSubject, nil
	case shared == 1:
		return r.ifGeneral(ctx, n, sameSubject)
	}
	return r.ifGeneral(ctx, n, loose)
}

// ifGeneral returns a tie to a rule about every reply, if the new rule is one too.
func (r Reader) ifGeneral(ctx context.Context, n newRule, t tie) (tie, error) {
	if scope, err := r.scopeOf(ctx, n.text); scope != "" || err != nil {
		return unrelated, err
	}
	return t, nil
}

// clashOdds is how sure the model must be that the new rule does more than add to the old.
const clashOdds = 0.86

func (r Reader) clashes(ctx context.Context, n newRule, old string, t tie) (bool, error) {
	both := pair(r.excerpt(old), n.text)
	answer, err := r.askBriefly(ctx, overriding, both)
	namesAClash := answer.oddsOf("overrides", "ends", "repeats") > 0.5
	if err != nil || !namesAClash || 1-answer.oddsOf("adds") < clashOdds {
		return false, err
	} else if t == sameSubject {
		return true, nil
	}
	answer, err = r.askBriefly(ctx, deciding, both)
	return decideTheSame(answer.line), err
}

// decideTheSame reads an answer to [deciding]. The model names two things better than it compares them.
func decideTheSame(answer string) bool {
	parts := strings.Split(answer, "; ")
	return len(parts) == 3 &&
		(parts[0] == parts[1] || parts[2] == "same" && rank.SharedWords(parts[0], parts[1]) > 0)
}

var clashing = question{
	system: "An assistant has the rules below. Say what the new one is about, and then which rule it must take " +
		"the place of, because it contradicts that or only repeats it. If it can hold beside them all, say none.",
	examples: [][2]string{
		picked("Give areas in acres.\nKeep poems cheerful.", "Use hectares.",
			"the unit of area", "Give areas in acres."),
		picked("Give areas in acres.\nKeep poems cheerful.", "Give each poem a title.", "titles of poems", "none"),
	},
}

var overriding = question{
	system: "A and B are rules for an assistant. Say what B adds to A, if both can be followed together. " +
		"Otherwise say that B overrides A, ends A or repeats A.",
	mostTokens: 1,
	examples: [][2]string{
		{pair("Give areas in acres.", "Use hectares."), "overrides"},
		{pair("Name the year of each song.", "Name the singer of each song."), "adds the singer"},
		{pair("Keep replies short.", "Be brief."), "repeats"},
		{pair("Give areas in acres.", "Give prices in yen."), "adds a currency"},
		{pair("Add a joke to each reply.", "No more jokes."), "ends"},
		{pair("Keep poems cheerful.", "Give each poem a title."), "adds a title"},
		{pair("Open each reply with a greeting.", "Use simple words in replies."), "adds simple words"},
		{pair("Write in Dutch.", "Write in Greek."), "overrides"},
	},
}

var deciding = question{
	system: "A and B are rules for an assistant. Say in two or three words what each one decides, " +
		"and whether that is the same thing.",
	mostTokens: 32,
	examples: [][2]string{
		{pair("Give areas in acres.", "Use hectares."), "unit of area; unit of area; same"},
		{pair("Name the year of each song.", "Name the singer of each song."), "song's year; song's singer; different"},
		{pair("Keep replies short.", "Write at length."), "reply length; reply length; same"},
		{pair("Call me chief.", "Use my first name."), "form of address; form of address; same"},
		{pair("Add a joke to each reply.", "No more jokes."), "jokes; jokes; same"},
		{pair("Write in capitals.", "Close with a proverb."), "letter case; reply ending; different"},
		{
			pair("Open each reply with a greeting.", "Use simple words in replies."),
			"reply opening; vocabulary; different",
		},
		{pair("Close with a proverb.", "Finish on a joke."), "reply ending; reply ending; same"},
	},
}
