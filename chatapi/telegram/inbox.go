package telegram

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	"golang.org/x/time/rate"
)

const (
	// cardsAtOnce is the most cards that are sent in a row, whether unprompted or for /inbox.
	cardsAtOnce = 5
	// cardEvery is the interval between unprompted cards, once cardsAtOnce have been sent.
	cardEvery = 5 * time.Minute
)

// An announcer sends the cards of new proposals, within a rate limit.
type announcer struct {
	*Bot
	allowance   *rate.Limiter
	hasSaidMore bool // the owner has been told, since the last card, that more proposals wait
}

// syncCards keeps the chat's cards up to date with the ledger until ctx ends. It compares states, not events, so it
// also catches up on what happened while no daemon ran.
func (b *Bot) syncCards(ctx context.Context) {
	a := &announcer{Bot: b, allowance: rate.NewLimiter(rate.Every(cardEvery), cardsAtOnce)}
	for b.awaitLeader(ctx) {
		changed := b.daemon.Audit.Changed()
		err := a.catchUp(ctx)
		b.warn(ctx, err, "the cards in Telegram could not be brought up to date")
		var retry <-chan time.Time
		if isTemporary(err) {
			retry = time.After(60 * b.api.pace.second)
		}
		select {
		case <-changed:
		case <-b.cardsStale:
		case <-retry:
		case <-ctx.Done():
		}
		sleep(ctx, b.api.pace.settle)
	}
}

func (a *announcer) catchUp(ctx context.Context) error {
	s, err := a.store.read()
	if err != nil || s.Owner == 0 {
		return err
	}
	open, err := a.openProposals(ctx)
	if err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(s.Cards)) {
		err := a.withCard(id, func(c sentCard) error {
			if c.Message != 0 {
				return a.drawCard(ctx, s.Owner, id, c)
			} else if !slices.ContainsFunc(open, func(p *proposals.Proposal) bool { return p.ID == id }) {
				return a.storeCard(ctx, s.Owner, id, sentCard{}, false)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	for _, p := range open {
		if _, isKnown := s.Cards[p.ID]; !isKnown && (p.State == ledger.Pending || p.State == ledger.Held) {
			if err := a.announce(ctx, s.Owner, p.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *announcer) announce(ctx context.Context, owner int64, id int) error {
	return a.withCard(id, func(c sentCard) error {
		switch {
		case c.Message != 0: // the turn that made it has already sent its card
			return nil
		case a.allowance.Tokens() >= 1:
			err := a.drawCard(ctx, owner, id, c)
			if err == nil {
				a.allowance.Allow()
				a.hasSaidMore = false
			}
			return err
		case !a.hasSaidMore:
			a.say(ctx, owner, "More proposals wait. /inbox shows them.")
			a.hasSaidMore = true
		}
		return a.storeCard(ctx, owner, id, sentCard{}, true)
	})
}

// openProposals returns the open proposals, oldest first.
func (b *Bot) openProposals(ctx context.Context) ([]*proposals.Proposal, error) {
	open, err := b.daemon.Audit.List(ctx, audit.Query{States: audit.OpenStates, Brief: true})
	slices.Reverse(open)
	return open, err
}

// showInbox answers /inbox, which may name one proposal.
func (b *Bot) showInbox(ctx context.Context, owner int64, name string) {
	if err := b.showCards(ctx, owner, strings.TrimSpace(name)); err != nil && !errors.Is(err, errUnpaired) {
		b.report(ctx, owner, "Error", err.Error())
	}
}

// showCards sends the card of the named proposal or, with no name, those of the oldest open proposals.
func (b *Bot) showCards(ctx context.Context, owner int64, name string) error {
	if name != "" {
		id, err := b.daemon.Audit.Find(ctx, name)
		if err != nil {
			return err
		}
		return b.repeatCard(ctx, owner, id)
	}
	open, err := b.openProposals(ctx)
	if err != nil {
		return err
	} else if len(open) == 0 {
		b.say(ctx, owner, "Nothing waits for you.")
	}
	for i, p := range open {
		if i == cardsAtOnce {
			b.say(ctx, owner, fmt.Sprintf("And %d more, of which the next is: /inbox %s\n%s/#/inbox",
				len(open)-i, p.Number(), b.page(ctx)))
			break
		}
		if err := b.repeatCard(ctx, owner, p.ID); err != nil {
			return err
		}
	}
	return nil
}
