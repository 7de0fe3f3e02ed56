package telegram

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
)

// A question is the card of an action that waits for a yes. It ends with its turn, so it is not stored.
type question struct {
	conversation, token string                    // the broker's, which never leaves the machine
	answers             map[string]consent.Answer // by the data of their buttons
	sheet               sheet                     // without its foot or its buttons
	message             int64
}

// askToAct sends an action's card.
func (b *Bot) askToAct(ctx context.Context, owner int64, conversation string, e agent.RequestEvent) (*question, error) {
	card, s := e.Card, b.newSheet()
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

	q := &question{conversation: conversation, token: e.Token, answers: map[string]consent.Answer{}, sheet: *s}
	offer := func(label string, answer consent.Answer) {
		data := rand.Text()
		q.answers[data] = answer
		s.button(label, data)
	}
	if why := s.hidden(); why != "" {
		s.foot(why + ", so it cannot be allowed here. Read it on the page:\n" + b.page(ctx) + "/#/chat/" + conversation)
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

// withdraw takes a question's buttons away, and says how it ended.
func (b *Bot) withdraw(ctx context.Context, owner int64, q *question, outcome string) error {
	b.question.Store(nil)
	q.sheet.foot(outcome)
	return b.edit(ctx, owner, q.message, &q.sheet.message)
}
