package agent

import (
	"context"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/memory/recall"
	"assent/daemon/gate/proposals"
	"assent/daemon/llm"
)

// recallFor returns what the home knows that bears on a message.
func (t *turn) recallFor(message string) []recall.Item {
	if t.IsSlashCall(message) {
		return nil
	}
	return t.kit.Recall.For(t.version, message)
}

// remembered returns the conversation as the model may now know it. What was recalled for a
// message stands ahead of it and stays there, so a server's cache of the conversation still
// holds. What the owner has since had forgotten is left out.
func (t *turn) remembered(ctx context.Context, prompt string) (History, error) {
	h, latest := slices.Clone(t.history), t.history.TurnStart()
	if latest > 0 && !h[0].Time.IsZero() { // a guest's conversation is that program's own
		forgotten, err := t.kit.Recall.Forgotten(ctx, t.version, h[0].Time)
		if err != nil {
			return nil, err
		}
		for exchange := range h[:latest].Exchanges() {
			copy(exchange, exchange.Without(forgotten.Since(exchange[0].Time)))
		}
	}
	for i, e := range h {
		var list strings.Builder
		for _, item := range e.Recalled {
			isOfNoUse := item.Kind == recall.Skill && t.toolCalls == configs.ConstrainedCalls // which cannot read it
			if !isOfNoUse && t.kit.Recall.Holds(t.version, item) && !strings.Contains(prompt, item.Text) {
				list.WriteString("- " + item.String() + "\n")
			}
		}
		if list.Len() > 0 {
			h[i].Content = "(From your memory. Use only what bears on the message:\n" + list.String() +
				")\n\n" + e.Content
		}
	}
	return h, nil
}

// Exchanges yields each message of the owner's, with all that answers it.
func (h History) Exchanges() iter.Seq[History] {
	return func(yield func(History) bool) {
		start := 0
		for i := range h {
			if i+1 == len(h) || h[i+1].Role == llm.User {
				if !yield(h[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
	}
}

// Without returns one exchange, less what has been forgotten. A memory may be in other words
// than the message that asked to keep or drop it, so such an exchange is left out whole.
func (h History) Without(f recall.Forgotten) History {
	if len(f) == 0 {
		return h
	}
	isAboutOne := slices.ContainsFunc(h, func(e Entry) bool {
		return slices.ContainsFunc(e.Calls, func(c llm.Call) bool {
			var a struct{ Forget string }
			_ = json.Unmarshal([]byte(c.Arguments), &a) // a call that cannot be read has dropped nothing
			return c.Tool == proposals.RememberTool && (f.IsIn(c.Arguments) || f.HasAWordOf(a.Forget))
		})
	})
	kept := slices.Clone(h)
	for i, e := range h {
		question := h[0].Content
		if i == 0 {
			question = ""
		}
		if e.Content = f.Without(e.Content, question); isAboutOne && e.Content != "" {
			e.Content = recall.LeftOut
		}
		e.News, e.Reasoning, e.Calls = f.Without(e.News, ""), f.Without(e.Reasoning, question), slices.Clone(e.Calls)
		e.Blocks = nil // which say the same in a provider's own form
		for j, call := range e.Calls {
			if isAboutOne || f.IsIn(call.Arguments) {
				e.Calls[j].Arguments = "{}"
			}
		}
		kept[i] = e
	}
	return kept
}
