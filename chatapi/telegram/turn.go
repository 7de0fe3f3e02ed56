package telegram

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/tools"
	"assent/daemon/assistant/turns"
	"assent/texts"
)

// typingLife is a little less than the five seconds for which Telegram shows that a bot is typing.
const typingLife = 4 * time.Second

// A turnView shows one turn in the chat. All that must arrive goes through the outbox. Only the draft, in which a reply
// grows, is sent past it, and the finished reply then takes the draft's place.
type turnView struct {
	*Bot
	to           address
	conversation string
	showsResults bool // show tool results in full, since no model will report them

	reply   string // the text that the model has written since the last flush
	draft   int64  // the ID of the message that shows its start, or 0
	drafted string // what that shows
	noDraft bool   // sending the draft has failed, and may have left a message whose ID is not known
	typed   time.Time

	askedCall string    // the ID of the latest call that asked the owner
	asked     asked     // its card, while that waits
	askedAt   time.Time // when it asked

	hasMail bool      // the queue may have a message that has not been looked at
	seen    time.Time // when the last one that was looked at arrived
}

// follow shows a turn's events until it ends. It reports whether the daemon's stop cut the turn off, which is not
// shown, since the next daemon resumes it.
func (b *Bot) follow(ctx context.Context, to address, turn *turns.Turn, a answering) (wasCutOff bool) {
	events := make(chan agent.Event)
	go func() {
		defer close(events)
		for _, e := range turn.Events(context.WithoutCancel(ctx), 0) {
			events <- e
		}
	}()

	v := &turnView{
		Bot: b, to: to, conversation: turn.Conversation, showsResults: agent.IsCommand(a.Text), draft: a.Draft,
		seen: b.clock.Now(),
	}
	redraw := b.clock.After(0)
	for {
		select {
		case e, ok := <-events:
			if !ok {
				return false
			} else if ctx.Err() != nil {
				return v.showUnlessCutOff(ctx, e, events)
			}
			v.show(ctx, e)
		case <-b.queued:
			v.hasMail = true
		case <-redraw:
			v.readMail(ctx)
			v.showTyping(ctx)
			v.showDraft(ctx)
			redraw = b.clock.After(messageGap)
		}
	}
}

// showUnlessCutOff waits for the rest of a turn's events, and shows them only if the turn has ended without an error.
func (v *turnView) showUnlessCutOff(ctx context.Context, first agent.Event, more <-chan agent.Event) (wasCutOff bool) {
	rest := []agent.Event{first}
	for e := range more {
		rest = append(rest, e)
	}
	if slices.ContainsFunc(rest, func(e agent.Event) bool { _, is := e.(agent.ErrorEvent); return is }) {
		return true
	}
	for _, e := range rest {
		v.show(ctx, e)
	}
	return false
}

func (v *turnView) show(ctx context.Context, event agent.Event) {
	switch e := event.(type) {
	case agent.TextEvent:
		v.reply += e.Delta
	case agent.RetractEvent:
		v.reply = ""
	case agent.CallEvent, agent.DoneEvent:
		v.flush(ctx)
	case agent.ProgressEvent:
		v.closeQuestion(ctx, "Allowed.")
	case agent.NoticeEvent:
		v.showNotice(ctx, e.Detail)
	case agent.RequestEvent:
		v.flush(ctx)
		v.ask(ctx, e)
	case agent.ResultEvent:
		v.showResult(ctx, e)
	case agent.ErrorEvent:
		v.flush(ctx)
		name := "Error"
		if e.Stopped {
			name = "Stopped"
		}
		v.tell(ctx, name, e.Detail)
	}
}

// showDraft shows the start of the reply so far, unless that would overtake what waits in the outbox. It leaves out the
// last, unfinished word, since half of a secret cannot be masked.
func (v *turnView) showDraft(ctx context.Context) {
	if v.noDraft || !v.outbox.IsEmpty() {
		return
	}
	words := strings.TrimRightFunc(v.reply, func(c rune) bool { return c > ' ' && c <= unicode.MaxASCII })
	messages := v.markdown(words).messages()
	if len(messages) == 0 || messages[0].text == v.drafted {
		return
	}
	id, err := v.replace(ctx, v.to, v.draft, messages[0])
	if err != nil {
		v.noDraft = true
		return
	}
	v.drafted = messages[0].text
	v.setDraft(ctx, id)
}

func (v *turnView) setDraft(ctx context.Context, id int64) {
	if id == v.draft {
		return
	}
	v.draft = id
	_ = v.store.updateChat(ctx, v.to.Chat, func(c *chat) { // if this fails, a crash leaves the draft in the chat
		if c.Answering != nil {
			c.Answering.Draft = id
		}
	})
}

// flush closes any open question, and queues the reply so far. Later text starts a new message.
func (v *turnView) flush(ctx context.Context) {
	v.closeQuestion(ctx, "Not answered, so not run.")
	v.putReply(ctx, v.markdown(v.reply))
}

func (v *turnView) putReply(ctx context.Context, text *styledText) {
	messages := text.messages()
	if len(messages) == 0 && v.draft != 0 {
		messages = []*message{{}}
	}
	v.put(ctx, outgoing{To: v.to, Conversation: v.conversation, Replaces: v.draft}.carrying(messages...)...)
	v.reply, v.drafted = "", ""
	v.setDraft(ctx, 0)
}

func (v *turnView) ask(ctx context.Context, e agent.RequestEvent) {
	v.askedCall, v.askedAt = e.CallID, v.clock.Now()
	if e.Proposal != nil {
		// Its buttons call the gate directly, and the turn learns of the decision from the ledger.
		v.asked = askedProposal{v.Bot, e.Proposal.ID}
		v.queueCard(ctx, outgoing{To: v.to, Conversation: v.conversation, Proposal: e.Proposal.ID})
	} else if e.Card != nil {
		v.asked = v.askToAct(ctx, v.to, v.conversation, e)
	}
}

func (v *turnView) closeQuestion(ctx context.Context, outcome string) {
	if q, ok := v.asked.(*question); ok {
		v.expire(ctx, v.to, q, outcome)
	}
	v.asked = nil
}

// tell is [Bot.report] within the turn's conversation, so that a reply to the message continues that.
func (v *turnView) tell(ctx context.Context, name, text string) {
	v.put(ctx, outgoing{To: v.to, Conversation: v.conversation}.carrying(v.labelled(name, text)...)...)
}

// showNotice shows each notice once per conversation, since a fault in the home is reported at every turn.
func (v *turnView) showNotice(ctx context.Context, detail string) {
	if v.noticed.conversation != v.conversation {
		v.noticed.conversation, v.noticed.details = v.conversation, map[string]bool{}
	}
	if !v.noticed.details[detail] {
		v.noticed.details[detail] = true
		v.tell(ctx, "Notice", detail)
	}
}

func (v *turnView) showResult(ctx context.Context, e agent.ResultEvent) {
	if e.Status == tools.Denied {
		v.closeQuestion(ctx, "Denied.")
	}
	v.flush(ctx)
	hasCard := e.CallID == v.askedCall
	switch {
	// The card shows the outcome, or that it is still open.
	case hasCard && (e.Status == tools.Denied || e.Status == tools.Timeout):
	case hasCard && e.Status == tools.OK && e.Proposal != nil:
	case e.Status != tools.OK:
		v.tell(ctx, "Tool", e.Tool+", "+string(e.Status)+": "+texts.Cut(e.Content, 1000))
	case e.Proposal != nil:
		v.tell(ctx, "Applied", e.Proposal.Title)
	case v.showsResults:
		v.putReply(ctx, new(styledText).add(plain, v.clean(e.Content)))
	}
	v.askedCall = ""
}

func (v *turnView) showTyping(ctx context.Context) {
	if v.asked != nil || v.draft != 0 || v.noDraft || !v.outbox.IsEmpty() || v.clock.Now().Sub(v.typed) < typingLife {
		return
	}
	v.typed = v.clock.Now()
	p := v.to.inTopic(params{"chat_id": v.to.Chat, "action": "typing"})
	// The typing indicator is not a message, so the rate limit does not apply, and a failure does not matter.
	v.work.Go(func() { _ = v.api.call(ctx, "sendChatAction", p, nil) })
}
