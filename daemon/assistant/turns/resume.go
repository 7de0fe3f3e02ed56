package turns

import (
	"context"
	"slices"

	"assent/daemon/assistant/agent"
	"assent/daemon/llm"
)

// An Attempt is what a caller has recorded of a message, in case its process dies while the message is answered.
type Attempt struct {
	From    int `json:"from,omitempty"`    // how many messages the conversation had before it
	Resumes int `json:"resumes,omitempty"` // how often it has been taken up again
}

// maxResumes is how often a message is answered again, since its turn may be what kills the daemon.
const maxResumes = 3

// Resume is [Manager.Start] for a message that an earlier process may have begun to answer. The message is stored once,
// and no tool is run twice for it:
//
//   - If it is not stored, its turn starts.
//   - If its turn was cut off before any call, it is answered again.
//   - If the conversation has gone on since, the error is [ErrShutDown].
//   - Otherwise nothing runs, and the Turn has only the events with which the stored one ended.
func (m *Manager) Resume(ctx context.Context, req Request, a Attempt) (*Turn, error) {
	c, err := m.Get(req.Conversation)
	if err != nil {
		return nil, err
	}
	since := c.Messages[min(a.From, len(c.Messages)):]
	start := slices.IndexFunc(since, func(e agent.Entry) bool { // a schedule's message may have been edited meanwhile
		return e.Role == llm.User && (e.Scheduled || e.Content == m.mask(req.Message))
	})
	switch {
	case start < 0 && a.Resumes <= maxResumes:
		return m.Start(ctx, req)
	case start < 0, start != since.TurnStart(), c.Busy:
		return nil, ErrShutDown
	}
	endedEarly := func(n Note) bool { return n.After == len(c.Messages) && n.Kind != Notice }
	hasEnded := since[len(since)-1].Role != llm.User && !slices.ContainsFunc(c.Notes, endedEarly)
	hasCalled := slices.ContainsFunc(since[start:], func(e agent.Entry) bool { return len(e.Calls) > 0 })
	if hasEnded || hasCalled || a.Resumes > maxResumes {
		return m.replayEnd(ctx, c), nil
	}
	req.Message, req.Retry = "", true
	return m.Start(ctx, req)
}

// replayEnd is [Manager.replay] without the calls, and without the attempts that were made again. It keeps a call's
// result only if the turn has ended with that, as a command's does.
func (m *Manager) replayEnd(ctx context.Context, c *Conversation) *Turn {
	t := m.replay(ctx, c)
	ending := len(t.events) - 2 // the index of the last event before the DoneEvent
	for i, event := range slices.Backward(t.events[:ending]) {
		switch event.(type) {
		case agent.CallEvent, agent.ResultEvent, agent.ErrorEvent:
			t.events = t.events[i+1:]
			return t
		}
	}
	return t
}
