package telegram

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	. "assent/daemon/daemontest"
	"assent/gitops/ledger"
)

func tooManyRequests(seconds int) object {
	flood := refusal(http.StatusTooManyRequests, fmt.Sprint("Too Many Requests: retry after ", seconds))
	flood["parameters"] = object{"retry_after": seconds}
	return flood
}

func TestNothingIsKeptForAnOwnerWhoIsNotThereOrIsThereNoLonger(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.tell("", "Before anyone")
	p.pair()
	p.stop()
	p.tell("", "For the first owner")
	_, err := Unpair(t.Context(), p.Home)
	expect(t, "unpairing", err, nil)
	p.write(stranger, p.invite(p.clock.Now()).Code)
	p.start()
	Eventually(t, "the second is paired", func() bool { return len(p.having("Paired")) == 2 })
	expect(t, "messages", len(p.having("")), 2)
}

func TestMessagesOutlastAnOutageARateLimitAndARestartInOrder(t *testing.T) {
	t.Parallel()
	p := paired(t)
	down := refusal(http.StatusBadGateway, "Bad Gateway")
	p.refuse("sendMessage", append(slices.Repeat([]object{down}, 6), tooManyRequests(65))...)
	p.tell("", "First")
	p.Model.Chat(Say("Second"))
	p.write(owner, "Hello")
	Eventually(t, "the reply is stored", func() bool {
		return len(p.Model.ChatRequests()) == 1 && p.state().Answering == nil
	})
	p.Propose(ledger.Pending, Append(playbook, "Third.\n"))
	Eventually(t, "it is told to wait", func() bool { return p.count("sendMessage") >= 8 })
	p.stop()
	p.start()
	p.await("Third")
	all := p.having("")
	for i, want := range []string{"Paired", "First", "Second", "Third"} {
		Mentions(t, all[i].Text, want)
	}
	expect(t, "copies", len(p.having("First"))+len(p.having("Second"))+len(p.having("Proposal 1")), 3)
}

func TestACardsEditWaitsOutAPauseFromBeforeARestart(t *testing.T) {
	t.Parallel()
	p := paired(t)
	proposal, _ := p.propose()
	p.refuse("sendMessage", tooManyRequests(500))
	p.tell("", "Later")
	Eventually(t, "the pause is stored", func() bool { return p.bot.outbox.PauseLeft() > 0 })
	p.stop()
	p.Approve(proposal)
	p.start()
	p.await("Proposal 1 is applied") // the stand-in fails the test if that comes too soon
}

func TestABlockedBotKeepsItsMessagesAndOneThatIsRefusedIsGivenUpOutLoud(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.refuse("sendMessage", refusal(http.StatusForbidden, "Forbidden: bot was blocked by the user"))
	p.tell("", "Kept")
	p.await("Kept")
	Mentions(t, p.Logs, "unblock or restart it")

	p.refuse("sendMessage", refusal(http.StatusBadRequest, "Bad Request: text must be encoded in UTF-8"))
	p.tell("", "Refused")
	p.tell("", "Next")
	p.await("Next")
	Mentions(t, p.await("Not delivered").Text, "1 message could not be sent to Telegram", "must be encoded")
}
