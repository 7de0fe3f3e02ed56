package telegram

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/turns"
)

// A queued is a message of the owner's that has not been answered yet. It survives a restart.
type queued struct {
	Text string `json:"text,omitempty"`
	// The conversation that it replies to, if that is not the current one.
	Conversation string `json:"conversation,omitempty"`
	IsNew        bool   `json:"new,omitempty"` // it has no text, and marks the start of a new conversation
}

// answerQueue answers the queued messages, one at a time, until ctx ends.
func (b *Bot) answerQueue(ctx context.Context) {
	for b.awaitLeader(ctx) {
		s, err := b.store.read()
		if err == nil && len(s.Queue) > 0 {
			if err = b.answerNext(ctx, s.Owner); err == nil {
				continue
			}
			b.warn(ctx, err, "a Telegram message could not be answered")
		}
		select {
		case <-b.queued:
		case <-ctx.Done():
		}
	}
}

var errShutDown = errors.New("this turn was cut off, because assent stopped before it had ended")

// answerNext takes a message off the queue before it starts the turn, so that a crash cannot run it twice.
func (b *Bot) answerNext(ctx context.Context, owner int64) error {
	var next queued
	err := b.store.updateChat(ctx, owner, func(c *chat) {
		if len(c.Queue) == 0 {
			return
		}
		next, c.Queue = c.Queue[0], c.Queue[1:]
		c.Conversation = cmp.Or(next.Conversation, c.Conversation)
		if next.IsNew {
			c.Conversation = ""
		}
		next.Conversation = c.Conversation
	})
	if err == nil && next.IsNew {
		b.say(ctx, owner, "This is a new conversation.")
	}
	if err != nil || next.Text == "" {
		return err
	}

	running, cutOff := context.WithCancelCause(context.WithoutCancel(ctx))
	defer cutOff(nil)
	defer context.AfterFunc(ctx, func() { cutOff(errShutDown) })()
	turn, err := b.start(running, owner, next)
	if err != nil && ctx.Err() != nil {
		return b.store.updateChat(ctx, owner, func(c *chat) { c.Queue = slices.Insert(c.Queue, 0, next) })
	} else if err != nil {
		b.report(ctx, owner, "Error", err.Error())
		return nil
	}
	err = b.store.updateChat(ctx, owner, func(c *chat) { c.Conversation = turn.Conversation })
	b.follow(ctx, owner, turn, agent.IsCommand(next.Text))
	return err
}

// start begins a turn. It waits if the conversation is busy on the page or in a terminal.
func (b *Bot) start(ctx context.Context, owner int64, next queued) (*turns.Turn, error) {
	req := turns.Request{Conversation: next.Conversation, Message: next.Text}
	for hasSaid := false; ; {
		turn, err := b.assistant.Turns.Start(ctx, req)
		switch {
		case errors.Is(err, turns.ErrNotFound) && req.Conversation != "":
			b.say(ctx, owner, "That conversation has been deleted, so this is a new one.")
			req.Conversation = ""
		case !errors.Is(err, turns.ErrBusy):
			return turn, err
		case !hasSaid:
			b.say(ctx, owner, "This conversation is busy elsewhere. Your message is kept until it is free.")
			hasSaid = true
		case !sleep(ctx, b.api.pace.second):
			return nil, err
		}
	}
}
