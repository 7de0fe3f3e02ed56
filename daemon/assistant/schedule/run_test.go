package schedule_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/daemon/assistant/schedule"
	. "assent/daemon/daemontest"
	"assent/gitops/ledger"
)

func TestARunWithNothingToSayIsSilentAndOnlyTheLatestIsKept(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Chat(Say("**SILENT**."), Say("Silent"))
	c.add("watch", "cron: 0 7 * * *", "Check the weather.")
	c.at("1 07:00")
	c.at("2 07:00")
	if c.expectRuns("watch, Tue 2 Jan 07:00"); c.told.String() != "" {
		t.Error(c.told)
	}
}

func TestOneThatKeepsFailingPausesAndSaysSo(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Chat(slices.Repeat([]Reply{Fail(400, "It is down.")}, 3)...)
	c.add("pills", "cron: 0 7 * * *", "Remind me of the pills.")
	for day := range 5 {
		c.at(fmt.Sprint(day+1, " 07:00"))
	}
	version, _ := c.Home.Current(t.Context())
	Mentions(t, c.Home.Notices(t.Context(), version), "pills is paused")
	Mentions(t, c.told, "It is down", "It says: Remind me of the pills.", "pills is paused, after 3 failures")
	c.Model.Chat(Say("Pills."), Say("Pills."))
	if run, reply, err := c.Schedules.RunNow(t.Context(), "pills"); run.Status != schedule.Done || reply != "Pills." {
		t.Fatal(run, reply, err)
	}
	c.at("5 08:00")
	c.at("6 07:00")
	if n := len(c.Model.ChatRequests()); n != 5 || len(c.Home.Notices(t.Context(), version)) > 0 {
		t.Errorf("the model was asked %d times", n)
	}
}

func TestARunGetsOnlyWhatIsAllowedAndItsEditsWait(t *testing.T) {
	t.Parallel()
	c := newClocked(t, "tools: {fetch_url: allow, remember: allow}")
	c.add("free", "cron: 0 7 * * *", "Work.")
	c.add("bound", "cron: 0 7 * * *\ntools: [run_snippet]", "Work.")
	for name, want := range map[string]string{
		"free":  "edit_playbook edit_settings edit_schedule remember render_preview fetch_url read_file",
		"bound": "render_preview read_file",
	} {
		c.Model.Chat(Call("remember", `{"text": "Likes `+name+`."}`), Say("Done."))
		if _, _, err := c.Schedules.RunNow(t.Context(), name); err != nil {
			t.Fatal(err)
		}
		requests, got := c.Model.ChatRequests(), ""
		for _, tool := range requests[len(requests)-1].Tools {
			got += tool.Function.Name + " "
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s got %s", name, got)
		}
	}
	Mentions(t, c.Expect(1, ledger.Pending).Diff, "Likes free.")
	if _, err := c.Audit.Get(t.Context(), 2); err == nil {
		t.Error("the run that may not remember has made a proposal")
	}
}

func TestARunThatCouldNotDoItsWorkSaysWhy(t *testing.T) {
	t.Parallel()
	c := newClocked(t, `mcp: {mail: {command: [no-such-program], tools: {"*": allow}}}`)
	c.add("mail", "cron: 0 7 * * *", "Check my mail.")
	c.add("other", "cron: 0 7 * * *\ntools: []", "Check the playbook.")
	c.add("command", "cron: 0 7 * * *\ntools: []", `/read_file {"path": "gone.md"}`)
	for _, step := range []struct {
		name, reply string
		status      schedule.Status
		mentions    string
	}{
		{"mail", "SILENT", schedule.Failed, "no-such-program"},
		{"mail", "No mail.", schedule.Done, "no-such-program"},
		{"other", "SILENT", schedule.Silent, "SILENT"},
		{"command", "", schedule.Failed, "gone.md"},
	} {
		c.Model.Chat(Say(step.reply))
		run, reply, err := c.Schedules.RunNow(t.Context(), step.name)
		if err != nil || run.Status != step.status || !strings.Contains(run.Error+reply, step.mentions) {
			t.Errorf("%s: %+v, %q, %v", step.name, run, reply, err)
		}
	}
}

func TestAReplyThatCannotBeSentIsListedAsSuchAndComesLater(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.told.err = errors.New("no network")
	c.Model.Chat(Say("Pills."))
	c.add("pills", "cron: 0 7 * * *", "Remind me of the pills.")
	c.at("1 07:00")
	Mentions(t, JSON(c.list()), `"status":"done"`, `"undelivered":"not yet sent to the phone`, "no network")

	c = c.in(c.Reopen())
	c.told.err = nil
	c.at("1 07:01")
	if got := c.told.String(); got != "pills, Mon 1 Jan 07:00\n\nPills.\n" || c.list()[0].Undelivered != "" {
		t.Errorf("it was told %q, and the list is %s", got, JSON(c.list()))
	}
}

// stopDuring runs what is due until the model has been asked, and then stops as a daemon would.
func (c clocked) stopDuring(asked <-chan struct{}) {
	ctx, stop := context.WithCancel(c.T.Context())
	var daemon sync.WaitGroup
	daemon.Go(func() { c.Schedules.Run(ctx) })
	<-asked
	stop()
	daemon.Wait()
}

func TestARunThatARestartCutsOffIsResumedUnlessItHasCalledATool(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.add("pills", "cron: 0 7 * * *", "Remind me of the pills.")
	stalled, asked, _ := Stall(Say("Never."))
	c.Model.Chat(stalled, Say("Pills."))
	c.pass(time.Hour)
	c.stopDuring(asked)
	c = c.in(c.Reopen())
	c.at("1 07:01")
	c.expectRuns("pills, Mon 1 Jan 07:00")
	if got := c.told.String(); got != "pills, Mon 1 Jan 07:00\n\nPills.\n" || c.Model.LastRoles() != "user:(The  " {
		t.Errorf("it was told %q, and the model %q", got, c.Model.LastRoles())
	}

	stalled, asked, _ = Stall(Say("Never."))
	c.Model.Chat(Call("list_files", "{}"), stalled)
	c.pass(24 * time.Hour)
	c.stopDuring(asked)
	c.add("pills", "cron: 0 7 * * *", "Remind me of the pills.\nAll of them.")
	Mentions(t, c.told, "pills, Tue 2 Jan 07:01\n\nIt says: Remind me of the pills.\nAll of them.\n\nThe run failed: ")
	if n := len(c.Model.ChatRequests()); n != 4 {
		t.Errorf("the model was asked %d times", n)
	}
}

func TestAPlainReminderIsNeverPausedAndRemindsWithoutAModel(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Always("", Fail(400, "It is down."))
	c.add("pills", "cron: 0 7 * * *\ntools: []", "Remind me of the pills.")
	for day := range 5 {
		c.at(fmt.Sprint(day+1, " 07:00"))
	}
	if n := strings.Count(c.told.String(), "It says: Remind me of the pills."); n != 5 {
		t.Errorf("it was told: %s", c.told)
	}
}

func TestAPlainReminderHasItsOwnWordsWhateverTheModelSays(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Chat(Say("Sure, I will remind you!"))
	c.add("ring", "at: 2024-01-01 06:00\ntools: []", "Ring 555-0100.")
	Mentions(t, c.told, "Sure, I will remind you!\n\nIt says: Ring 555-0100.")
}
