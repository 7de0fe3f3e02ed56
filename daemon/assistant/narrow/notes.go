package narrow

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/llm"
	"assent/texts/rank"
)

// changeNotes returns the plan for a message that changes the rules or the memories. The words are those to keep.
func (r Reader) changeNotes(ctx context.Context, message string, l label, words string) (Plan, error) {
	switch l.Kind {
	case save:
		return r.saveFact(ctx, cmp.Or(l.Text, words), words)
	case rule:
		return r.changeRules(ctx, message, l, words)
	}
	return r.eraseNote(ctx, message, l.Text)
}

func (r Reader) memories() []configs.Memory {
	return configs.ReadMemories(r.Config.FS, configs.MemoryPath, configs.PinnedPath)
}

// saveFact keeps some words, in place of the memory that they outdate. The fact is the same in English.
func (r Reader) saveFact(ctx context.Context, fact, words string) (Plan, error) {
	var facts []string
	for _, m := range r.memories() {
		if m.Is(configs.NewMemory(words)) {
			return lasting(Remember(words)), nil
		}
		facts = append(facts, m.Fact())
	}
	old, _, err := r.FindOutdated(ctx, fact, facts)
	if old == "" {
		return lasting(Remember(words)), err
	}
	return lasting(call("remember", map[string]any{"forget": old, "text": words})), nil
}

func keysOrNone[V any](m map[string]V) []string { return append(slices.Sorted(maps.Keys(m)), "none") }

// mostListed bounds the notes that a model picks from.
const mostListed = 20

// eraseNote has the model pick the rule or the memory that a message asks to drop. The gist is in English.
func (r Reader) eraseNote(ctx context.Context, message, gist string) (Plan, error) {
	texts := Rules(r.Config)
	for _, m := range r.memories() {
		texts = append(texts, m.Fact())
	}
	text, err := r.pickNote(ctx, message, gist, texts)
	switch old := findRule(r.Config, text); {
	case err != nil:
		return Plan{}, err
	case text == "":
		return Plan{Notice: "no rule or memory seems to be the one to forget, so nothing was proposed; " +
			"if there is one, quote it"}, nil
	case old.Text != "":
		return RuleChange{Old: old}.plan(r.Config, message), nil
	}
	return lasting(call("remember", map[string]any{"forget": text})), nil
}

// pickNote returns the note that a message is about, or "".
func (r Reader) pickNote(ctx context.Context, message, gist string, notes []string) (string, error) {
	alike := rank.Lines(notes, message+" "+gist)
	// Asked about the one note that a message names, a small model often says none.
	if len(alike) == 1 && rank.SharedWords(alike[0], message) > 0 {
		return alike[0], nil
	}
	if len(alike) > 0 || len(notes) > mostListed {
		notes = alike[:min(len(alike), mostListed)]
	}
	if len(notes) == 0 {
		return "", nil
	}
	list, shown := r.list(notes)
	about := list + "\nMessage: " + message
	if inEnglish(message, gist) != message {
		about += " (Forget this: " + gist + ")"
	}
	picked, err := r.choose(ctx, picking, about, keysOrNone(shown)...)
	return shown[picked], err
}

// list returns lines of the home as a question shows them, and each of those with the line that it stands for.
func (r Reader) list(lines []string) (_ string, shown map[string]string) {
	var list strings.Builder
	shown = map[string]string{}
	for _, line := range lines {
		shown[r.excerpt(line)] = line
		list.WriteString(r.excerpt(line) + "\n")
	}
	return list.String(), shown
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
