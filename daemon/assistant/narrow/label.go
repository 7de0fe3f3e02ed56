package narrow

import (
	"cmp"
	"context"
	"regexp"
	"strings"
)

// A label is what the owner does with a message, its kind and, for a lasting one,
// its gist. All are in English.
type label struct {
	Owner string `json:"owner"`
	Kind  string `json:"kind"`
	Text  string `json:"text,omitempty"`
	topic string
}

// The kinds of message.
const (
	chat      = "chat"
	rule      = "rule"
	save      = "save"
	erase     = "erase"
	configure = "configure"
)

func (l label) isLasting() bool { return l.Kind == rule || l.Kind == save || l.Kind == erase }

// A glance is the model's first reading of a message. It takes about a second, since the
// answer for most messages is three or four tokens.
type glance struct {
	label
	lasting float64 // the odds that it is of any lasting kind
	isSure  bool    // of a lasting kind, and its text
}

// holdsTheReply reports whether a message is so likely to be lasting that its reply waits for the careful question.
func (g glance) holdsTheReply(message string) bool {
	return g.lasting >= sureOdds || g.lasting >= likelyOdds && !strings.ContainsAny(message, "?？")
}

// What the odds of a glance lead to. Small models differ much in their odds, so the ends are wide apart.
const (
	sureOdds       = 0.9  // from which its kind is taken as it is
	cuedOdds       = 0.7  // the same for a rule, if the message says that it lasts
	likelyOdds     = 0.5  // of anything lasting, below which the reply comes first
	negligibleOdds = 0.03 // below which the message is not looked at again
)

// saysItLasts matches, in English, an order that opens with how long it holds.
var saysItLasts = regexp.MustCompile(`(?i)^(please )?(from now on|going forward|in future|always|never)\b[^?]*$`)

// glanceForm is KIND (TOPIC) TEXT, of which the last two may be missing.
var glanceForm = regexp.MustCompile(`^(\w+):? *(?:\(([^)]*)\))?:? *(.*)$`)

// glanceKinds has the lasting kind that each first word of a glance stands for.
var glanceKinds = map[string]string{"rule": rule, "save": save, "erase": erase, "set": configure}

func (r Reader) glance(ctx context.Context, message string) (g glance, err error) {
	answer, err := r.askBriefly(ctx, glancing, quoted(message))
	parts := glanceForm.FindStringSubmatch(answer.line)
	if err != nil || parts == nil {
		return glance{lasting: sureOdds}, err
	}
	word := strings.ToLower(parts[1])
	g.label = label{Kind: cmp.Or(glanceKinds[word], chat), topic: r.excerpt(parts[2]), Text: parts[3]}
	odds, enough := answer.oddsOf(word), sureOdds
	if (g.Kind == rule || g.Kind == configure) && !settingCue.MatchString(message) { // so what it sets is a rule
		g.Kind, odds = rule, answer.oddsOf("rule", "set")
	}
	if g.Kind == rule && saysItLasts.MatchString(message) {
		enough = cuedOdds
	}
	g.lasting = answer.oddsOf("rule", "save", "erase", "set")
	// A fact is always asked about again, since a model is as sure of any remark about the owner's life.
	isWhole := g.Text != "" && (g.Kind == rule || g.Kind == erase) || g.Kind == configure
	g.isSure = isWhole && odds >= enough && !andAsks.MatchString(message)
	if answer.odds == nil { // so its word is only a lead
		g.isSure, g.lasting = g.isSure && !r.IsSmall, max(g.lasting, negligibleOdds)
	}
	if answer.odds == nil && word != chat {
		g.lasting = sureOdds
	}
	return g, nil
}

// labelAgain asks about a message with care. It keeps the topic of the first label.
func (r Reader) labelAgain(ctx context.Context, message string, first label) (label, error) {
	var kinds []string
	if settingCue.MatchString(message) {
		kinds = append(kinds, configure)
	}
	l, err := r.labelWithCare(ctx, "Message: "+message, kinds...)
	if l.Kind == rule && first.Kind == save && strings.HasPrefix(l.Text, "The owner ") {
		l.Kind = save // it has worded a fact
	}
	l.topic = first.topic
	return l, err
}

// labelWithCare has the model first say what the owner does, which takes it a few seconds.
func (r Reader) labelWithCare(ctx context.Context, about string, moreKinds ...string) (l label, err error) {
	schema := `{"anyOf":[` + object("owner", fewWords, "kind", oneOf(append([]string{chat}, moreKinds...)...)) + "," +
		object("owner", fewWords, "kind", oneOf(rule, save, erase), "text", anyText) + `]}`
	err = r.ask(ctx, labelling.request(about, schema), &l)
	return l, err
}

func quoted(text string) string { return `"` + text + `"` }

// Every token of this is read before a first card, so it is kept short.
var glancing = question{
	system: `Label the owner's message to their assistant, and its topic. Never answer it.
rule: tells the assistant how to reply from now on: in what language, length, format or other way
save: asks to keep a fact about the owner
erase: asks to delete a saved fact or rule
set: sets the model's temperature, tokens or steps
chat: only a question, one task, or a remark`,
	mostTokens: 48,
	enough:     regexp.MustCompile(`^\s*(chat \([^)]*\)|(rule|save|erase|set)\b.*\n)`),
	examples: [][2]string{
		{`"How big is Wales?"`, "chat (area)"},
		{`"From now on use acres, never hectares."`, "rule (area) Use acres, never hectares."},
		{`"Merk dir, ich rudere."`, "save The owner rows."},
		{`"Cette fois en bref : le Nil est long ?"`, "chat (distance)"},
		{`"When I ask for a song, could you add its year?"`, "rule (song) When asked for a song, add its year."},
		{`"Do you always follow my rules?"`, "chat (rules)"},
		{`"Forget my car, I sold it"`, "erase The owner has a car."},
		{`"Thanks, that was fun"`, "chat (thanks)"},
		{`"Always talk to me in Dutch."`, "rule (language) Reply in Dutch."},
		{`"No, forget it, write me a poem"`, "chat (poem)"},
	},
}
