package telegram

import (
	"context"
	"net/http"
	"time"
)

// poll handles updates until ctx ends. It returns an error only if Telegram refuses the token.
func (b *Bot) poll(ctx context.Context) error {
	step, failures := b.setUp, 0
	for b.awaitLeader(ctx) {
		err := step(ctx)
		switch {
		case err == nil:
			step, failures = b.takeUpdates, 0
			continue
		case failureOf(err).code == http.StatusUnauthorized:
			return err
		case failures == 0:
			b.warn(ctx, err, "Telegram could not be polled; trying again")
		}
		failures++
		if failureOf(err).code == http.StatusConflict {
			failures = max(failures, 6) // wait long, or two pollers would cut each other off every second
		}
		sleep(ctx, b.api.backoff(err, failures))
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
	if time.Since(s.TakenAt) > offsetLife {
		s.Offset = 0
	}
	var updates []update
	err = b.api.call(ctx, "getUpdates", params{ // which also confirms all updates before the offset
		"offset": s.Offset, "timeout": pollSeconds, "allowed_updates": []string{"message", "callback_query"},
	}, &updates)
	if err != nil {
		return err
	}
	for _, u := range updates {
		if ctx.Err() != nil {
			break // Telegram sends the rest again at the next poll
		}
		// One write both advances the offset and queues the message, before anything else is done. So no update is
		// handled twice, and no message is lost.
		var act followUp
		err := b.store.update(ctx, func(s *state) {
			s.Offset, s.TakenAt = u.ID+1, time.Now()
			act = b.handleUpdate(s, u)
		})
		if err != nil {
			return err
		} else if act != nil {
			act(ctx)
		}
	}
	return nil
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
	m := u.Message
	switch {
	case m == nil || !m.isPrivateTo(m.From):
		return nil
	case m.isOwnWords() && s.pair(m.From.ID, m.Text, time.Unix(m.Date, 0)):
		return func(ctx context.Context) {
			b.daemon.Log.Info().Int64("user", m.From.ID).Str("name", m.From.Name).Msg("paired with Telegram")
			b.say(ctx, m.Chat.ID, "Paired.\n\n"+b.help())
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
