package narrow

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/llm"
)

// A note is a rule of the active playbook, or a memory.
type note struct {
	configs.Memory
	isRule bool
}

var listItem = regexp.MustCompile(`^([-*+]|\d+[.)]) +`)

// rules are the items of the active playbook's lists. Paragraphs do not count.
func rules(c *configs.Config) []configs.Memory {
	isProse := func(m configs.Memory) bool { return !listItem.MatchString(m.Lines) }
	return slices.DeleteFunc(configs.Memories(c.Active.Instructions), isProse)
}

// Rules returns their texts.
func Rules(c *configs.Config) (texts []string) {
	for _, m := range rules(c) {
		texts = append(texts, m.Text)
	}
	return texts
}

// notes returns those that this kind of message can change, by text.
func (r Reader) notes(kind string) map[string]note {
	all := map[string]note{}
	if kind != rule {
		for _, m := range configs.ReadMemories(r.Config.FS, configs.MemoryPath, configs.PinnedPath) {
			all[m.Fact()] = note{m, false}
		}
	}
	for _, m := range rules(r.Config) {
		all[m.Text] = note{m, true}
	}
	return all
}

// mostCompared bounds the notes that a message is compared with, at a second or two each.
const mostCompared = 2

// undoing finds, in the English of a label, a message that ends or changes something.
var undoing = regexp.MustCompile(`(?i)\b(ends|stops|chang|switch|replac|updat|` +
	`remov|delet|drop|cancel|eras|instead|rather|no longer)`)

// changeNotes first looks for a note that the message replaces or ends, since
// "use Kelvin" may mean "in place of Celsius". A small model is quick to say so of
// any note on the same subject, so it is asked only if the message sounds like an
// undoing, or says nearly what the note does. The words are those to keep.
func (r Reader) changeNotes(ctx context.Context, message string, l label, words string) (Plan, error) {
	if l.Kind == save {
		return r.saveFact(ctx, cmp.Or(l.Text, words), words)
	}
	notes := r.notes(l.Kind)
	all := slices.Sorted(maps.Keys(notes))
	alike := configs.Rank(all, message+" "+l.Text)
	if l.Kind != erase && !undoing.MatchString(l.Owner+" "+l.Text) {
		alike = slices.DeleteFunc(alike, func(text string) bool {
			return !configs.Echoes(l.Text, text) && !configs.Echoes(words, text)
		})
	}
	translated := message // a small model compares badly across languages
	if l.Text != "" && !configs.Echoes(l.Text, message) {
		translated = "From now on: " + l.Text
		if l.Kind == erase {
			translated = message + " (Forget this: " + l.Text + ")"
		}
	}
	for _, text := range alike[:min(len(alike), mostCompared)] {
		old := notes[text]
		if l.Kind != erase && old.Is(configs.NewMemory(words)) {
			break
		}
		about := "Note: " + r.excerpt(text) + "\nMessage: " + translated
		switch fate, err := r.choose(ctx, comparing, about, "keep", "replace", "delete"); {
		case err != nil:
			return Plan{}, err
		case fate == "delete", fate == "replace" && l.Kind == erase:
			return lasting(r.replace(old, "", message)), nil
		case fate == "replace":
			return lasting(r.replace(old, words, message)), nil
		}
	}
	if l.Kind == rule {
		return AddRule(r.Config, words, message), nil
	}
	if len(all) > mostListed {
		all = alike[:min(len(alike), mostListed)]
	}
	return r.pickToErase(ctx, message, translated, all, notes)
}

// saveFact keeps some words, in place of the memory that they outdate. The fact is the same in English.
func (r Reader) saveFact(ctx context.Context, fact, words string) (Plan, error) {
	var facts []string
	for _, m := range configs.ReadMemories(r.Config.FS, configs.MemoryPath, configs.PinnedPath) {
		if m.Is(configs.NewMemory(words)) {
			return lasting(Remember(words)), nil
		}
		facts = append(facts, m.Fact())
	}
	old, _, err := r.Outdated(ctx, fact, facts)
	if old == "" {
		return lasting(Remember(words)), err
	}
	return lasting(r.replace(note{Memory: configs.NewMemory(old)}, words, "")), nil
}

func keysOrNone[V any](m map[string]V) []string { return append(slices.Sorted(maps.Keys(m)), "none") }

// mostListed bounds the notes that a model picks from.
const mostListed = 20

// pickToErase is for a message that names its note in other words, such as "where I live".
func (r Reader) pickToErase(
	ctx context.Context, message, translated string, texts []string, notes map[string]note,
) (Plan, error) {
	var list strings.Builder
	shown := map[string]note{}
	for _, text := range texts {
		line := r.excerpt(text)
		shown[line] = notes[text]
		list.WriteString(line + "\n")
	}
	picked, err := r.choose(ctx, picking, list.String()+"\nMessage: "+translated, keysOrNone(shown)...)
	if old, found := shown[picked]; found && err == nil {
		return lasting(r.replace(old, "", message)), nil
	}
	return Plan{Notice: "no rule or memory seems to be the one to forget, so nothing was proposed; " +
		"if there is one, quote it"}, err
}

// replace returns the call that puts new words in the place of a note, or with none drops it.
func (r Reader) replace(old note, words, message string) llm.Call {
	words = configs.NewMemory(words).Text
	if !old.isRule {
		return call("remember", map[string]any{"forget": old.Fact(), "text": words})
	}
	find, with, title := strings.TrimRight(old.Lines, "\n"), listItem.FindString(old.Lines)+words, words
	if words == "" {
		with, title = "", "Drop the rule: "+old.Text
	}
	// The newline keeps it from matching a longer rule.
	if text, _ := configs.ReadText(r.Config.FS, r.Config.Active.Path); strings.Contains(text, find+"\n") {
		find, with = find+"\n", configs.Terminated(with)
	}
	return call("edit_playbook", map[string]any{
		"name": r.Config.Active.Name, "replace": []configs.Replacement{{Find: find, With: with}},
		"justification": because(title, message),
	})
}

// AddRule returns the plan that adds words to the active playbook, as one item of a
// list. The message is the one that asked for it, if it says more.
func AddRule(c *configs.Config, words, message string) Plan {
	item := configs.NewMemory(words)
	if slices.ContainsFunc(rules(c), item.Is) {
		return Plan{Notice: "that is a rule already, so nothing was proposed", IsLasting: true}
	}
	title := item.Text
	if len(title) > 1000 { // too long for a justification, and cutting it could split a secret
		title = "Add a long rule"
	}
	return lasting(call("edit_playbook", map[string]any{
		"name": c.Active.Name, "append": "- " + item.Text, "justification": because(title, message),
	}))
}

// Remember returns the call that keeps a fact.
func Remember(fact string) llm.Call { return call("remember", map[string]any{"text": fact}) }

// because quotes the request under a title, so that the card shows both.
func because(title, message string) string {
	if message == "" || configs.NewMemory(message).Is(configs.NewMemory(title)) {
		return title
	}
	return title + "\n\nAsked for in these words: " + message
}
