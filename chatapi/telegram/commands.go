package telegram

import (
	"context"
	"errors"
	"strings"

	"assent/daemon/assistant/turns"
)

// maxQueued bounds the messages that wait for their turn.
const maxQueued = 50

func (b *Bot) menu() []command {
	menu := []command{{"inbox", "shows the proposals that wait"}}
	if b.assistant != nil {
		menu = append(menu, command{"new", "starts a new conversation"}, command{"stop", "ends the current answer"})
	}
	return menu
}

func (b *Bot) help() string {
	lines := []string{"This is the guard's home, which has no assistant, so only your agents' proposals come here."}
	if b.assistant != nil {
		lines[0] = "Write to chat. To propose a change, begin with /rule or /remember."
	}
	for _, c := range b.menu() {
		lines = append(lines, "/"+c.Name+" "+c.Description)
	}
	return strings.Join(lines, "\n")
}

// handleMessage handles a message from the owner. It queues all that is for the assistant, including /rule and
// /remember.
func (b *Bot) handleMessage(c *chat, m *incoming) followUp {
	owner := c.Owner
	saying := func(words string) followUp { return func(ctx context.Context) { b.say(ctx, owner, words) } }
	first, argument, _ := strings.Cut(m.Text, " ")
	switch {
	case !m.isOwnWords():
		return saying("That is someone else's message, so the assistant was not shown it. Write what you want done.")
	case m.Pinned != nil:
		return nil
	case m.Text == "":
		return saying("Only text is read here, so the assistant was not shown that photo, voice note or file.")
	case first == "/inbox":
		return func(ctx context.Context) { b.work.Go(func() { b.showInbox(ctx, owner, argument) }) }
	case first == "/start", first == "/help", b.assistant == nil:
		return saying(b.help())
	case first == "/stop":
		conversation := c.Conversation
		return func(ctx context.Context) { b.work.Go(func() { b.stop(ctx, owner, conversation) }) }
	case len(c.Queue) >= maxQueued:
		return saying("Too many messages wait already, so that one was not kept. /stop ends the current answer.")
	}

	var thread string
	if m.ReplyTo != nil {
		thread = c.Threads[m.ReplyTo.ID]
	}
	if first == "/new" {
		c.Queue, m.Text, thread = append(c.Queue, queued{IsNew: true}), argument, ""
	}
	if strings.TrimSpace(m.Text) != "" {
		c.Queue = append(c.Queue, queued{Text: b.daemon.Home.Mask(m.Text), Conversation: thread})
	}
	isBehind := b.answering.Load()
	return func(ctx context.Context) {
		b.queued.raise()
		if isBehind {
			b.say(ctx, owner, "Kept for when the current answer is done. Answer its card if it has one, or /stop it.")
		}
	}
}

// stop cancels a conversation's running turn, which reports that itself. Queued messages are still answered.
func (b *Bot) stop(ctx context.Context, owner int64, conversation string) {
	if wasRunning, err := b.assistant.Turns.Cancel(ctx, conversation); !wasRunning && errors.Is(err, turns.ErrBusy) {
		b.say(ctx, owner, "It cannot be stopped from here: "+err.Error())
	} else if !wasRunning {
		b.say(ctx, owner, "Nothing is running here.")
	}
}
