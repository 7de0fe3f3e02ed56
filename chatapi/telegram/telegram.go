// Package telegram lets the owner chat, and decide on proposals, through a Telegram bot.
// It polls, and opens no port.
//
// The boundary is the sender's ID, as Telegram reports it: only the paired user, in their
// private chat, reaches the model or the gate. Telegram itself is trusted, and so is whoever
// holds the owner's account or the bot's token.
//
// A running bot is three loops that share one stored state: poll receives updates, answerQueue answers the owner's
// messages in order, and syncCards follows the ledger.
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

// A pace holds a bot's delays, so that tests can shorten them.
type pace struct {
	message time.Duration // between two messages or edits
	second  time.Duration // the unit of retry_after, and of the pauses after a failure
	settle  time.Duration // after a ledger change, so that a batch or an automatic approval can finish first
}

// defaultPace keeps to Telegram's limit of one message a second in a chat.
var defaultPace = pace{message: time.Second, second: time.Second, settle: time.Second}

// A Bot is the Telegram front end of one home. It is safe for concurrent use.
type Bot struct {
	daemon    *daemon.Daemon
	assistant *daemon.Assistant // nil in a guard's home, whose bot only shows cards
	api       *api              // nil if there is no token
	store     store

	work       sync.WaitGroup
	queued     signal // a message has been queued
	cardsStale signal // the cards must be checked, though the ledger has not changed

	cardsMu   sync.Mutex               // held while a proposal's card is drawn, or a press of its button is handled
	question  atomic.Pointer[question] // the action that waits for the owner's answer, if any
	answering atomic.Bool              // a turn of the bot's is running

	noticed struct { // the notices already shown in the current conversation; only answerQueue uses it
		conversation string
		details      map[string]bool
	}
}

// NewBot returns the bot of a home, and registers it to deliver the replies of scheduled runs. With no token, the bot
// does nothing.
func NewBot(ctx context.Context, d *daemon.Daemon) *Bot {
	version, err := d.Home.Current(ctx)
	if err != nil {
		return &Bot{} // the watcher reports what is wrong with the home
	}
	api, err := apiFromSettings(version.Config.Settings)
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
		queued: make(signal, 1), cardsStale: make(signal, 1),
	}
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

// Tell sends the owner an unprompted message. If conversation is set, a reply to the message continues that
// conversation. With no owner, it sends nothing and returns nil.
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

// A Status says how much of Telegram's setup is done.
type Status struct {
	Bot    string // the bot's user name, or "" if there is no token
	Paired bool
}

// Check asks Telegram whether the home's token works. It takes no update, and sends no message.
func Check(ctx context.Context, h *home.Home, settings configs.Settings) (Status, error) {
	api, err := apiFromSettings(settings)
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

// awaitLeader waits while this home is a follower, since Telegram serves only one poller and only the leading home
// decides. It returns false once ctx has ended.
func (b *Bot) awaitLeader(ctx context.Context) bool {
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

// withGracePeriod returns a context that ends five seconds after ctx, so that work in progress can finish.
func withGracePeriod(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(5*time.Second, cancel) })
	return later, func() { stop(); cancel() }
}

// sleep waits for d, and returns false if ctx ends first.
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
