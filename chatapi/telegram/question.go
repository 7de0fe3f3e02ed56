package telegram

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
)

// A question is the card of a tool's action that waits for approval. It ends with its turn, so it is not stored.
type question struct {
	conversation, token string                    // for the broker; the token is never sent to Telegram
	answers             map[string]consent.Answer // by the data of their buttons
	body                cardBuilder               // the card without its footer and buttons
	message             int64
}

// askToAct sends the card that asks whether a tool's action may run.
func (b *Bot) askToAct(ctx context.Context, owner int64, conversation string, e agent.RequestEvent) (*question, error) {
	card, s := e.Card, b.newCardBuilder()
	if card == nil {
		return nil, errors.New(e.Tool + " asks for a yes, and has no card to show")
	}
	s.line("Question", card.Question)
	s.line("Tool", e.Tool)
	s.line("⚠ Caution", e.Caution)
	for _, f := range card.Fields {
		if f.Lang != "" {
			f.Label += " (" + f.Lang + ")"
		}
		s.exact(f.Label, "", f.Text)
	}

	q := &question{conversation: conversation, token: e.Token, answers: map[string]consent.Answer{}, body: *s}
	offer := func(label string, answer consent.Answer) {
		data := rand.Text()
		q.answers[data] = answer
		s.button(label, data)
	}
	if why := s.whyIncomplete(); why != "" {
		link := b.page(ctx) + "/#/chat/" + conversation
		s.footer(why + ", so it cannot be allowed here. Read it on the page:\n" + link)
	} else {
		offer(cmp.Or(card.Yes, "Allow"), consent.Answer{Approved: true})
		if card.Always != "" {
			offer(card.Always, consent.Answer{Approved: true, Always: true})
		}
	}
	offer("Deny", consent.Answer{})

	b.question.Store(q)
	var err error
	if q.message, err = b.send(ctx, owner, &s.message); err != nil {
		b.question.Store(nil)
		return nil, err
	}
	return q, nil
}

// expire removes a question's buttons, and adds its outcome to the card.
func (b *Bot) expire(ctx context.Context, owner int64, q *question, outcome string) error {
	b.question.Store(nil)
	q.body.footer(outcome)
	return b.edit(ctx, owner, q.message, &q.body.message)
}
