package telegram

import (
	"context"
	"errors"
	"strings"
	"time"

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

// answerCard acts on a message that the owner wrote under a card, and returns what it was taken for. A no, or a wish
// for something else, denies the card with those words as the reason. A yes is only pointed to the button, since no
// model's reading may approve. IsSure says that the message replies to the card, or that a turn waits for that.
func (b *Bot) answerCard(ctx context.Context, owner int64, q queued, card asked, isSure bool) narrow.Stance {
	summary := card.summary(ctx)
	if summary == "" || q.IsNew || q.IsForeign || agent.IsCommand(q.Text) {
		return narrow.Unrelated
	}
	stance := b.readStance(ctx, summary, q.Text, isSure)
	if stance == narrow.Agrees {
		b.say(ctx, address{owner, q.Topic}, "Words do not approve anything. To say yes, press the card's button.")
	} else if stance == narrow.Objects && card.deny(ctx, q.Text) != nil { // it was decided meanwhile
		return narrow.Unrelated
	}
	return stance
}

// readStance asks the model what a message says to a card. With no answer, more than a word counts as a reason,
// if the message surely answers the card.
func (b *Bot) readStance(ctx context.Context, card, text string, isSure bool) narrow.Stance {
	reader, err := b.assistant.Agent.Reader(ctx)
	var stance narrow.Stance
	if err == nil {
		stance, err = reader.ReadStance(ctx, card, text)
	}
	switch {
	case err == nil:
		return stance
	case !isSure, errors.Is(err, context.Canceled), len(strings.Fields(text)) < 2:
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
	if r := p.Card.Reminder; r != nil && !r.Cancels {
		return "Set this reminder for " + r.When + "? " + r.Message
	}
	return "Approve this change? " + p.Title
}

func (a askedProposal) deny(ctx context.Context, reason string) error {
	_, err := a.daemon.Gate.Deny(ctx, a.id, reason, via)
	return err
}

// readMail looks at the messages that the owner sends during the turn. One may answer the card, and the rest wait.
func (v *turnView) readMail(ctx context.Context) {
	if !v.hasMail {
		return
	}
	s, _ := v.store.read() // answerQueue reports the error
	for _, q := range s.Queue {
		if !q.Arrived.After(v.seen) {
			continue
		} else if q.gatheringLeft(v.clock.Now()) > 0 {
			return
		}
		v.seen = q.Arrived
		if v.isUnderCard(q, s.UnpromptedAt) && v.answerCard(ctx, v.to.Chat, q, v.asked, true) != narrow.Unrelated {
			v.warn(ctx, v.dequeue(ctx, v.to.Chat, q), "a Telegram message could not be taken off the queue")
		} else {
			v.sayKept(ctx, q)
		}
	}
	v.hasMail = false
}

func (v *turnView) sayKept(ctx context.Context, q queued) {
	answer := "the current answer"
	if q.Topic != v.to.Topic {
		answer = "the answer in another topic"
	}
	words := "Kept for when " + answer + " is done. Answer its card if it has one, or /stop it."
	v.say(ctx, address{v.to.Chat, q.Topic}, words)
}

// isUnderCard reports whether a message replies to, or follows, the card that the turn waits for.
func (v *turnView) isUnderCard(q queued, unpromptedAt time.Time) bool {
	if q.Card != 0 {
		return v.asked == askedProposal{v.Bot, q.Card}
	}
	isElsewhere := q.Topic != v.to.Topic || q.Conversation != "" && q.Conversation != v.conversation
	return v.asked != nil && !isElsewhere && !q.Arrived.Before(v.askedAt) && unpromptedAt.Before(v.askedAt)
}
