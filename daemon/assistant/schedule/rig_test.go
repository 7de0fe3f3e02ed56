package schedule_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/daemon/assistant/schedule"
	"assent/daemon/assistant/turns"
	. "assent/daemon/daemontest"
	"assent/daemon/gate/outbox"
	"assent/gitops/gittest"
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
