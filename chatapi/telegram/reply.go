package telegram

import (
	"context"
	"net/http"
	"strings"
	"unicode"
)

// A reply is the text that a model is writing, and the messages that show it.
type reply struct {
	text string
	sent []sentPart
}

type sentPart struct {
	id   int64
	text string
}

// finishedWords returns the text without its last, unfinished word, since half of a secret cannot be masked.
func (r *reply) finishedWords() string {
	return strings.TrimRightFunc(r.text, func(c rune) bool { return c > ' ' && c <= unicode.MaxASCII })
}

// draw makes the reply's messages show text. It edits those that differ, sends those that are missing, and deletes any
// that are left over after a retraction.
func (v *turnView) draw(ctx context.Context, text string) error {
	r, parts := &v.reply, split(v.clean(text))
	for i, part := range parts {
		if i == len(r.sent) {
			id, err := v.send(ctx, v.owner, new(message).inert(part))
			if err != nil {
				return err
			}
			r.sent = append(r.sent, sentPart{id, part})
		} else if r.sent[i].text != part {
			id := r.sent[i].id
			err := v.edit(ctx, v.owner, id, new(message).inert(part))
			if failureOf(err).code == http.StatusBadRequest { // as when the owner has deleted it
				id, err = v.send(ctx, v.owner, new(message).inert(part))
			}
			if err != nil {
				return err
			}
			r.sent[i] = sentPart{id, part}
		}
	}
	for last := len(r.sent) - 1; last >= len(parts); last-- {
		if err := v.remove(ctx, v.owner, r.sent[last].id); err != nil {
			return err
		}
		r.sent = r.sent[:last]
	}
	return nil
}
