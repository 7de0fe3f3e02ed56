package telegram

import (
	"context"
	"net/http"
	"time"
)

// poll takes updates until ctx ends, or returns the error that makes it pointless.
func (b *Bot) poll(ctx context.Context) error {
	step, failures := b.introduce, 0
	for b.awaitLead(ctx) {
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
		if failures++; failureOf(err).code == http.StatusConflict {
			failures = max(failures, 6) // or two pollers would cut each other off every second
		}
		sleep(ctx, b.api.pause(err, failures))
	}
	return nil
}

// introduce learns the bot's name, for the link that pairs it, and fills the chat's menu.
func (b *Bot) introduce(ctx context.Context) error {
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

// offsetLife is between the day for which Telegram keeps an update, and the quiet week after
// which it numbers them from a random ID. An older offset could hide new updates, and hides no old one.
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
			break // the rest wait at Telegram
		}
		// An update is recorded as taken before it is acted on, and in the same
		// write that queues it. So none is handled twice, and no message is lost.
		var act action
		err := b.store.update(ctx, func(s *state) {
			s.Offset, s.TakenAt = u.ID+1, time.Now()
			act = b.take(s, u)
		})
		if err != nil {
			return err
		} else if act != nil {
			act(ctx)
		}
	}
	return nil
}

// An action is what is left to do about an update once the state is stored.
type action func(context.Context)

// take decides whose an update is. It is the only way in, and answers no stranger.
func (b *Bot) take(s *state, u update) action {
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
			b.outdated.raise()
		}
	case m.From.ID != s.Owner:
		return nil
	}
	return b.hear(&s.chat, m)
}

// isPrivateTo reports whether a message is in a person's own chat with the bot.
func (m *incoming) isPrivateTo(u user) bool {
	return u.ID != 0 && !u.IsBot && m.Chat.Type == "private" && m.Chat.ID == u.ID
}

// isOwnWords is false for a message that was forwarded, or that another bot wrote for its sender.
func (m *incoming) isOwnWords() bool { return m.ForwardOrigin == nil && m.ViaBot == nil }
