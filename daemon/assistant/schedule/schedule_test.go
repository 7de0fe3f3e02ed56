package schedule_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/daemon/assistant/schedule"
	. "assent/daemon/daemontest"
)

func TestAFollowerRunsNone(t *testing.T) {
	t.Parallel()
	c := newClocked(t, "remote.follow: true")
	c.add("news", "cron: 0 7 * * *", "Tell me the news.")
	c.at("2 07:00")
	c.expectRuns()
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

func TestANameMayEndAsItsFileDoes(t *testing.T) {
	t.Parallel()
	c := newClocked(t)
	c.Model.Chat(Say("Done."))
	c.add("notes.md", "at: 2024-01-01 06:00", "Go.")
	c.expectRuns("notes.md, Mon 1 Jan 06:00")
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
