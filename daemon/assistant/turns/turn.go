package turns

import (
	"context"
	"iter"
	"sync"

	"assent/daemon/assistant/agent"
)

// A Turn is the events of one answer, so far. It is safe for concurrent use.
type Turn struct {
	Conversation string

	firstID int // of its first event
	nextID  int // of the first event of the conversation's next turn; set when it ends
	stop    context.CancelCauseFunc
	done    chan struct{}

	mu     sync.Mutex
	events []agent.Event
	grew   chan struct{} // closed when an event is added
}

func newTurn(conversation string, firstID int, stop context.CancelCauseFunc) *Turn {
	return &Turn{
		Conversation: conversation, firstID: firstID, stop: stop,
		done: make(chan struct{}), grew: make(chan struct{}),
	}
}

// eventsPerTurn is the room between the IDs of two turns. It is far more than one turn needs.
const eventsPerTurn = 1_000_000

// firstEventID returns the ID that the conversation's next turn starts at. Every turn
// stores something, so IDs only grow, also across restarts and processes.
func (c *Conversation) firstEventID() int { return (len(c.Messages)+len(c.Notes))*eventsPerTurn + 1 }

func (t *Turn) emit(e agent.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.events = append(t.events, e)
	close(t.grew)
	t.grew = make(chan struct{})
	if _, isLast := e.(agent.DoneEvent); isLast {
		close(t.done)
	}
}

// wait returns when the turn has ended. That can take long even after a stop, since a
// yes that has been given is always carried out.
func (t *Turn) wait(ctx context.Context) error {
	select {
	case <-t.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Events yields each event whose ID is above after, and then waits for more. It ends
// with the done event, which it never leaves out, or when ctx does.
func (t *Turn) Events(ctx context.Context, after int) iter.Seq2[int, agent.Event] {
	return func(yield func(int, agent.Event) bool) {
		for next := 0; ; {
			isOver := ctx.Err() != nil // what is already there is still yielded
			t.mu.Lock()
			events, grew := t.events, t.grew
			t.mu.Unlock()
			for ; next < len(events); next++ {
				id, e := t.firstID+next, events[next]
				_, isLast := e.(agent.DoneEvent)
				if (id > after || isLast) && !yield(id, e) || isLast {
					return
				}
			}
			if isOver {
				return
			}
			select {
			case <-grew:
			case <-ctx.Done():
			}
		}
	}
}
