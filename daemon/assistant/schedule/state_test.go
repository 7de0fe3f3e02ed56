package schedule_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/configs"
	. "assent/daemon/daemontest"
)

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
