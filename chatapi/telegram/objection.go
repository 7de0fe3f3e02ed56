package telegram

import (
	"context"
	"errors"
	"slices"
	"strings"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/narrow"
	"assent/gitops/ledger"
)

// An asked is a card that waits for the owner's answer.
type asked interface {
	// summary says what the card asks. It is "" if the card no longer waits.
	summary(ctx context.Context) string
	deny(ctx context.Context, reason string) error
}

// answerCard handles a queued message that the owner wrote under a card. A no, or a wish for something else, denies the
// card with those words as the reason. A yes is only pointed to the button, since no model's reading may approve. It
// reports whether it has taken the message off the queue; one that is about something else stays.
func (b *Bot) answerCard(ctx context.Context, owner int64, q queued, card asked) bool {
	summary := card.summary(ctx)
	if summary == "" || q.IsNew || q.IsForeign || agent.IsCommand(q.Text) {
		return false
	}
	to := address{owner, q.Topic}
	switch b.readStance(ctx, summary, q.Text) {
	case narrow.Agrees:
		b.say(ctx, to, "Words do not approve anything. To say yes, press the card's button.")
	case narrow.Objects:
		if err := card.deny(ctx, q.Text); err != nil {
			return false // it was decided meanwhile, so the assistant gets the message
		}
	default:
		return false
	}
	err := b.store.updateChat(ctx, owner, func(c *chat) {
		c.Queue = slices.DeleteFunc(c.Queue, func(other queued) bool {
			return other.Text == q.Text && other.Arrived.Equal(q.Arrived)
		})
	})
	b.warn(ctx, err, "a Telegram message could not be taken off the queue")
	return err == nil
}

// readStance asks the model what a message says to a card. With no answer, it takes more than a word as a reason.
func (b *Bot) readStance(ctx context.Context, card, text string) narrow.Stance {
	reader, err := b.assistant.Agent.Reader(ctx)
	var stance narrow.Stance
	if err == nil {
		stance, err = reader.ReadStance(ctx, card, text)
	}
	switch {
	case err == nil:
		return stance
	case errors.Is(err, context.Canceled), len(strings.Fields(text)) < 2:
		return narrow.Unrelated
	}
	return narrow.Objects
}

type askedProposal struct {
	*Bot
	id int
}

func (a askedProposal) summary(ctx context.Context) string {
	p, err := a.daemon.Audit.Get(ctx, a.id)
	if err != nil || p.State != ledger.Pending {
		return ""
	}
	if r := p.Card.Reminder; r != nil {
		return "Set this reminder for " + r.When + "? " + r.Message
	}
	return "Approve this change? " + p.Title
}

func (a askedProposal) deny(ctx context.Context, reason string) error {
	_, err := a.daemon.Gate.Deny(ctx, a.id, reason, via)
	return err
}
