package telegram

import (
	"context"
	"strings"
	"time"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/tools"
	"assent/daemon/assistant/turns"
)

// typingLife is a little less than the five seconds for which Telegram shows that a bot is typing.
const typingLife = 4 * time.Second

// A turnView draws one turn in the chat.
type turnView struct {
	*Bot
	owner        int64
	conversation string
	showsResults bool // show tool results in full, since no model will report them

	reply    reply
	asked    string    // the ID of the latest call that asked the owner
	isAsking bool      // that call is still waiting
	open     *question // its card, if it asks about an action and not a proposal
	typed    time.Time
}

// follow shows a turn's events until it ends. Text is buffered between edits, so a slow chat does not delay the turn.
func (b *Bot) follow(ctx context.Context, owner int64, turn *turns.Turn, showsResults bool) {
	ctx, cancel := withGracePeriod(ctx)
	defer cancel()
	b.answering.Store(true)
	events := make(chan agent.Event)
	go func() {
		defer close(events)
		for _, e := range turn.Events(ctx, 0) {
			events <- e
		}
	}()

	v := &turnView{Bot: b, owner: owner, conversation: turn.Conversation, showsResults: showsResults}
	redraw := time.NewTimer(0)
	defer redraw.Stop()
	for {
		select {
		case e, ok := <-events:
			if !ok {
				b.answering.Store(false)
				v.flush(ctx)
				return
			}
			v.show(ctx, e)
		case <-redraw.C:
			v.showTyping(ctx)
			_ = v.draw(ctx, v.reply.finishedWords()) // the next draw retries, and flush reports any error
			redraw.Reset(b.api.pace.message)
		}
	}
}

func (v *turnView) show(ctx context.Context, event agent.Event) {
	switch e := event.(type) {
	case agent.TextEvent:
		v.reply.text += e.Delta
	case agent.RetractEvent:
		v.reply.text = ""
	case agent.CallEvent:
		v.flush(ctx)
	case agent.ProgressEvent:
		v.closeQuestion(ctx, "Allowed.")
	case agent.NoticeEvent:
		v.showNotice(ctx, e.Detail)
	case agent.RequestEvent:
		v.flush(ctx)
		v.asked, v.isAsking = e.CallID, true
		v.warn(ctx, v.ask(ctx, e), "a card could not be sent to Telegram")
	case agent.ResultEvent:
		v.showResult(ctx, e)
	case agent.ErrorEvent:
		v.answering.Store(false)
		v.flush(ctx)
		label := "Error"
		if e.Stopped {
			label = "Stopped"
		}
		v.report(ctx, v.owner, label, e.Detail)
	}
}

// flush closes any open question, and sends the buffered reply. Later text starts a new message.
func (v *turnView) flush(ctx context.Context) {
	v.closeQuestion(ctx, "Not answered, so not run.")
	v.warn(ctx, v.draw(ctx, v.reply.text), "a reply could not be sent to Telegram")
	v.reply = reply{}
}

func (v *turnView) ask(ctx context.Context, e agent.RequestEvent) (err error) {
	if e.Proposal != nil {
		// Its buttons call the gate directly, and the turn learns of the decision from the ledger.
		return v.showCard(ctx, v.owner, e.Proposal.ID)
	}
	v.open, err = v.askToAct(ctx, v.owner, v.conversation, e)
	return err
}

func (v *turnView) closeQuestion(ctx context.Context, outcome string) {
	if v.open != nil {
		v.warn(ctx, v.expire(ctx, v.owner, v.open, outcome), "a card could not be updated in Telegram")
	}
	v.open, v.isAsking = nil, false
}

// showNotice shows each notice once per conversation, since a fault in the home is reported at every turn.
func (v *turnView) showNotice(ctx context.Context, detail string) {
	if v.noticed.conversation != v.conversation {
		v.noticed.conversation, v.noticed.details = v.conversation, map[string]bool{}
	}
	if !v.noticed.details[detail] {
		v.noticed.details[detail] = true
		v.report(ctx, v.owner, "Notice", detail)
	}
}

func (v *turnView) showResult(ctx context.Context, e agent.ResultEvent) {
	if e.Status == tools.Denied {
		v.closeQuestion(ctx, "Denied.")
	}
	v.flush(ctx)
	hasCard := e.CallID == v.asked
	switch {
	// The card shows the outcome.
	case hasCard && (e.Status == tools.Denied || e.Status == tools.OK && e.Proposal != nil):
	case e.Status != tools.OK:
		v.report(ctx, v.owner, "Tool", e.Tool+", "+string(e.Status)+": "+e.Content)
	case e.Proposal != nil:
		v.report(ctx, v.owner, "Applied", e.Proposal.Title)
	case v.showsResults && strings.TrimSpace(e.Content) != "":
		v.reply.text = e.Content
		v.flush(ctx)
	}
	v.asked = ""
}

func (v *turnView) showTyping(ctx context.Context) {
	if !v.isAsking && len(v.reply.sent) == 0 && time.Since(v.typed) > typingLife {
		v.typed = time.Now()
		// The typing indicator is not a message, so the rate limit does not apply, and a failure does not matter.
		_ = v.api.call(ctx, "sendChatAction", params{"chat_id": v.owner, "action": "typing"}, nil)
	}
}
