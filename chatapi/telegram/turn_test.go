package telegram

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/turns"
	. "assent/daemon/daemontest"
)

// inTwo streams some text, and the rest once it is released.
func inTwo(first, rest string) (Reply, func()) {
	then, _, release := Stall(Say(rest))
	return func(w http.ResponseWriter, r Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: %s\n\n", Text(first))
		w.(http.Flusher).Flush()
		then(w, r)
	}, release
}

func TestAReplyGrowsInOneMessageAndShowsNoHalfOfASecret(t *testing.T) {
	t.Parallel()
	p := paired(t)
	reply, release := inTwo("Here it is, as you asked: "+Key[:20], Key[20:]+" and no more.")
	p.Model.Chat(reply)
	p.write(owner, "Hello")
	begun := p.await("you asked:")
	release()
	ended := p.await("no more.")
	expect(t, "the message", ended.ID, begun.ID)
	expect(t, "the key is shown", strings.Contains(begun.Text+ended.Text, Key[:8]), false)
}

func TestAReplyWhoseMessageIsDeletedComesAnew(t *testing.T) {
	t.Parallel()
	p := paired(t)
	reply, release := inTwo("Let me see. It is ", "late.")
	p.Model.Chat(reply)
	p.write(owner, "Hello")
	p.await("It is")
	p.locked(func() { p.messages = nil })
	release()
	p.await("It is late.")
}

func TestReasoningThatIsTakenBackIsDeleted(t *testing.T) {
	t.Parallel()
	p := paired(t)
	Eventually(t, "the outbox is empty", p.bot.outbox.IsEmpty)
	v := &turnView{Bot: p.bot, to: address{Chat: owner}}
	v.show(t.Context(), agent.TextEvent{Delta: strings.Repeat("Hmm. ", 1000)})
	v.showDraft(t.Context())
	expect(t, "messages of reasoning", len(p.having("Hmm")), 1)
	v.show(t.Context(), agent.RetractEvent{})
	v.show(t.Context(), agent.CallEvent{})
	Eventually(t, "it is deleted", func() bool { return len(p.having("Hmm")) == 0 })
}

func TestAModelsTextStaysText(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"markup":     "😀 Tap <b>/stop</b>, (/new) https://evil.example/?q=1 @someone #tag evil.example",
		"many links": strings.Repeat("evil.example ", 150) + "/stop",
		"long":       strings.Repeat("😀", 3000) + strings.Repeat("\nA line, with /new in it.", 200),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := paired(t)
			p.Model.Chat(Say(text + " END"))
			p.write(owner, "Hello")
			p.await("END")
			var all string
			for _, m := range p.having("")[1:] {
				all += m.Text
				expect(t, "what can be tapped", fmt.Sprint(m.tappable()), "[]")
			}
			squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
			expect(t, "the text", squeeze(all), squeeze(text+"END"))
		})
	}
}

func TestMessagesWaitTheirTurnAndStopEndsOnlyTheCurrentOne(t *testing.T) {
	t.Parallel()
	p := paired(t)
	stalled, _ := inTwo("Let me think. ", "")
	p.Model.Chat(stalled, Say("Second."), Say("Third."))
	p.write(owner, "One")
	p.await("Let me")
	p.write(owner, "Two")
	p.await("Kept for when")
	p.write(owner, "/new Three")
	p.write(owner, "/stop")
	p.await("Third.")
	p.await("Stopped: you stopped this turn")
	expect(t, "the second message", p.Model.ChatRequests()[1].Said(), "Two")
	expect(t, "the new conversation", p.Model.LastRoles(), "user:Three ")
}

func TestARestartResumesTheAnswerInItsDraftAndKeepsWhatWaits(t *testing.T) {
	t.Parallel()
	p := paired(t)
	stalled, _ := inTwo("Let me think. ", "")
	p.Model.Chat(stalled, Say("First."), Say("Second."))
	p.write(owner, "One")
	draft := p.await("Let me")
	p.write(owner, "Two")
	p.awaitTaken()
	p.stop()
	p.start()
	p.await("Second.")
	expect(t, "the message of the first reply", p.await("First.").ID, draft.ID)
	expect(t, "the history", p.Model.LastRoles(), "user:One assistant:First user:Two ")
	expect(t, "errors", len(p.having("Error")), 0)
}

func TestARestartRunsNoToolAgainAndSaysThatTheTurnWasCutOff(t *testing.T) {
	t.Parallel()
	p := paired(t)
	stalled, asked, _ := Stall(Say("Never."))
	p.Model.Chat(Call("list_files", "{}"), stalled)
	p.write(owner, "One")
	<-asked
	p.stop()
	p.start()
	p.await("assent stopped before it had ended")
	expect(t, "requests", len(p.Model.ChatRequests()), 2)

	stalled, asked, _ = Stall(Say("Never."))
	p.Model.Chat(Call("list_files", "{}"), stalled, Say("On the page."))
	p.write(owner, "Two")
	<-asked
	p.stop()
	p.Converse(p.state().Conversation, "The conversation goes on")
	p.start()
	Eventually(t, "it says so again", func() bool { return len(p.having("assent stopped before")) == 2 })
	expect(t, "requests", len(p.Model.ChatRequests()), 5)
}

func TestAMessageWaitsForAConversationThatIsBusyElsewhere(t *testing.T) {
	t.Parallel()
	p := paired(t)
	stalled, asked, release := Stall(Say("Second."))
	p.Model.Chat(Say("First."), stalled, Say("Third."), Say("Fourth."))
	p.write(owner, "One")
	p.await("First.")
	conversation := p.state().Conversation
	_, err := p.Turns.Start(t.Context(), turns.Request{Conversation: conversation, Message: "Two"})
	expect(t, "starting", err, nil)
	<-asked
	p.write(owner, "Three")
	p.await("busy elsewhere")
	release()
	p.await("Third.")

	expect(t, "deleting", p.Turns.Delete(t.Context(), conversation), nil)
	p.write(owner, "Four")
	p.await("Fourth.")
	p.await("has been deleted")
}

func TestAToolsNameOrLabelCannotBeTappedEither(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.Model.Chat(Call("/stop", "{}"), Say("Sorry."))
	p.write(owner, "Hello")
	expect(t, "what can be tapped", len(p.await("Tool:").tappable()), 0)

	s := p.bot.newCardBuilder("Question")
	s.exact("See\nevil.example", "", "text")
	expect(t, "the label", s.entities[0], entity{Type: code, Length: len("See evil.example:")})
}

func TestErrorsAndNoticesAreShown(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.Write("playbooks/main.md", "Edited, and not committed.\n")
	p.Model.Chat(Fail(http.StatusBadRequest, "No such luck"), Say("Better."))
	p.write(owner, "One")
	Mentions(t, p.await("No such luck").Text, "Error:")
	p.write(owner, "Two")
	p.await("Better.")
	expect(t, "notices", len(p.having("Notice:")), 1)
}

func TestTheGuardsHomeCarriesCardsWithTheirPlaceAndNumberAndNoChat(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.Rig = p.AsGuard()
	p.Home.Prefix = "g"
	p.pair()
	p.write(owner, "Hello")
	shop := p.Project("shop", "CLAUDE.md", "Be kind.\n")
	p.ProposeIn(shop, "claude", "Be brief", Write("CLAUDE.md", "Be brief.\n"))
	shown := p.await("+Be brief.")
	Mentions(t, shown.Text, "Proposal g1 is pending", "shop/CLAUDE.md")
	p.press(owner, shown, "Approve")
	p.await("g1 is applied")
	expect(t, "the file", shop.Read("CLAUDE.md"), "Be brief.\n")
	expect(t, "answers that there is no assistant", len(p.having("has no assistant")), 2)
	expect(t, "requests", len(p.Model.ChatRequests()), 0)
}
