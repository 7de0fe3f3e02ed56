// Package telegram lets the owner chat, and decide on proposals, through a Telegram bot.
// It polls, and opens no port.
//
// The boundary is the sender's ID, as Telegram reports it: only the paired user, in their
// private chat, reaches the model or the gate. Telegram itself is trusted, and so is whoever
// holds the owner's account or the bot's token.
//
// A running bot is three loops, which share one stored state: poll takes updates, converse
// answers the queued messages in order, and keepCards follows the ledger.
package telegram

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"assent/configs"
	"assent/daemon"
	"assent/daemon/home"
)

// A pace is how long a bot waits for things.
type pace struct {
	message time.Duration // between two messages or edits
	second  time.Duration // the unit of retry_after, and of the pauses after a failure
	settle  time.Duration // for a batch of proposals to arrive whole, and a memory that goes unasked to be applied
}

// documented keeps to Telegram's limit of one message a second in a chat.
var documented = pace{message: time.Second, second: time.Second, settle: time.Second}

// A Bot is the Telegram front end of one home. It is safe for concurrent use.
type Bot struct {
	daemon    *daemon.Daemon
	assistant *daemon.Assistant // nil in a guard's home, whose bot only shows cards
	api       *api              // nil if there is no token
	store     store

	work     sync.WaitGroup
	queued   signal // a message has been queued
	outdated signal // the cards need a look, though the ledger has not changed

	cardsMu   sync.Mutex               // held while a proposal's card is drawn, or its button carried out
	question  atomic.Pointer[question] // the action that waits for a press
	answering atomic.Bool              // a turn of the bot's is running

	noticed struct { // what the current conversation has been told; only converse uses it
		conversation string
		details      map[string]bool
	}
}

// NewBot returns the bot of a home. If the home has no token, the bot does nothing.
// Otherwise what the home's schedules say goes to the owner through it.
func NewBot(ctx context.Context, d *daemon.Daemon) *Bot {
	version, err := d.Home.Current(ctx)
	if err != nil {
		return &Bot{} // the watcher reports what is wrong with the home
	}
	api, err := apiOf(version.Config.Settings)
	if err != nil {
		d.Log.Error().Err(err).Msg("Telegram is off")
	}
	if api == nil {
		return &Bot{}
	}
	b := newBot(d, api)
	if b.assistant != nil {
		b.assistant.Schedules.Messengers = append(b.assistant.Schedules.Messengers, b.Tell)
	}
	return b
}

func newBot(d *daemon.Daemon, api *api) *Bot {
	assistant, _ := d.Assistant()
	return &Bot{
		daemon: d, assistant: assistant, api: api, store: newStore(d.Home.Repo, api.id),
		queued: make(signal, 1), outdated: make(signal, 1),
	}
}

// Run serves the owner until ctx ends, or Telegram refuses the token. With no token it returns at once.
func (b *Bot) Run(ctx context.Context) {
	if b.api == nil {
		return
	}
	ctx, stop := context.WithCancel(ctx)
	if b.assistant != nil {
		b.work.Go(func() { b.converse(ctx) })
	}
	b.work.Go(func() { b.keepCards(ctx) })
	b.warn(ctx, b.poll(ctx), "Telegram is off")
	stop()
	b.work.Wait()
}

// Tell sends the owner a message that they did not ask for. A reply to it continues the
// conversation, if one is named. With no owner, it sends nothing and returns nil.
func (b *Bot) Tell(ctx context.Context, conversation, text string) error {
	s, err := b.store.read()
	if err != nil || s.Owner == 0 {
		return err
	}
	for _, part := range split(b.clean(text)) {
		id, err := b.send(ctx, s.Owner, new(message).inert(part))
		if err == nil && conversation != "" {
			err = b.store.updateChat(ctx, s.Owner, func(c *chat) { c.addThread(id, conversation) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A Status is how far a home is set up for Telegram.
type Status struct {
	Bot    string // its user name; "" if there is no token
	Paired bool
}

// Check asks Telegram whether the home's token works. It takes no update, and sends no message.
func Check(ctx context.Context, h *home.Home, settings configs.Settings) (Status, error) {
	api, err := apiOf(settings)
	if api == nil {
		return Status{}, err
	}
	name, err := api.name(ctx)
	if err != nil {
		return Status{}, err
	}
	s, err := newStore(h.Repo, api.id).read()
	return Status{Bot: name, Paired: s.Owner != 0}, err
}

// awaitLead waits while the home follows another, since Telegram serves one poller
// and only the leader decides. It reports false once ctx has ended.
func (b *Bot) awaitLead(ctx context.Context) bool {
	for ctx.Err() == nil {
		changed := b.daemon.Audit.Changed()
		version, err := b.daemon.Home.Current(ctx)
		if err == nil && version.Config.Settings.Role() != configs.Follower {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return false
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

// linger returns a context that outlasts ctx by a moment, so that what has begun can be finished.
func linger(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(5*time.Second, cancel) })
	return later, func() { stop(); cancel() }
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// A signal wakes one loop. Raising it never blocks.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
