package telegram

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"slices"

	"assent/daemon/gate/card"
	"assent/daemon/gate/proposals"
)

// A sentCard records the message that shows an open proposal. The zero value means that no card was sent, and the owner
// was only told to look in the inbox.
type sentCard struct {
	Message    int64  `json:"message,omitempty"`
	Digest     string `json:"digest,omitempty"`  // of the change that it shows
	Drawn      string `json:"drawn,omitempty"`   // a hash of its text
	HasChanged bool   `json:"changed,omitempty"` // it once showed another digest
	// Yes and No are the callback data of its buttons. They are random, and replaced at each redraw, so that a press
	// answers exactly the text and the digest that were on the screen.
	Yes string `json:"yes,omitempty"`
	No  string `json:"no,omitempty"`
}

// showCard sends a proposal's card, or updates the one that was sent before.
func (b *Bot) showCard(ctx context.Context, owner int64, id int) error {
	return b.withCard(id, func(c sentCard) error { return b.drawCard(ctx, owner, id, c) })
}

// repeatCard sends a proposal's card again at the end of the chat, and blanks the earlier one.
func (b *Bot) repeatCard(ctx context.Context, owner int64, id int) error {
	return b.withCard(id, func(c sentCard) error {
		if err := b.drawCard(ctx, owner, id, sentCard{}); err != nil || c.Message == 0 {
			return err
		}
		// If this fails, the old buttons stay visible, but no longer work.
		_ = b.edit(ctx, owner, c.Message, new(message).add(italic, "This card has moved further down."))
		return nil
	})
}

func (b *Bot) withCard(id int, work func(sentCard) error) error {
	b.cardsMu.Lock()
	defer b.cardsMu.Unlock()
	s, err := b.store.read()
	if err != nil {
		return err
	}
	return work(s.Cards[id])
}

// drawCard sends or edits a proposal's card to show its current state. The caller holds cardsMu.
func (b *Bot) drawCard(ctx context.Context, owner int64, id int, old sentCard) error {
	p, err := b.daemon.Audit.Get(ctx, id)
	if errors.Is(err, proposals.ErrNotFound) && old.Message != 0 {
		return b.storeCard(ctx, owner, id, sentCard{}, false)
	} else if err != nil {
		return err
	}
	c := sentCard{Message: old.Message, Digest: p.Digest}
	c.HasChanged = old.HasChanged || old.Message != 0 && old.Digest != p.Digest
	p.Card, _ = b.daemon.OwnersCard(ctx, p) // if the owner's quotes cannot be read, the card goes without them
	m, buttons := b.drawProposal(p, b.page(ctx), c.HasChanged)
	c.Drawn = hash(m.text)
	if c.Drawn == old.Drawn && c.Digest == old.Digest {
		return nil
	}
	if slices.Contains(buttons, card.Approve) {
		c.Yes = rand.Text()
		m.button("Approve", c.Yes)
	}
	if slices.Contains(buttons, card.Deny) {
		c.No = rand.Text()
		m.button("Deny", c.No)
	}

	if c.Message == 0 {
		c.Message, err = b.send(ctx, owner, m)
	} else if err = b.edit(ctx, owner, c.Message, m); failureOf(err).code == http.StatusBadRequest {
		c, err = sentCard{}, nil // the owner has deleted the message
	}
	if err != nil {
		return err
	}
	return b.storeCard(ctx, owner, id, c, p.State.IsOpen())
}

// storeCard stores the card of an open proposal, and forgets that of a closed one.
func (b *Bot) storeCard(ctx context.Context, owner int64, id int, kept sentCard, isOpen bool) error {
	return b.store.updateChat(ctx, owner, func(c *chat) {
		if c.Cards == nil {
			c.Cards = map[int]sentCard{}
		}
		c.Cards[id] = kept
		if !isOpen {
			delete(c.Cards, id)
		}
	})
}
