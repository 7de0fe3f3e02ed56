package telegram

import (
	"bytes"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	. "assent/daemon/daemontest"
)

func TestOnlyTheOwnersMessagesInTheirOwnChatReachTheModel(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.write(stranger, "From a stranger")
	p.write(owner, "In a group", object{"chat": object{"id": -5, "type": "group"}})
	p.deliver("edited_message", object{"from": person(stranger), "chat": privateChat(stranger), "text": "Edited"})
	p.deliver("channel_post", object{"chat": object{"id": -6, "type": "channel"}, "text": "Posted"})
	p.Model.Chat(Say("Hello, owner."))
	p.write(owner, "Mine")
	p.await("Hello, owner.")

	expect(t, "requests", len(p.Model.ChatRequests()), 1)
	expect(t, "the history", p.Model.LastRoles(), "user:Mine ")
	for _, m := range p.having("") {
		expect(t, "the chat of "+m.Text, m.Chat, owner)
	}
}

func TestAnUpdateIsNotHandledAgainAfterARestart(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.Model.Chat(Say("First."), Say("Second."))
	first := p.write(owner, "One")
	p.await("First.")
	p.stop()
	p.locked(func() { p.updates = []object{first} }) // as if the bot had died before it confirmed that
	p.write(owner, "Two")
	p.start()
	p.await("Second.")
	expect(t, "the history", p.Model.LastRoles(), "user:One assistant:First user:Two ")
}

func TestUpdatesMayStartFromALowerIDAfterAQuietWeek(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.stop()
	err := p.bot.store.update(t.Context(), func(s *state) { s.Offset, s.TakenAt = 9000, time.Now().AddDate(0, 0, -8) })
	expect(t, "storing", err, nil)
	p.write(owner, "/inbox")
	p.start()
	p.await("Nothing waits")
}

func TestASecondPollerIsReportedOnceAndOutlasted(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.stop()
	conflict := refusal(http.StatusConflict, "Conflict: terminated by other getUpdates request")
	p.refuse("getUpdates", conflict, conflict, conflict)
	p.write(owner, "/inbox")
	p.start()
	p.await("Nothing waits")
	expect(t, "reports", strings.Count(p.Logs.String(), "another program takes this bot's updates"), 1)
}

func TestALeftoverWebhookIsNamedInTheLogAndInEveryChat(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	conflict := refusal(http.StatusConflict, "Conflict: can't use getUpdates method while webhook is active")
	p.refuse("getUpdates", conflict)
	p.start()
	version, _ := p.Home.Current(t.Context())
	Eventually(t, "it warns", func() bool { return len(p.Home.Notices(t.Context(), version)) > 0 })
	Mentions(t, p.Home.Notices(t.Context(), version), "messages do not arrive", "deleteWebhook")
	Mentions(t, p.Logs, "deleteWebhook")
}

func TestTheOwnerIsToldWhenTelegramMayHaveDroppedTheirMessages(t *testing.T) {
	t.Parallel()
	p := paired(t)
	p.stop()
	p.clock.Set(p.clock.Now().Add(30 * time.Hour))
	p.write(owner, "/inbox")
	p.start()
	p.await("has not heard from Telegram for 30 hours")
}

func TestARevokedTokenEndsTheBot(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.refuse("getUpdates", refusal(http.StatusUnauthorized, "Unauthorized"))
	p.bot.Run(t.Context())
	Mentions(t, p.Logs, "Telegram is off", "wrong or revoked")
	expect(t, "polls", p.count("getUpdates"), 1)
}

func TestAFollowerPollsOnlyOnceItNoLongerFollows(t *testing.T) {
	t.Parallel()
	p := newPhone(t, "remote: {follow: true}")
	p.write(owner, p.invite(time.Now()).Code)
	p.start()
	p.Model.Chat(Say("Hello."))
	p.Converse("", "Hello") // by which time a bot that polled would have begun
	expect(t, "calls", p.count("getMe")+p.count("getUpdates"), 0)

	settings, err := os.ReadFile(p.Dir + "/assent.yaml")
	expect(t, "reading", err, nil)
	settings = bytes.Replace(settings, []byte("follow: true"), []byte("follow: false"), 1)
	expect(t, "writing", os.WriteFile(p.Dir+"/assent.yaml", settings, 0o644), nil)
	p.Git("commit", "-am", "Stop following")
	p.StartWatching()
	p.await("Paired")
}
