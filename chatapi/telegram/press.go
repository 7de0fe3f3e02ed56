package telegram

import (
	"context"

	"assent/daemon/gate/proposals"
)

// via is how the ledger names a decision that was made here.
const via = "telegram"

const spent = "That button no longer works. /inbox shows what waits."

// press carries out a button that the owner has pressed.
func (b *Bot) press(ctx context.Context, q *press) {
	ctx, cancel := linger(ctx)
	defer cancel()
	if asked := b.question.Load(); asked != nil {
		if answer, ok := asked.answers[q.Data]; ok {
			_, err := b.assistant.Broker.Answer(ctx, asked.conversation, asked.token, answer) // which works once
			b.acknowledge(ctx, q, err == nil)
			return
		}
	}
	if err := b.decide(ctx, q); err != nil {
		b.report(ctx, q.From.ID, "Error", err.Error())
	}
}

// acknowledge stops the button's spinner. Telegram refuses that for an old press, which does no harm.
func (b *Bot) acknowledge(ctx context.Context, q *press, counts bool) {
	p := params{"callback_query_id": q.ID}
	if !counts {
		p["text"] = spent
	}
	_ = b.api.call(ctx, "answerCallbackQuery", p, nil)
}

// decide spends a card's buttons, takes the answer to the gate, and draws the card again.
// If the gate refuses, that gives the card new buttons.
func (b *Bot) decide(ctx context.Context, q *press) error {
	b.cardsMu.Lock()
	defer b.cardsMu.Unlock()
	owner := q.From.ID
	var id int
	var shown sentCard
	var isYes bool
	err := b.store.updateChat(ctx, owner, func(c *chat) {
		for proposal, kept := range c.Cards {
			if q.Data != "" && (q.Data == kept.Yes || q.Data == kept.No) {
				id, isYes = proposal, q.Data == kept.Yes
				shown = sentCard{Message: kept.Message, Digest: kept.Digest, HasChanged: kept.HasChanged}
				c.Cards[id] = shown
			}
		}
	})
	if b.acknowledge(ctx, q, err == nil && id != 0); err != nil || id == 0 {
		return err
	}

	if isYes {
		_, err = b.daemon.Gate.Approve(ctx, id, proposals.Yes{Digest: shown.Digest, Via: via})
	} else {
		err = b.deny(ctx, id, shown.Digest)
	}
	if b.drawCard(ctx, owner, id, shown) != nil {
		b.outdated.raise() // which tries again, and reports it
	}
	return err
}

func (b *Bot) deny(ctx context.Context, id int, digest string) error {
	p, err := b.daemon.Audit.Get(ctx, id)
	if err != nil {
		return err
	} else if p.Digest != digest {
		return proposals.Refuse(proposals.ErrConflict, "proposal %d has changed since it was shown; read it again", id)
	}
	_, err = b.daemon.Gate.Deny(ctx, id, "", via)
	return err
}
