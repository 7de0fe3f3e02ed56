package agent

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"assent/daemon/assistant/memory/recall"
	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
	"assent/daemon/llm/prose"
)

// recallFor returns the memories, notes and skills that are relevant to a message. A command gets none.
func (t *turn) recallFor(message string) []recall.Item {
	if IsCommand(message) {
		return nil
	}
	return t.kit.Recall.For(t.version, message)
}

// historyForModel returns a copy of the history as the model may see it, without the facts that the owner has asked to
// forget. Each message gets its time and the items that were recalled for it. Those stay the same in later turns,
// so a server's cache stays valid.
func (t *turn) historyForModel(ctx context.Context, prompt string, canReadSkills bool) (History, error) {
	h, latest := slices.Clone(t.History), t.History.TurnStart()
	if latest > 0 && !h[0].Time.IsZero() { // an API client's history has no times, and is left alone
		forgotten, err := t.kit.Recall.Forgotten(ctx, t.version, h[0].Time)
		if err != nil {
			return nil, err
		}
		for exchange := range h[:latest].Exchanges() {
			copy(exchange, exchange.Without(forgotten.Since(exchange[0].Time)))
		}
	}
	for i, e := range h {
		if e.Role == llm.User && !e.Time.IsZero() { // a time in the system prompt would defeat the server's cache
			h[i].Content += "\n\n" + prose.Stamp(e.Time.In(t.version.Config.Settings.Location()))
		}
		var list strings.Builder
		for _, item := range e.Recalled {
			isOfNoUse := item.Kind == recall.Skill && !canReadSkills
			if !isOfNoUse && t.kit.Recall.Holds(t.version, item) && !strings.Contains(prompt, item.Text) {
				list.WriteString("- " + item.String() + "\n")
			}
		}
		if list.Len() > 0 {
			h[i].Content = "(From your memory. Use only what bears on the message:\n" + list.String() +
				")\n\n" + h[i].Content
		}
	}
	return h, nil
}

// Without returns a copy of one exchange with the forgotten facts removed. An exchange that saved or dropped such a
// fact is blanked entirely, because its message may word the fact differently.
func (h History) Without(f recall.Forgotten) History {
	if len(f) == 0 {
		return h
	}
	isAboutForgotten := slices.ContainsFunc(h, func(e Entry) bool {
		return slices.ContainsFunc(e.Calls, func(c llm.Call) bool {
			var a tools.RememberArgs
			_ = json.Unmarshal([]byte(c.Arguments), &a) // a call that cannot be read has dropped nothing
			return c.Tool == tools.Remember && (f.IsIn(c.Arguments) || f.HasAWordOf(a.Forget))
		})
	})
	kept, question := slices.Clone(h), ""
	for i, e := range h {
		e.Content = f.Without(e.Content, question)
		if isAboutForgotten && e.Content != "" {
			e.Content = recall.LeftOut
		}
		e.News, e.Reasoning, e.Calls = f.Without(e.News, ""), f.Without(e.Reasoning, question), slices.Clone(e.Calls)
		e.Blocks = nil // these hold the provider's copy of the same text
		for j, call := range e.Calls {
			if isAboutForgotten || f.IsIn(call.Arguments) {
				e.Calls[j].Arguments = "{}"
			}
		}
		kept[i], question = e, h[0].Content // the later entries answer the first
	}
	return kept
}
