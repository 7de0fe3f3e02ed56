package chatapi

import (
	"sync"
	"testing"
	"time"

	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

// runDue runs the schedules that are due at an hour of one day.
func runDue(r *Rig, clock *Clock, hour int) {
	r.T.Helper()
	var runs sync.WaitGroup
	clock.Set(time.Date(2024, 1, 1, hour, 0, 0, 0, time.UTC))
	if _, err := r.Schedules.StartDue(r.T.Context(), &runs); err != nil {
		r.T.Fatal(err)
	}
	runs.Wait()
}

func TestAReminderCatchesTheEyeOnAPhoneUntilItIsRead(t *testing.T) {
	t.Parallel()
	r, clock := New(t, "timezone: UTC"), NewClock(time.Now(), 0)
	r.Home.Clock = clock
	r.Commit("schedules/bank.md", "---\ncron: 0 * * * *\n---\nRemind me to call the bank.\n")
	runDue(r, clock, 6)
	p := browse(r, "history")
	p.resize(375, 700)
	r.Model.Chat(Say("Time to call the **bank**."), Fail(400, "It is down."))
	runDue(r, clock, 7)
	p.see(".reminder", "Time to call the bank.")
	p.until("document.title", "(1) Reminder · assent")
	p.until(`box = document.querySelector(".reminder").getBoundingClientRect(), box.bottom < innerHeight / 2`, "true")
	other := open(p.Client, "chats")
	other.see(".reminder", "Time to call the bank.")
	other.see("main .unread", "bank", "Unread")
	other.see("aside [href='#/chats']", "1")
	other.look("reminder")

	p.press(".reminder a")
	p.see(".scheduled", "Sent by a schedule", "Remind me to call the bank.")
	p.lacks(".owner")
	for _, p := range []tab{p, other} {
		p.count(".reminder, .unread", 0)
		p.until("document.title", "assent")
	}
	p.look("reminder-open")

	p.setHidden(true)
	runDue(r, clock, 8)
	p.until("document.title", "(1) Reminder · assent")
	p.setHidden(false)
	p.see(".reminder", "Remind me to call the bank.", "Its run failed", "It is down")
	p.look("reminder-failed")
	p.press(".reminder [data-action=read]")
	other.count(".reminder", 0)

	// A repeating schedule may have nothing to report, but a one-off still reminds.
	r.Commit("schedules/bins.md", "---\nat: 2024-01-01 10:00\n---\nPut the bins out.\n")
	r.Model.Chat(Say("SILENT"), Say("SILENT"), Say("SILENT"))
	runDue(r, clock, 9)
	runDue(r, clock, 10)
	p.see(".reminder", "Put the bins out.")
	p.until("document.title", "(1) Reminder · assent")
}

func TestAReplyIsUnreadOnlyIfNobodyWatchedItArrive(t *testing.T) {
	t.Parallel()
	r, more := New(t), make(chan string)
	r.Model.Chat(Say("Attached."), Say("Detached."), Say("Seen."), slowly("Missed", more))
	p := browse(r, "")
	p.Chat("", "One").Finish()
	p.Start(map[string]any{"message": "Two", "detach": true}).Finish()
	p.say("Three")
	p.see(".markdown", "Seen.")
	const unread = `(await (await import("/web/api.js")).call("conversations?unread=true")).conversations.length`
	p.see("[data-action=send]")
	p.until(unread, "0")

	p.say("Four")
	p.see(".markdown", "Missed")
	p.goTo("inbox")
	close(more)
	p.until("document.title", "(1) assent")
	p.lacks(".reminder")
	p.press(".unread a")
	p.until(unread, "0")
	p.until("document.title", "assent")
}

func TestSchedulesAreListedWithTheirStateAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	r := New(t, "timezone: UTC")
	p := browse(r, "schedules")
	p.see("main", "No schedules")
	r.Commit("schedules/news.md", "---\ncron: 0 7 * * 1-5\n---\nSummarise the <b>news</b>.\n",
		"schedules/stuck.md", "---\ncron: 0 9 1 1 *\n---\nCheck the tide.\n",
		"schedules/torn.md", "No time.\n")
	p.see("[data-state=scheduled]", "Every weekday at 07:00", "Summarise the <b>news</b>.", "Next run")
	p.see("[data-state=broken]", "torn", "No next run")
	for range 3 {
		r.Model.Chat(Fail(400, "It is down."))
		_, _, err := r.Schedules.RunNow(t.Context(), "stuck")
		p.must(err)
	}
	p.see("[data-state=paused]", "paused", "Check the tide.", "No next run", "It is down")
	p.see(".reminder", "Mark all 3")
	p.press(".reminder [data-action=read-all]")
	p.count(".reminder", 0)
	p.look("schedules")

	p.press("[data-state=scheduled] [data-action=cancel]")
	p.see(".schedule .card", "Delete schedules/news.md")
	p.look("schedule-cancel")
	p.press("[data-action=approve]")
	p.see("main", "Removed: news.")
	r.Expect(1, ledger.Applied)
	p.press("[data-state=paused] a[href^='#/chat/']")
	p.see(".transcript", "Check the tide.", "It is down")
}
