package turns

import (
	"context"
	"iter"
	"math"
	"sync"

	"assent/daemon/assistant/agent"
	"assent/daemon/wake"
)

// A Turn collects the events of the assistant's answer to one message. It is safe for concurrent use.
type Turn struct {
	Conversation string

	firstID int // the ID of the turn's first event
	nextID  int // the firstID of the conversation's next turn; set when this turn ends
	stop    context.CancelCauseFunc

	mu     sync.Mutex
	events []agent.Event
	added  wake.Signal
}

func newTurn(conversation string, firstID int, stop context.CancelCauseFunc) *Turn {
	return &Turn{Conversation: conversation, firstID: firstID, stop: stop}
}

// eventsPerTurn is the gap between the event IDs of two turns. It is far more than one turn needs.
const eventsPerTurn = 1_000_000

// firstEventID returns the ID that the conversation's next turn starts at. Every turn
// stores something, so IDs only grow, also across restarts and processes.
func (c *Conversation) firstEventID() int { return (len(c.Messages)+len(c.Notes))*eventsPerTurn + 1 }

func (t *Turn) emit(e agent.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.events = append(t.events, e)
	t.added.Send()
}

func (t *Turn) lastID() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.firstID + len(t.events) - 1
}

// wait blocks until the turn or ctx ends. A stopped turn can take long, since it finishes applying an approval.
func (t *Turn) wait(ctx context.Context) error {
	for range t.Events(ctx, math.MaxInt) { // this skips all but the DoneEvent
		return nil
	}
	return ctx.Err()
}

// Events yields each event whose ID is above after, and waits for more until the turn or ctx ends. The final DoneEvent
// is yielded whatever its ID.
func (t *Turn) Events(ctx context.Context, after int) iter.Seq2[int, agent.Event] {
	return func(yield func(int, agent.Event) bool) {
		for next := 0; ; {
			isOver := ctx.Err() != nil // events that have already arrived are still yielded
			t.mu.Lock()
			events, added := t.events, t.added.Next()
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
			case <-added:
			case <-ctx.Done():
			}
		}
	}
}
