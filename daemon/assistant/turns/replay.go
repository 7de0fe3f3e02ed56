package turns

import (
	"context"

	"assent/daemon/assistant/agent"
	"assent/daemon/llm"
)

// replay rebuilds the events of a conversation's last turn from its files, for a turn that is not in memory. The IDs
// are higher than the original ones, so a client that saw part of the turn gets all of it again.
func (m *Manager) replay(ctx context.Context, c *Conversation) *Turn {
	t := newTurn(c.ID, max(c.firstEventID()-eventsPerTurn/2, 1), nil)
	opening := agent.ConversationEvent{ID: c.ID}
	if start := c.Messages.TurnStart(); start >= 0 {
		opening.From, opening.Message = start, c.Messages[start].Content
	}
	t.emit(opening)
	calls := map[string]string{} // each call's tool, by the call's ID
	for i := opening.From; i < len(c.Messages); i++ {
		e := c.Messages[i]
		switch e.Role {
		case llm.Assistant:
			if e.Content != "" {
				t.emit(agent.TextEvent{Delta: e.Content})
			}
			for _, call := range e.Calls {
				calls[call.ID] = call.Tool
				t.emit(agent.NewCallEvent(call))
			}
		case llm.Tool:
			result := agent.ResultEvent{CallID: e.CallID, Tool: calls[e.CallID], Status: e.Status, Content: e.Content}
			if e.Proposal != 0 {
				result.Proposal, _ = m.audit.Get(ctx, e.Proposal) // the result can be shown without its proposal
			}
			t.emit(result)
		}
		for _, note := range c.Notes {
			if note.After == i+1 {
				t.emit(note.event())
			}
		}
	}
	t.emit(agent.DoneEvent{})
	return t
}
