package schedule

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"
)

// An Entry is a schedule as a list shows it.
type Entry struct {
	Name    string    `json:"name"`
	When    string    `json:"when"`
	Message string    `json:"message"`
	State   State     `json:"state"`
	Next    time.Time `json:"next,omitzero"` // it is past while the schedule is due
	Paused  bool      `json:"paused"`
	Problem string    `json:"problem,omitempty"` // why it is broken or paused, or never ran
	Last    *Run      `json:"last,omitempty"`
	// Undelivered says why the last run's reply has not reached Telegram or the notification address.
	Undelivered string `json:"undelivered,omitempty"`
}

// A State says what a schedule is waiting for, if anything.
type State string

// The states.
const (
	StateScheduled State = "scheduled" // its next time is to come
	StateDue       State = "due"       // it waits for its turn, or for a daemon
	StateRunning   State = "running"
	StatePaused    State = "paused"
	StateDone      State = "done"   // it has no time left
	StateBroken    State = "broken" // its file does not load
)

// List returns the schedules with their next and last runs, and then those that are broken. The times are in each
// schedule's own zone.
func (r *Runner) List(ctx context.Context) ([]Entry, error) {
	version, err := r.home.Current(ctx)
	if err != nil {
		return nil, err
	}
	states, err := r.readAll(ctx, version)
	if err != nil {
		return nil, err
	}
	all, skipped := version.Config.Schedules()
	list, undelivered := []Entry{}, r.outbox.Undelivered()
	for _, s := range all {
		e := r.entry(s, states[s.Name], version.Config.Settings)
		if e.Last != nil {
			e.Undelivered = undelivered[e.Last.Conversation]
		}
		list = append(list, e)
	}
	for _, problem := range skipped {
		name, _ := configs.ScheduleName(problem.Path)
		list = append(list, Entry{Name: name, State: StateBroken, Problem: r.home.Mask(problem.Error())})
	}
	return list, nil
}

func (r *Runner) entry(s configs.Schedule, st *state, settings configs.Settings) Entry {
	e := Entry{Name: s.Name, When: s.When(settings), Message: r.home.Mask(s.Message), Paused: st.isPaused()}
	e.Next = st.next(s, settings)
	if st.Last != nil {
		e.Last = st.Last
		e.Last.Started = e.Last.Started.In(s.Zone(settings))
	}
	switch {
	case r.isRunning(s.Name, st):
		e.State, e.Next = StateRunning, s.Next(later(st.After, r.now()), settings)
		return e
	case e.Paused:
		e.State, e.Problem = StatePaused, PausedNotice(s.Name)
	case e.Next.IsZero() && s.At != "" && !st.IsDone:
		e.State = StateDone
		e.Problem = "It did not run, since its time was more than a week past when assent first saw it."
	case e.Next.IsZero():
		e.State = StateDone
	case r.isDue(e.Next):
		e.State = StateDue
	default:
		e.State = StateScheduled
	}
	if st.hasOpenRun() {
		e.Last.Status, e.Last.Error = Failed, errCutOff.Error()
	}
	return e
}

func find(c *configs.Config, name string) (configs.Schedule, error) {
	s, err := c.Schedule(name)
	if errors.Is(err, fs.ErrNotExist) {
		return s, proposals.Refuse(proposals.ErrNotFound,
			"main has no schedule %.80q; `assent schedule list` shows those that it has", name)
	}
	return s, err
}
