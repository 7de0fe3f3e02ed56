package turns

import (
	"context"
	"slices"

	"assent/daemon/assistant/agent"
	"assent/daemon/llm"
)

// Create makes an empty conversation. It is for a caller that must record the ID before a turn starts.
func (s *Store) Create(title string, isScheduled bool) (id string, err error) {
	return s.create(title, isScheduled)
}

// Resume is [Manager.Start] for a message that an earlier process may have begun to answer, when the conversation had
// from messages. The message is stored once, and no tool is run twice for it:
//
//   - If it is not stored, its turn starts.
//   - If its turn was cut off before any call, it is answered again.
//   - Otherwise nothing runs, and the Turn has only the events with which the stored one ended.
func (m *Manager) Resume(ctx context.Context, from int, req Request) (*Turn, error) {
	c, err := m.Get(req.Conversation)
	if err != nil {
		return nil, err
	}
	start := c.Messages.TurnStart()
	if start < from || c.Busy || c.Messages[start].Content != m.mask(req.Message) {
		return m.Start(ctx, req)
	}
	last := c.Messages[len(c.Messages)-1]
	endedEarly := func(n Note) bool { return n.After == len(c.Messages) && n.Kind != Notice }
	hasEnded := last.Role != llm.User && !slices.ContainsFunc(c.Notes, endedEarly)
	hasCalled := slices.ContainsFunc(c.Messages[start:], func(e agent.Entry) bool { return len(e.Calls) > 0 })
	if !hasEnded && !hasCalled {
		req.Message, req.Retry = "", true
		return m.Start(ctx, req)
	}
	return m.replayEnd(ctx, c), nil
}

// replayEnd is [Manager.replay] from the last result of a call on, and without the attempts that were made again.
func (m *Manager) replayEnd(ctx context.Context, c *Conversation) *Turn {
	t := m.replay(ctx, c)
	for i, event := range slices.Backward(t.events) {
		_, isResult := event.(agent.ResultEvent)
		_, isError := event.(agent.ErrorEvent)
		if isError && i < len(t.events)-2 {
			t.events = t.events[i+1:]
			break
		} else if isResult {
			t.events = t.events[i:]
			break
		}
	}
	return t
}
