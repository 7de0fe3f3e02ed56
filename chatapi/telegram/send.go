package telegram

import (
	"context"
	"errors"
	"strings"

	"assent/texts"
)

// errUnpaired reports a chat that was the owner's when the work began, and no longer is.
var errUnpaired = errors.New("the Telegram chat is no longer paired")

// write calls a method that changes a chat, if that is still the owner's.
func (b *Bot) write(ctx context.Context, chat int64, method string, p params, result any) error {
	p["chat_id"] = chat
	return b.api.paced(ctx, func() error {
		if s, err := b.store.read(); err != nil {
			return err
		} else if s.Owner != chat {
			return errUnpaired
		}
		// A message that is cut off may still arrive, and then nobody would know its ID.
		ctx, cancel := linger(ctx)
		defer cancel()
		return b.api.call(ctx, method, p, result)
	})
}

// send returns the ID of the new message.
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

// say sends words of assent's own. They are in italics, which a model cannot write, and
// the commands in them can be tapped.
func (b *Bot) say(ctx context.Context, chat int64, words string) {
	_, err := b.send(ctx, chat, new(message).add(italic, words))
	b.warn(ctx, err, "a Telegram message could not be sent")
}

// report sends a label of assent's own, with text that may quote a model.
func (b *Bot) report(ctx context.Context, chat int64, label, text string) {
	m := new(message).add(bold, label+":").add(plain, " ")
	_, err := b.send(ctx, chat, m.inert(shorten(b.clean(text), maxLength-m.length)))
	b.warn(ctx, err, "a Telegram message could not be sent")
}

// clean makes free text fit to leave the machine.
func (b *Bot) clean(text string) string { return b.daemon.Home.Mask(texts.Clean(text)) }
