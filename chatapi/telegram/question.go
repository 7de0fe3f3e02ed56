package telegram

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"sync"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
)

// A question is the card of a tool's action that waits for approval. It ends with its turn, so it is not stored, and
// the outbox only holds its place.
type question struct {
	broker              *consent.Broker
	key                 string
	asks                string
	conversation, token string                    // for the broker; the token is never sent to Telegram
	answers             map[string]consent.Answer // by the data of their buttons
	body                cardBuilder               // the card without its footer and buttons
	whole               *message

	mu        sync.Mutex // held while it is being sent
	aboveSent int        // how many of the messages above the card have been sent
	message   int64      // the card's ID, once that has been sent
}

// askToAct queues the card that asks whether a tool's action may run.
func (b *Bot) askToAct(ctx context.Context, to address, conversation string, e agent.RequestEvent) *question {
	card, s := e.Card, b.newCardBuilder("Question")
	s.line("Question", card.Question)
	s.line("Tool", e.Tool)
	s.line("⚠ Caution", e.Caution)
	for _, f := range card.Fields {
		if f.Lang != "" {
			f.Label += " (" + f.Lang + ")"
		}
		s.exact(f.Label, "", f.Text)
	}

	q := &question{
		broker: b.assistant.Broker, key: rand.Text(), asks: card.Question, conversation: conversation, token: e.Token,
		answers: map[string]consent.Answer{}, body: *s, whole: &s.message,
	}
	offer := func(text string, answer consent.Answer) {
		data := rand.Text()
		q.answers[data] = answer
		s.button(text, data)
	}
	if why := s.whyIncomplete(); why != "" {
		link := b.page(ctx) + "/#/chat/" + conversation
		s.footer(why + ", so it cannot be allowed here. Read it on the page:\n" + link)
	} else {
		s.footer("")
		offer(cmp.Or(card.Yes, "Allow"), consent.Answer{Approved: true})
		if card.Always != "" {
			offer(card.Always, consent.Answer{Approved: true, Always: true})
		}
	}
	offer("Deny", consent.Answer{})
	b.question.Store(q)
	b.put(ctx, outgoing{To: to, Question: q.key, Conversation: conversation})
	return q
}

// sendQuestion sends a question's card, if that still waits. If it does not, its turn has said what became of the call.
func (b *Bot) sendQuestion(ctx context.Context, o outgoing) (err error) {
	q := b.question.Load()
	if q == nil || q.key != o.Question {
		if turns := b.assistant.Turns; turns.IsIdle() && turns.Heading(o.Conversation).Busy {
			return errors.New("the daemon has yet to send a question of its own")
		}
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, m := range q.body.pagesAbove()[q.aboveSent:] {
		if _, err := b.send(ctx, o.To, m); err != nil {
			return err
		}
		q.aboveSent++
	}
	q.message, err = b.send(ctx, o.To, q.whole)
	return err
}

// expire removes a question's buttons, and adds its outcome to the card.
func (b *Bot) expire(ctx context.Context, to address, q *question, outcome string) {
	b.question.Store(nil)
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.message != 0 {
		q.body.footer(outcome)
		b.put(ctx, outgoing{To: to, Replaces: q.message}.carrying(&q.body.message)...)
	}
}

func (q *question) summary(context.Context) string { return q.asks }

func (q *question) deny(ctx context.Context, reason string) error {
	_, err := q.broker.Answer(ctx, q.conversation, q.token, consent.Answer{Reason: reason})
	return err
}
