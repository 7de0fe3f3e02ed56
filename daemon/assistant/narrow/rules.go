package narrow

import (
	"context"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/tools"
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

// findRule returns the active playbook's rule with the given text, or the zero Rule.
func findRule(c *configs.Config, text string) configs.Rule {
	for _, rule := range c.Active.Rules() {
		if rule.Text == text {
			return rule
		}
	}
	return configs.Rule{}
}

// A RuleChange adds a rule to the active playbook, drops a rule, or replaces one.
type RuleChange struct {
	New string       // "" if the old rule is only dropped
	Old configs.Rule // zero if the new rule is only added
}

// Title returns the title of the change's proposal.
func (c RuleChange) Title() string {
	switch {
	case c.New == "":
		return "Drop the rule: " + c.Old.Text
	case len(c.New) > 1000: // too long for a justification, and cutting it could split a secret
		return "Add a long rule"
	}
	return c.New
}

// Note returns a paragraph for the justification that names the replaced rule, or "" if no rule is replaced.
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
	case c.New != "" && c.Old.HasLeadIn: // the old rule's heading would change the new rule's meaning
		edit = config.Active.AddRule(c.New)
	case c.New != "":
		with = c.Old.With(c.New)
	}
	// The newline keeps find from matching a longer rule.
	if text, _ := configs.ReadText(config.FS, config.Active.Path); strings.Contains(text, find+"\n") {
		find, with = find+"\n", texts.Terminated(with)
	}
	edit.Replace = []configs.Replacement{{Find: find, With: with}}
	return edit
}

// plan returns the plan that proposes the change. The justification quotes message, unless that is "".
func (c RuleChange) plan(config *configs.Config, message string) Plan {
	why := justification(c.Title(), message) + c.Note()
	args := tools.EditPlaybookArgs{PlaybookEdit: c.Edit(config), Name: config.Active.Name, Justification: why}
	return lastingPlan(args)
}

var alreadyARule = Plan{Notice: "that is a rule already, so nothing was proposed", IsLasting: true}

func isARule(c *configs.Config, words string) bool {
	isSame := func(text string) bool { return configs.NewMemory(text).Is(configs.NewMemory(words)) }
	return slices.ContainsFunc(Rules(c), isSame)
}

// AddRule returns the plan that adds words to the active playbook as a list item. It needs no model.
func AddRule(c *configs.Config, words string) Plan {
	if isARule(c, words) {
		return alreadyARule
	}
	return RuleChange{New: configs.NewMemory(words).Text}.plan(c, "")
}

// PlaceRule is like [AddRule], but replaces an existing rule that the words contradict or repeat.
func (r Reader) PlaceRule(ctx context.Context, words string) (Plan, error) {
	if isARule(r.Config, words) {
		return alreadyARule, nil
	}
	change, err := r.place(ctx, words)
	return change.plan(r.Config, ""), err
}

// PlaceLearned returns the change that adds an English rule that reflection has found. If the home has only the default
// rule on language, it asks the model about conflicts only when the new rule may name a language.
func (r Reader) PlaceLearned(ctx context.Context, english string) (RuleChange, error) {
	if len(r.remindableRules()) == 0 && !hasName().MatchString(english) {
		return RuleChange{New: english}, nil
	}
	return r.place(ctx, english)
}

// place returns the change that adds words as a rule, replacing any that conflicts. After an error, it only adds.
func (r Reader) place(ctx context.Context, words string) (RuleChange, error) {
	change := RuleChange{New: configs.NewMemory(words).Text}
	n := newRule{text: shorten(r.Mask(change.New), r.Mask)}
	if r.IsSmall {
		first, err := r.labelQuickly(ctx, n.text)
		if err != nil {
			return change, err
		}
		n.topic = first.topic
		if first.Kind == rule {
			n.text, n.otherWords = inEnglish(n.text, first.Text), first.Text
		}
	}
	old, err := r.findReplacedRule(ctx, n)
	return RuleChange{change.New, old}, err
}

// negation matches an English rule that only says what not to do.
var negation = texts.Pattern(`(?i)^(stop|do not|don.t|no more|no longer|never|avoid|drop|remove)\b`)

// changeRules returns the plan for a message that sets a rule. Words is the text of the rule.
func (r Reader) changeRules(ctx context.Context, message string, l label, words string) (Plan, error) {
	if isARule(r.Config, words) {
		return alreadyARule, nil
	}
	n := newRule{text: inEnglish(words, l.Text), topic: l.topic, otherWords: l.Text + "\n" + message}
	old, err := r.findReplacedRule(ctx, n)
	change := RuleChange{configs.NewMemory(words).Text, old}
	if negation().MatchString(n.text) && !negation().MatchString(old.Text) && rank.Echoes(n.text, old.Text) {
		change.New = "" // with the old rule gone, there is nothing to forbid
	}
	return change.plan(r.Config, message), err
}

// inEnglish returns words if they are in English, and otherwise the model's English for them. A small model compares
// badly across languages.
func inEnglish(words, english string) string {
	if english == "" || rank.Echoes(english, words) {
		return words
	}
	return english
}
