package telegram

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"assent/daemon/gate/outbox"
	"assent/daemon/home"
)

// poll handles updates until ctx ends. It returns an error only if Telegram refuses the token.
func (b *Bot) poll(ctx context.Context) error {
	step, failures := b.setUp, 0
	for b.awaitLeader(ctx) {
		err := step(ctx)
		switch {
		case err == nil:
			step, failures = b.takeUpdates, 0
			b.daemon.Home.Warn("telegram", "")
			continue
		case failureOf(err).code == http.StatusUnauthorized:
			b.daemon.Home.Warn("telegram", "Telegram is off: "+err.Error())
			return err
		case failures == 0:
			b.warn(ctx, err, "Telegram could not be polled; trying again")
		}
		failures++
		if failureOf(err).code == http.StatusConflict {
			failures = max(failures, 6) // wait long, or two pollers would cut each other off every second
			b.daemon.Home.Warn("telegram", "your Telegram messages do not arrive: "+err.Error())
		}
		home.Sleep(ctx, b.clock, outbox.Backoff(err, failures))
	}
	return nil
}

// setUp stores the bot's user name, which the pairing link needs, and sets the chat's command menu.
func (b *Bot) setUp(ctx context.Context) error {
	name, err := b.api.name(ctx)
	if err != nil {
		return err
	}
	err = b.api.call(ctx, "setMyCommands", params{"commands": b.menu()}, nil)
	b.warn(ctx, err, "the Telegram bot's menu could not be set")
	return b.store.update(ctx, func(s *state) {
		s.Name = name
		b.daemon.Log.Info().Str("bot", name).Bool("paired", s.Owner != 0).Msg("polling Telegram")
	})
}

// offsetLife is how long a stored offset is used. Telegram keeps an update for a day, and after a quiet week it numbers
// updates from a random ID, which an old offset could hide. So this is between a day and a week.
const offsetLife = 72 * time.Hour

func (b *Bot) takeUpdates(ctx context.Context) error {
	s, err := b.store.read()
	if err != nil {
		return err
	}
	if b.clock.Now().Sub(s.TakenAt) > offsetLife {
		s.Offset = 0
	}
	var updates []update
	err = b.api.call(ctx, "getUpdates", params{ // which also confirms all updates before the offset
		"offset": s.Offset, "timeout": pollSeconds,
		"allowed_updates": []string{"message", "edited_message", "callback_query"},
	}, &updates)
	if err != nil {
		return err
	}
	if err := b.notePoll(ctx, s); err != nil {
		return err
	}
	// One write both advances the offset and queues the messages, before anything else is done. So no update is handled
	// twice, and no message is lost.
	var acts []followUp
	err = b.store.update(ctx, func(s *state) {
		for _, u := range updates {
			s.Offset, s.TakenAt = u.ID+1, b.clock.Now()
			acts = append(acts, b.handleUpdate(s, u))
		}
	})
	if err != nil {
		return err
	}
	for _, act := range acts {
		if act != nil {
			act(ctx)
		}
	}
	return nil
}

// updateLife is how long Telegram keeps a message that nobody has polled for.
const updateLife = 24 * time.Hour

// notePoll records that a poll has worked. If the last one was too long ago, it tells the owner what is gone.
func (b *Bot) notePoll(ctx context.Context, s state) error {
	now := b.clock.Now()
	gap := now.Sub(s.PolledAt)
	if gap.Abs() < time.Hour {
		return nil
	}
	if s.Owner != 0 && !s.PolledAt.IsZero() && gap > updateLife {
		const words = "assent has not heard from Telegram for %d hours, and Telegram keeps a message for one day. " +
			"If you wrote before that and got no answer, please send it again."
		b.say(ctx, address{Chat: s.Owner}, fmt.Sprintf(words, gap/time.Hour))
	}
	return b.store.update(ctx, func(s *state) { s.PolledAt = now })
}

// A followUp is the work that remains for an update after the new state has been stored.
type followUp func(context.Context)

// handleUpdate checks who sent an update, and passes on only the owner's. Every update goes through it. It never
// answers a stranger.
func (b *Bot) handleUpdate(s *state, u update) followUp {
	if q := u.Press; q != nil {
		if q.Message == nil || !q.Message.isPrivateTo(q.From) || q.From.ID != s.Owner {
			return nil
		}
		// In the background, since an approval may have to wait for the critic.
		return func(ctx context.Context) { b.work.Go(func() { b.press(ctx, q) }) }
	}
	if m := u.Edited; m != nil && m.isPrivateTo(m.From) && m.From.ID == s.Owner && b.assistant != nil {
		return b.receiveEdit(&s.chat, m)
	}
	m := u.Message
	switch {
	case m == nil || !m.isPrivateTo(m.From):
		return nil
	case m.isOwnWords() && s.pair(m.From.ID, m.Text, time.Unix(m.Date, 0)):
		return func(ctx context.Context) {
			b.daemon.Log.Info().Int64("user", m.From.ID).Str("name", m.From.Name).Msg("paired with Telegram")
			b.say(ctx, m.address(), "Paired.\n\n"+b.help())
			b.cardsStale.raise()
		}
	case m.From.ID != s.Owner:
		return nil
	}
	return b.handleMessage(&s.chat, m)
}

// isPrivateTo reports whether a message is in a person's own chat with the bot.
func (m *incoming) isPrivateTo(u user) bool {
	return u.ID != 0 && !u.IsBot && m.Chat.Type == "private" && m.Chat.ID == u.ID
}

// isOwnWords is false for a message that was forwarded, or that another bot wrote for its sender.
func (m *incoming) isOwnWords() bool { return m.ForwardOrigin == nil && m.ViaBot == nil }
