package agent

import (
	"context"

	"assent/critic"
	"assent/daemon/assistant/consent"
	"assent/daemon/llm"
)

// A ClientChat is a conversation that another program keeps, and sends whole each time.
type ClientChat struct {
	SystemPrompt string        // its own system prompt, which comes after the home's
	Messages     []llm.Message // the last is the one to answer
	URLs         []string      // the pages that earlier turns read
	Waiting      []int         // the proposals that earlier turns left in the inbox
}

// AnswerClient answers a visit. Nobody can be asked, and nothing is kept but proposals.
// It returns the pages that the conversation has now read.
func (a *Agent) AnswerClient(ctx context.Context, v ClientChat, emit func(Event)) (usage critic.Usage, urls []string, err error) {
	t, err := a.newTurn(ctx, consent.Program, emit)
	if err != nil {
		return usage, nil, err
	}
	if v.SystemPrompt != "" {
		t.guidance = "\n\n# From the program that you are being used through\n\n" + v.SystemPrompt
	}
	told := map[int]string{}
	for _, id := range v.Waiting {
		told[id] = waiting
	}
	last := len(v.Messages) - 1
	for _, m := range v.Messages[:last] {
		if n := len(t.history); n > 0 && m.Role == llm.Assistant && t.history[n-1].Role == llm.Assistant {
			t.history[n-1].Content += "\n\n" + m.Content // or the first would pass for a reply that was retried
		} else {
			t.history = append(t.history, Entry{Message: m, URLs: v.URLs, Told: told})
		}
	}
	if err = t.open(ctx, v.Messages[last].Content); err == nil {
		err = t.answer(ctx)
	}
	return t.usage, t.history.URLs(), err
}
