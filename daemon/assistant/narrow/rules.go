package narrow

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"assent/configs"
	"assent/texts"
	"assent/texts/rank"
)

// Rules returns the texts of the active playbook's rules.
func Rules(c *configs.Config) (texts []string) {
	for _, rule := range c.Active.Rules() {
		texts = append(texts, rule.Text)
	}
	return texts
}

// findRule returns the rule in force that has a text. It has no Text if there is none.
func findRule(c *configs.Config, text string) configs.Rule {
	for _, rule := range c.Active.Rules() {
		if rule.Text == text {
			return rule
		}
	}
	return configs.Rule{}
}

// A RuleChange adds a rule to the active playbook, drops one, or puts one in the place of another.
type RuleChange struct {
	New string       // "" drops the old one
	Old configs.Rule // with no Text if the new one is only added
}

// Title sums up the change.
func (c RuleChange) Title() string {
	switch {
	case c.New == "":
		return "Drop the rule: " + c.Old.Text
	case len(c.New) > 1000: // too long for a justification, and cutting it could split a secret
		return "Add a long rule"
	}
	return c.New
}

// Note says, as a paragraph of a justification, which rule makes way for the new one. It is empty if none does.
func (c RuleChange) Note() string {
	if c.New == "" || c.Old.Text == "" {
		return ""
	}
	return "\n\nIt contradicts or repeats this rule, and takes its place: " + c.Old.Text +
		"\nTo keep both, edit the proposal."
}

// Edit returns the change to the playbook's text.
func (c RuleChange) Edit(config *configs.Config) (edit configs.PlaybookEdit) {
	find, with := strings.TrimRight(c.Old.Lines, "\n"), ""
	switch {
	case c.Old.Text == "":
		return config.Active.AddRule(c.New)
	case c.New != "" && c.Old.HasLeadIn: // the old one's heading would change the new one's meaning
		edit = config.Active.AddRule(c.New)
	case c.New != "":
		with = c.Old.With(c.New)
	}
	// The newline keeps it from matching a longer rule.
	if text, _ := configs.ReadText(config.FS, config.Active.Path); strings.Contains(text, find+"\n") {
		find, with = find+"\n", texts.Terminated(with)
	}
	edit.Replace = []configs.Replacement{{Find: find, With: with}}
	return edit
}

// plan returns the call that proposes the change. The message is the one that asked for it, if it says more.
func (c RuleChange) plan(config *configs.Config, message string) Plan {
	arguments := map[string]any{"name": config.Active.Name, "justification": because(c.Title(), message) + c.Note()}
	edit := c.Edit(config)
	if edit.Append != "" {
		arguments["append"] = edit.Append
	}
	if edit.Replace != nil {
		arguments["replace"] = edit.Replace
	}
	return lasting(call("edit_playbook", arguments))
}

var alreadyARule = Plan{Notice: "that is a rule already, so nothing was proposed", IsLasting: true}

func isARule(c *configs.Config, words string) bool {
	isSame := func(text string) bool { return configs.NewMemory(text).Is(configs.NewMemory(words)) }
	return slices.ContainsFunc(Rules(c), isSame)
}

// AddRule returns the plan that adds words to the active playbook, as one item of a list. It needs no model.
func AddRule(c *configs.Config, words string) Plan {
	if isARule(c, words) {
		return alreadyARule
	}
	return RuleChange{New: configs.NewMemory(words).Text}.plan(c, "")
}

// PlaceRule is [AddRule], but in the place of a rule that the words contradict or repeat.
func (r Reader) PlaceRule(ctx context.Context, words string) (Plan, error) {
	if isARule(r.Config, words) {
		return alreadyARule, nil
	}
	change, err := r.place(ctx, words)
	return change.plan(r.Config, ""), err
}

// PlaceLearned returns the change that makes a rule of a model's English. That can clash with
// the starter's own rule only by naming a language, which spares a new home the question.
func (r Reader) PlaceLearned(ctx context.Context, english string) (RuleChange, error) {
	if len(r.scoped()) == 0 && !hasName.MatchString(english) {
		return RuleChange{New: english}, nil
	}
	return r.place(ctx, english)
}

// place returns the change that makes words a rule. With an error, it only adds them.
func (r Reader) place(ctx context.Context, words string) (RuleChange, error) {
	change := RuleChange{New: configs.NewMemory(words).Text}
	n := newRule{text: shorten(r.Mask(change.New), r.Mask)}
	var err error
	if r.IsSmall {
		var first glance
		first, err = r.glance(ctx, n.text)
		n.topic = first.topic
		if first.Kind == rule {
			n.text, n.also = inEnglish(n.text, first.Text), first.Text
		}
	}
	if err == nil {
		change.Old, err = r.outranked(ctx, n)
	}
	return change, err
}

// negation finds a rule, in English, that only says what not to do.
var negation = regexp.MustCompile(`(?i)^(stop|do not|don.t|no more|no longer|never|avoid|drop|remove)\b`)

// changeRules returns the plan for a message that sets a rule, in these words.
func (r Reader) changeRules(ctx context.Context, message string, l label, words string) (Plan, error) {
	if isARule(r.Config, words) {
		return alreadyARule, nil
	}
	n := newRule{text: inEnglish(words, l.Text), topic: l.topic, also: l.Text + "\n" + message}
	old, err := r.outranked(ctx, n)
	change := RuleChange{configs.NewMemory(words).Text, old}
	if negation.MatchString(n.text) && !negation.MatchString(old.Text) && rank.Echoes(n.text, old.Text) {
		change.New = "" // with the old rule gone, there is nothing to forbid
	}
	return change.plan(r.Config, message), err
}

// inEnglish returns the model's English for words in another language, since a small model compares badly across them.
func inEnglish(words, english string) string {
	if english == "" || rank.Echoes(english, words) {
		return words
	}
	return english
}
