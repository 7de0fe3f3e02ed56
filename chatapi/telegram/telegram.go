// Package telegram lets the owner chat, and decide on proposals, through a Telegram bot.
// It polls, and opens no port.
//
// The boundary is the sender's ID, as Telegram reports it: only the paired user, in their
// private chat, reaches the model or the gate. Telegram itself is trusted, and so is whoever
// holds the owner's account or the bot's token.
//
// A running bot is three loops that share one stored state: poll receives updates, answerQueue answers the owner's
// messages in order, and syncCards follows the ledger. What they have to say goes through the home's outbox.
package telegram

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"assent/configs"
	"assent/daemon"
	"assent/daemon/gate/outbox"
	"assent/daemon/home"
)

// A Bot is the Telegram front end of one home. It is safe for concurrent use.
type Bot struct {
	daemon    *daemon.Daemon
	assistant *daemon.Assistant // nil in a guard's home, whose bot only shows cards
	api       *api              // nil if there is no token
	store     store
	outbox    *outbox.Queue[outgoing]
	clock     home.Clock

	work       sync.WaitGroup
	queued     signal // a message has been queued
	cardsStale signal // the cards must be checked, though the ledger has not changed

	cardsMu  sync.Mutex               // held while a proposal's card is drawn, or a press of its button is handled
	question atomic.Pointer[question] // the action that waits for the owner's answer, if any

	noticed struct { // the notices already shown in the current conversation; only answerQueue uses it
		conversation string
		details      map[string]bool
	}
}

// NewBot returns the bot of a home, and opens its queue in the outbox. With no token, the bot does nothing.
func NewBot(ctx context.Context, d *daemon.Daemon) *Bot {
	version, err := d.Home.Current(ctx)
	if err != nil {
		return &Bot{} // the watcher reports what is wrong with the home
	}
	api, err := apiFromSettings(version.Config.Settings, d.Home.Clock)
	if err != nil {
		d.Log.Error().Err(err).Msg("Telegram is off")
	}
	if api == nil {
		return &Bot{}
	}
	return newBot(d, api)
}

func newBot(d *daemon.Daemon, api *api) *Bot {
	assistant, _ := d.Assistant()
	b := &Bot{
		daemon: d, assistant: assistant, api: api, store: newStore(d.Home.Repo, api.id),
		queued: make(signal, 1), cardsStale: make(signal, 1), clock: d.Home.Clock,
	}
	b.outbox = outbox.Open(d.Outbox, "Telegram", courier{b})
	api.wrote, api.gap = b.clock.Now(), b.outbox.PauseLeft() // edits of cards do not go through the outbox
	return b
}

// Run serves the owner until ctx ends, or Telegram refuses the token. With no token it returns at once.
func (b *Bot) Run(ctx context.Context) {
	if b.api == nil {
		return
	}
	ctx, stop := context.WithCancel(ctx)
	if b.assistant != nil {
		b.work.Go(func() { b.answerQueue(ctx) })
	}
	b.work.Go(func() { b.syncCards(ctx) })
	b.warn(ctx, b.poll(ctx), "Telegram is off")
	stop()
	b.work.Wait()
}

// A Status says how much of Telegram's setup is done.
type Status struct {
	Bot    string // the bot's user name, or "" if there is no token
	Paired bool
}

// Check asks Telegram whether the home's token works, and can be polled. It takes no update, and sends no message.
func Check(ctx context.Context, h *home.Home, settings configs.Settings) (Status, error) {
	api, err := apiFromSettings(settings, h.Clock)
	if api == nil {
		return Status{}, err
	}
	name, err := api.name(ctx)
	if err != nil {
		return Status{}, err
	}
	s, err := newStore(h.Repo, api.id).read()
	return Status{Bot: name, Paired: s.Owner != 0}, errors.Join(err, api.checkNoWebhook(ctx))
}

// awaitLeader waits while this home is a follower, since Telegram serves only one poller and only the leading home
// decides. It returns false once ctx has ended.
func (b *Bot) awaitLeader(ctx context.Context) bool {
	for ctx.Err() == nil {
		changed := b.daemon.Audit.Changed()
		if b.isLeader(ctx) {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return false
}

func (b *Bot) isLeader(ctx context.Context) bool {
	version, err := b.daemon.Home.Current(ctx)
	return err == nil && version.Config.Settings.Role() != configs.Follower
}

// page returns the address of the web page.
func (b *Bot) page(ctx context.Context) string {
	version, err := b.daemon.Home.Current(ctx)
	if err != nil {
		return b.daemon.Home.Address()
	}
	return version.Config.Settings.PageURL(b.daemon.Home.Address())
}

func (b *Bot) warn(ctx context.Context, err error, what string) {
	if err != nil && ctx.Err() == nil && !errors.Is(err, errUnpaired) {
		b.daemon.Log.Error().Err(err).Msg(what)
	}
}

// A signal wakes one loop. Raising it never blocks.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
