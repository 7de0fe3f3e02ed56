package narrow

import (
	"cmp"
	"context"
	"strings"

	"assent/texts"
)

// A label is the model's classification of one of the owner's messages, in English.
type label struct {
	Owner string `json:"owner"` // the model's summary of the owner's intent
	Kind  string `json:"kind"`
	Text  string `json:"text,omitempty"` // the rule or the fact, for a lasting kind
	topic string
}

// The values of label.Kind.
const (
	chat      = "chat"
	rule      = "rule"
	save      = "save"
	erase     = "erase"
	configure = "configure"
)

func (l label) isLasting() bool { return l.Kind == rule || l.Kind == save || l.Kind == erase }

// A quickLabel is the model's first classification of a message. It takes about a second, because most answers are
// three or four tokens.
type quickLabel struct {
	label
	lasting float64 // the probability that the message asks for any lasting change
	isSure  bool    // the kind is lasting, and the label is reliable enough to skip the careful one
}

// delaysReply reports whether the message is so likely to ask for a lasting change that the reply must wait for the
// slow, careful label.
func (q quickLabel) delaysReply(message string) bool {
	return q.lasting >= sureOdds || q.lasting >= likelyOdds && !strings.ContainsAny(message, "?？")
}

// Thresholds on a quick label's probabilities. They are far apart, because small models differ widely.
const (
	sureOdds       = 0.9  // from here up, the kind is accepted
	cuedOdds       = 0.7  // the lower threshold for a rule whose message matches startsStandingOrder
	likelyOdds     = 0.5  // below this, the reply comes before the careful label
	negligibleOdds = 0.03 // below this, the careful label is skipped
)

// startsStandingOrder matches an English instruction that begins with words such as "from now on" or "always".
var startsStandingOrder = texts.Pattern(`(?i)^(please )?(from now on|going forward|in future|always|never)\b[^?]*$`)

// quickLabelForm matches the answer KIND (TOPIC) TEXT. The topic and the text may be missing.
var quickLabelForm = texts.Pattern(`^(\w+):? *(?:\(([^)]*)\))?:? *(.*)$`)

// quickLabelKinds maps the first word of an answer to a lasting kind.
var quickLabelKinds = map[string]string{"rule": rule, "save": save, "erase": erase, "set": configure}

func (r Reader) labelQuickly(ctx context.Context, message string) (q quickLabel, err error) {
	answer, err := r.askShort(ctx, quickLabelQuestion, quoted(message))
	parts := quickLabelForm().FindStringSubmatch(answer.line)
	if err != nil || parts == nil {
		return quickLabel{lasting: sureOdds}, err
	}
	word := strings.ToLower(parts[1])
	q.label = label{Kind: cmp.Or(quickLabelKinds[word], chat), topic: r.excerpt(parts[2]), Text: parts[3]}
	odds, enough := answer.oddsOf(word), sureOdds
	if (q.Kind == rule || q.Kind == configure) && !settingCue().MatchString(message) { // the message names no setting
		q.Kind, odds = rule, answer.oddsOf("rule", "set")
	}
	if q.Kind == rule && startsStandingOrder().MatchString(message) {
		enough = cuedOdds
	}
	q.lasting = answer.oddsOf("rule", "save", "erase", "set")
	// A fact to save always gets the careful label, because a model labels any personal remark "save".
	isComplete := q.Text != "" && (q.Kind == rule || q.Kind == erase) || q.Kind == configure
	q.isSure = isComplete && odds >= enough && !alsoAsksQuestion().MatchString(message)
	if answer.odds == nil { // without odds, the answer is only a hint
		q.isSure, q.lasting = q.isSure && !r.IsSmall, max(q.lasting, negligibleOdds)
	}
	if answer.odds == nil && word != chat {
		q.lasting = sureOdds
	}
	return q, nil
}

// labelAgain labels a message carefully after its quick label, whose topic it keeps.
func (r Reader) labelAgain(ctx context.Context, message string, first label) (label, error) {
	var kinds []string
	if settingCue().MatchString(message) {
		kinds = append(kinds, configure)
	}
	l, err := r.labelCarefully(ctx, "Message: "+message, kinds...)
	if l.Kind == rule && first.Kind == save && strings.HasPrefix(l.Text, "The owner ") {
		l.Kind = save // the text is worded as a fact
	}
	l.topic = first.topic
	return l, err
}

// labelCarefully has the model describe what the owner does before it picks a kind. That is more accurate, and takes
// a few seconds.
func (r Reader) labelCarefully(ctx context.Context, input string, moreKinds ...string) (l label, err error) {
	schema := `{"anyOf":[` + object("owner", fewWords, "kind", oneOf(append([]string{chat}, moreKinds...)...)) + "," +
		object("owner", fewWords, "kind", oneOf(rule, save, erase), "text", anyText) + `]}`
	err = r.ask(ctx, labelQuestion.request(input, schema), &l)
	return l, err
}

func quoted(text string) string { return `"` + text + `"` }

// quickLabelQuestion is kept short, because the model must read all of it before the first card can appear.
var quickLabelQuestion = question{
	system: `Label the owner's message to their assistant, and its topic. Never answer it.
rule: tells the assistant how to reply from now on: in what language, length, format or other way
save: asks to keep a fact about the owner
erase: asks to delete a saved fact or rule
set: sets the model's temperature, tokens or steps
chat: only a question, one task, or a remark`,
	maxTokens: 48,
	stopAt:    texts.Pattern(`^\s*(chat \([^)]*\)|(rule|save|erase|set)\b.*\n)`),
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

func labelled(message, owner, kind, text string) [2]string {
	return example("Message: "+message, label{Owner: owner, Kind: kind, Text: text})
}

// labelQuestion has the model first say what the owner does. Asked for the label alone, it goes by
// single words, and takes "I'll never forget that trip" for something to remember.
//
//nolint:lll // the prompt was measured as it is
var labelQuestion = question{
	system: `You read a message that the owner sent to their assistant. Never answer it. Say in a few English words what the owner does, and then label it.

For now only:
chat: asks a question, wants something done once, or makes a remark

Lasting, for all later conversations:
rule: orders how the assistant must behave, or ends or changes one of its habits
save: asks to save a fact about the owner's life
erase: asks to erase a saved fact
configure: gives a value for the model's temperature, max tokens, max steps or name

A lasting label comes with the text of the rule or fact, as one short sentence in English.`,
	examples: [][2]string{
		labelled("Always give distances in miles, please.", "sets a standing rule", rule, "Give distances in miles."),
		labelled("Why does bread always go stale?", "asks about bread", "chat", ""),
		labelled("Note that I'm allergic to cats", "gives a fact to keep", save, "The owner is allergic to cats."),
		labelled("Résume ça en deux lignes, juste cette fois.", "wants one summary", "chat", ""),
		labelled("Deja de hacer chistes.", "ends a habit", rule, "Do not make jokes."),
		labelled("Do you remember my name?", "asks what I know", "chat", ""),
		labelled("Wenn ich nach Büchern frage, nenne künftig auch das Jahr.",
			"sets a standing rule", rule, "When asked about books, give the year."),
		labelled("Forget it, just list five rivers.", "wants one list", "chat", ""),
		labelled("Apaga o que sabes sobre o meu carro.", "wants a fact erased", erase, "The owner has a car."),
		labelled("I want my plans weekly now, not daily", "changes a habit", rule, "Make plans weekly."),
		labelled("Search your files for the word tax", "wants a file search", "chat", ""),
		labelled("Address me as Doctor.", "sets a standing rule", rule, "Address the owner as Doctor."),
		labelled("Could you be a bit more blunt with me in future?", "sets a standing rule", rule, "Be more blunt."),
		labelled("Nunca me lembro das datas. Alguma dica?", "asks for advice", "chat", ""),
		labelled("Remember to greet me in Welsh each time", "sets a standing rule", rule, "Greet the owner in Welsh."),
		labelled("No, stop, not like that. Shorter.", "corrects one reply", "chat", ""),
		labelled("I'll never forget my first bike, what a machine", "makes small talk", "chat", ""),
		labelled("I was in Oslo last week", "makes small talk", "chat", ""),
		labelled("I like tables best, make them the default", "sets a standing rule", rule, "Use tables by default."),
		labelled("Forget that I play golf, I quit", "wants a fact erased", erase, "The owner plays golf."),
		labelled("max steps 12 please", "sets a number", "configure", ""),
	},
}
