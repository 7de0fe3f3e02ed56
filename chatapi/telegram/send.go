package telegram

import (
	"context"
	"errors"
	"strings"

	"assent/texts"
)

// errUnpaired reports that a chat was unpaired while the bot was still writing to it.
var errUnpaired = errors.New("the Telegram chat is no longer paired")

// write calls a Bot API method that changes a chat, unless that chat is no longer the owner's.
func (b *Bot) write(ctx context.Context, chat int64, method string, p params, result any) error {
	p["chat_id"] = chat
	return b.api.paced(ctx, func() error {
		if s, err := b.store.read(); err != nil {
			return err
		} else if s.Owner != chat {
			return errUnpaired
		}
		// If the call were cancelled, the message might still arrive, and its ID would be lost.
		ctx, cancel := withGracePeriod(ctx)
		defer cancel()
		return b.api.call(ctx, method, p, result)
	})
}

// send sends a message, and returns its ID.
func (b *Bot) send(ctx context.Context, chat int64, m *message) (int64, error) {
	var sent incoming
	err := b.write(ctx, chat, "sendMessage", m.params(), &sent)
	return sent.ID, err
}

// edit replaces a message, with its buttons.
func (b *Bot) edit(ctx context.Context, chat, id int64, m *message) error {
	p := m.params()
	p["message_id"] = id
	err := b.write(ctx, chat, "editMessageText", p, nil)
	if strings.Contains(failureOf(err).text, "message is not modified") {
		return nil
	}
	return err
}

func (b *Bot) remove(ctx context.Context, chat, id int64) error {
	return b.write(ctx, chat, "deleteMessage", params{"message_id": id}, nil)
}

// say sends a message that assent wrote. It is in italics, which a model cannot produce, and its commands can be
// tapped.
func (b *Bot) say(ctx context.Context, chat int64, words string) {
	_, err := b.send(ctx, chat, new(message).add(italic, words))
	b.warn(ctx, err, "a Telegram message could not be sent")
}

// report sends a bold label, followed by text that may quote a model.
func (b *Bot) report(ctx context.Context, chat int64, label, text string) {
	m := new(message).add(bold, label+":").add(plain, " ")
	_, err := b.send(ctx, chat, m.inert(shorten(b.clean(text), maxLength-m.length)))
	b.warn(ctx, err, "a Telegram message could not be sent")
}

// clean removes control characters and masks secrets, for text that is about to go to Telegram.
func (b *Bot) clean(text string) string { return b.daemon.Home.Mask(texts.Clean(text)) }
