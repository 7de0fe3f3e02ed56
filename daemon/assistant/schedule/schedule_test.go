package schedule_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/configs"
	"assent/daemon/assistant/schedule"
	"assent/daemon/assistant/turns"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/outbox"
	"assent/gitops/gittest"
	"assent/gitops/ledger"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

// A clocked is a home whose schedules go by a clock that the test sets. That starts on a Monday in
// the past, so that every commit has only just landed.
type clocked struct {
	*Rig
	clock *Clock
	told  *messenger
}

// A messenger is a service of the outbox that writes down what it is sent, unless it has an error to return.
type messenger struct {
	Buffer
	err error
}

func (*messenger) IsReady(context.Context) bool { return true }

func (*messenger) Compose(_ context.Context, r outbox.Report) ([]string, error) {
	return []string{r.Title + "\n\n" + r.Text + "\n"}, nil
}

func (m *messenger) Send(_ context.Context, text string) error {
	if m.err == nil {
		fmt.Fprint(m, text)
	}
	return m.err
}

func newClocked(t testing.TB, settings ...string) clocked {
	c := clocked{clock: NewClock(time.Date(2024, 1, 1, 6, 0, 0, 0, time.UTC), 0), told: &messenger{}}
	return c.in(New(t, append(settings, "timezone: UTC")...))
}

func (c clocked) in(r *Rig) clocked {
	c.Rig, r.Home.Clock = r, c.clock
	outbox.Open(r.Outbox, "the phone", c.told)
	return c
}

func (c clocked) add(name, front, message string) {
	c.Commit("schedules/"+name+".md", "---\n"+front+"\n---\n"+message+"\n")
	c.tick()
}

// tick does what a daemon would at the clock's time.
func (c clocked) tick() {
	var runs sync.WaitGroup
	if _, err := c.Schedules.StartDue(c.T.Context(), &runs); err != nil {
		c.T.Error(err)
	}
	runs.Wait()
	c.Outbox.Flush(c.T.Context())
}

func (c clocked) set(layout, text string) {
	now, _ := time.Parse(layout, text)
	c.clock.Set(now)
}

func (c clocked) pass(d time.Duration) { c.clock.Set(c.clock.Now().Add(d)) }

func (c clocked) list() []schedule.Entry {
	c.T.Helper()
	list, err := c.Schedules.List(c.T.Context())
	if err != nil {
		c.T.Fatal(err)
	}
	return list
}

// at sets the clock to a day of January and a time, and lets what is due run.
func (c clocked) at(dayAndTime string) {
	c.set("2006-01-2 15:04", "2024-01-"+dayAndTime)
	c.tick()
}

// expectRuns checks the titles of the conversations, oldest first.
func (c clocked) expectRuns(want ...string) {
	c.T.Helper()
	list, err := c.Turns.List(turns.Query{Limit: 100})
	var got []string
	for _, heading := range list {
		got = append([]string{heading.Title}, got...)
	}
	if err != nil || strings.Join(got, "; ") != strings.Join(want, "; ") {
		c.T.Fatalf("the runs are %q, %v", got, err)
	}
}

func TestEachDueTimeRunsOnceAndMissedOnesOnceLate(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Chat(Say("Good morning."), Say("Good afternoon."))
	c.add("news", "cron: 0 7 * * 1-5", "Tell me the news.")
	c.at("1 06:59")
	c.expectRuns()

	c.pass(time.Minute)
	var processes sync.WaitGroup
	for range 3 {
		processes.Go(c.in(c.Reopen()).tick)
	}
	processes.Wait()
	c.at("1 06:30") // the clock is set back
	c.at("1 07:00")
	c.expectRuns("news, Mon 1 Jan 07:00")

	c = c.in(c.Reopen())
	c.at("4 15:00")
	c.at("4 15:01")
	c.expectRuns("news, Mon 1 Jan 07:00", "news (late, due Thu 4 Jan 07:00)")
	Mentions(t, c.told, "news, Mon 1 Jan 07:00\n\nGood morning.", "(late, due Thu")
	Mentions(t, c.Model.ChatRequests()[1].Last(), "It comes late", "Tell me the news.")
	list, _ := c.Schedules.List(t.Context())
	Mentions(t, JSON(list), `"next":"2024-01-05T07:00:00Z"`, `"late":true`, `"status":"done"`)
}

// The expected times were worked out with Python's zoneinfo. The clock starts on 1 January 2024 at 06:00 UTC.
func TestAfterDowntimeOneRunStandsForTheLatestMissedTime(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ name, front, now, due, next string }{
		{"a short month", "cron: 0 9 31 * *", "2024-05-01 00:00", "2024-03-31 09:00", "2024-05-31 09:00"},
		{"leap days", "cron: 0 9 29 2 *", "2029-01-01 00:00", "2028-02-29 09:00", "2032-02-29 09:00"},
		{"every minute for years", "cron: * * * * *", "2034-01-01 12:34", "2034-01-01 12:34", "2034-01-01 12:35"},
		{"a skipped time", "cron: 30 2 * * *\ntimezone: America/New_York",
			"2024-03-10 12:00", "2024-03-10 07:30", "2024-03-11 06:30"},
		{"a repeated time", "cron: 30 1 * * *\ntimezone: Europe/Lisbon",
			"2024-10-27 01:00", "2024-10-27 00:30", "2024-10-28 01:30"},
		{"half an hour from UTC", "cron: 0 0 * * 1\ntimezone: Asia/Kolkata",
			"2024-01-21 18:29", "2024-01-14 18:30", "2024-01-21 18:30"},
		{"one time", "at: 2024-02-29 09:00", "2025-01-01 00:00", "2024-02-29 09:00", "0001-01-01 00:00"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			c := newClocked(t)
			c.Model.Chat(Say("Hello."))
			c.add("a", tt.front, "Greet me.")
			c.set(configs.AtLayout, tt.now)
			c.tick()
			c.tick()
			list, err := c.Schedules.List(t.Context())
			if err != nil || list[0].Last == nil || len(c.Model.ChatRequests()) != 1 {
				t.Fatal(JSON(list), err)
			}
			due, next := list[0].Last.Due.UTC().Format(configs.AtLayout), list[0].Next.UTC().Format(configs.AtLayout)
			if due != tt.due || next != tt.next {
				t.Errorf("it ran for %s, and runs next at %s", due, next)
			}
		})
	}
}

func TestAChangedZoneMovesTheComingTimesAndMakesUpForNone(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Chat(Say("Good morning."))
	c.add("news", "cron: 0 7 * * *", "Tell me the news.")
	c.at("1 07:00")
	c.pass(20 * time.Hour) // 2 January, 03:00 UTC
	for _, tt := range []struct{ zone, next string }{
		{"Asia/Kolkata", "2024-01-03T07:00:00+05:30"}, // where today's 07:00 is past
		{"America/St_Johns", "2024-01-02T07:00:00-03:30"},
	} {
		old := c.Read("assent.yaml")
		c.Commit("assent.yaml", regexp.MustCompile(`timezone: \S+`).ReplaceAllString(old, "timezone: "+tt.zone))
		c.tick()
		list, _ := c.Schedules.List(t.Context())
		Mentions(t, JSON(list), `"next":"`+tt.next)
	}
	c.expectRuns("news, Mon 1 Jan 07:00")
}

func TestAReminderRunsOnceWhateverChangesAroundIt(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Chat(Say("Call the bank."), Say("Call it again."))
	c.add("bank", "at: 2024-01-01 05:00", "Remind me.") // it was approved after its time
	c.add("old", "at: 2023-01-01 05:00", "Remind me.")
	c.add("bank", "at: 2024-01-01 05:00", "Remind me again.")
	c.Commit("assent.yaml", strings.Replace(c.Read("assent.yaml"), "UTC", "America/Lima", 1))
	c.at("2 06:00")
	c.expectRuns("bank (late, due Mon 1 Jan 05:00)")
	c.add("bank", "at: 2024-01-02 09:00", "Remind me.")
	c.at("2 14:00")
	c.expectRuns("bank (late, due Mon 1 Jan 05:00)", "bank, Tue 2 Jan 09:00")
}

func TestAScheduleThatIsNewToTheDaemonCatchesUpOnlyFromWhenItLanded(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Always("", Say("Hello."))
	for _, landed := range [][2]string{{"before é", "2024-01-01T04:00:00Z"}, {"after", "2024-01-01T05:30:00Z"}} {
		c.Write("schedules/"+landed[0]+".md", "---\ncron: 0 5 * * *\n---\nGreet me.\n")
		c.Git("add", "-A")
		commit := exec.Command("git", "-C", c.Dir, "commit", "-qm", "Add a schedule")
		commit.Env = append(os.Environ(), "GIT_COMMITTER_DATE="+landed[1], "GIT_AUTHOR_DATE="+landed[1])
		if out, err := commit.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	c.tick()
	c.expectRuns("before é (late, due Mon 1 Jan 05:00)")
}

func TestAFollowerRunsNone(t *testing.T) {
	t.Parallel()
	c := newClocked(t, "remote.follow: true")
	c.add("news", "cron: 0 7 * * *", "Tell me the news.")
	c.at("2 07:00")
	c.expectRuns()
}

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

func TestSchedulesGoOnAfterTheClockWasAhead(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Always("", Say("Hello."))
	c.add("daily", "cron: 0 7 * * *", "Greet me.")
	c.add("once", "at: 2024-01-02 09:00", "Greet me.")
	c.at("2 12:00") // 30 hours ahead
	c.at("1 06:01")
	c.at("1 07:00")
	c.at("2 09:00")
	c.expectRuns("daily (late, due Tue 2 Jan 07:00)", "once (late, due Tue 2 Jan 09:00)",
		"daily, Mon 1 Jan 07:00", "daily (late, due Tue 2 Jan 07:00)", "once, Tue 2 Jan 09:00")
}

func TestRunsThatAreDueTogetherGoOneAtATimeTheEarliestFirst(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	slow, asked, release := Stall(Say("First."))
	c.Model.Chat(slow, Say("Second."))
	c.add("b", "at: 2024-01-01 06:30", "One.")
	c.add("a", "at: 2024-01-01 06:40", "Two.")
	c.add("cancelled", "at: 2024-01-01 06:50", "Three.")
	var daemon sync.WaitGroup
	daemon.Go(func() { c.at("1 07:00") })
	<-asked
	if list := c.list(); list[0].State != schedule.StateDue || list[1].State != schedule.StateRunning {
		t.Errorf("while the first runs: %s", JSON(list))
	}
	c.Git("rm", "-q", "schedules/cancelled.md")
	c.Git("commit", "-qm", "Cancel it")
	release()
	daemon.Wait()
	c.expectRuns("b (late, due Mon 1 Jan 06:30)", "a (late, due Mon 1 Jan 06:40)")
}

func TestASlowRunHoldsUpTheNextOnlyForAWhile(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	slow, _, release := Stall(Say("A long report."))
	c.Model.Always("", func(w http.ResponseWriter, r Request) {
		if strings.Contains(r.Last(), "Research") {
			slow(w, r)
		} else {
			Say("Pills.")(w, r)
		}
	})
	c.add("a", "at: 2024-01-01 07:00", "Research it.")
	c.add("b", "at: 2024-01-01 07:00", "Remind me of the pills.")
	fast := NewClock(time.Now(), 1000)
	fast.Set(c.clock.Now().Add(time.Hour))
	c.Home.Clock = fast
	var daemon sync.WaitGroup
	daemon.Go(c.tick)
	Eventually(t, "the reminder has run", func() bool { return c.list()[1].State == schedule.StateDone })
	release()
	daemon.Wait()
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

func TestANameMayEndAsItsFileDoes(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Chat(Say("Done."))
	c.add("notes.md", "at: 2024-01-01 06:00", "Go.")
	c.expectRuns("notes.md, Mon 1 Jan 06:00")
}

func TestAStateFileWithNothingInItIsAnEmptyOne(t *testing.T) {
	t.Parallel()
	for _, stored := range []string{`null`, `{"pills":null,"gone":null}`} {
		c := newClocked(t)
		c.Model.Chat(Say("Pills."))
		content := []byte(`{"format":1,"schedules":` + stored + `}`)
		if err := os.WriteFile(c.Home.Repo.Private("schedules.json"), content, 0o600); err != nil {
			t.Fatal(err)
		}
		c.add("pills", "cron: 0 7 * * *", "Remind me of the pills.")
		c.at("1 07:00")
		c.expectRuns("pills, Mon 1 Jan 07:00")
	}
}

func TestALockThatCannotBeOpenedIsReportedAndStopsNoOther(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Chat(Say("Tea."))
	c.add("pills", "cron: 0 7 * * *", "Pills.")
	c.add("tea", "cron: 0 7 * * *", "Tea.")
	locks := c.Home.Repo.Private("schedules")
	if err := errors.Join(os.MkdirAll(locks, 0o700), os.Symlink("gone/lock", locks+"/pills.lock")); err != nil {
		t.Fatal(err)
	}
	c.pass(time.Hour)
	var runs sync.WaitGroup
	_, err := c.Schedules.StartDue(t.Context(), &runs)
	runs.Wait()
	_, _, byHand := c.Schedules.RunNow(t.Context(), "pills")
	Mentions(t, fmt.Sprint(err), "pills.lock")
	Mentions(t, fmt.Sprint(byHand), "pills.lock")
	c.expectRuns("tea, Mon 1 Jan 07:00")
}
