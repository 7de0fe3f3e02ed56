// Package schedule starts turns at set times.
//
// A due time is claimed on disk before its run begins. So it runs at most once, whatever
// is restarted and however many processes share the home. In a fleet only the leader runs any.
package schedule

import (
	"context"
	"errors"
	"sync"
	"time"

	"assent/configs"
	"assent/daemon/assistant/turns"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"

	"github.com/rs/zerolog"
)

// A Runner runs the schedules of one home. It is safe for concurrent use.
type Runner struct {
	Home  *home.Home
	Gate  *proposals.Service
	Turns *turns.Manager
	Log   zerolog.Logger
	Now   func() time.Time
	// Messengers each take what a run has for the owner. One that is not set up does nothing.
	Messengers []func(ctx context.Context, conversation, text string) error
}

const (
	// glance bounds a wait, since a timer knows nothing of sleep, or of a clock that is set.
	glance = 30 * time.Second
	// lookBack bounds how long ago a schedule that is new to this machine can have been due.
	lookBack = 7 * 24 * time.Hour
	// wrongClock is how far ahead a claim must be, to be taken for the work of a clock that was wrong.
	wrongClock = 48 * time.Hour
)

// Run runs each schedule when it is due, until ctx ends. With none, it only waits for main to change.
func (r *Runner) Run(ctx context.Context) {
	var runs sync.WaitGroup
	defer runs.Wait()
	for ctx.Err() == nil {
		changed := r.Gate.Changed()
		next, err := r.StartDue(ctx, &runs)
		fault := ""
		if err != nil && ctx.Err() == nil {
			fault, next = "a schedule cannot be run: "+err.Error(), r.Now().Add(glance)
		}
		r.Home.Warn("schedules", fault)
		var wake <-chan time.Time
		if !next.IsZero() {
			wake = time.After(min(max(next.Sub(r.Now()), time.Second), glance))
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-wake:
		}
	}
}

// StartDue starts the runs that are due, in runs. It returns when to look again, or the zero time.
func (r *Runner) StartDue(ctx context.Context, runs *sync.WaitGroup) (next time.Time, err error) {
	version, err := r.Home.Current(ctx)
	if err != nil {
		return next, err
	}
	settings := version.Config.Settings
	all, _ := version.Config.Schedules() // the home's notices name those that do not load
	if settings.Role() == configs.Follower || len(all) == 0 && !r.file().Exists() {
		return next, nil
	}
	var claimed []*run
	var unclaimed error // which does not keep the others from running
	err = r.update(ctx, func(states map[string]*state) {
		forgetOthers(states, version.Config)
		for _, s := range all {
			st := r.stateOf(ctx, states, s, version)
			if due := st.next(s, settings); r.isDue(due) {
				if one, err := r.claim(s, st, settings, due); err != nil {
					unclaimed = errors.Join(unclaimed, err)
				} else if one != nil {
					claimed = append(claimed, one)
				}
			}
			due := st.next(s, settings)
			if st.isPaused() { // another process may run it by hand
				due = r.Now().Add(glance)
			}
			if !due.IsZero() && (next.IsZero() || due.Before(next)) {
				next = due
			}
		}
	})
	for _, one := range claimed {
		if err != nil { // the claim is not on disk
			one.release()
		} else {
			runs.Go(func() { one.perform(ctx) })
		}
	}
	return next, errors.Join(err, unclaimed)
}

func (r *Runner) isDue(t time.Time) bool { return !t.IsZero() && !t.After(r.Now()) }

// claim takes every time up to now for one run. It returns nil while the last run goes on.
func (r *Runner) claim(s configs.Schedule, st *state, settings configs.Settings, due time.Time) (*run, error) {
	one, err := r.newRun(s, st, settings)
	if one == nil {
		return nil, err
	}
	if recent := s.Next(r.Now().Add(-lookBack), settings); r.isDue(recent) {
		due = later(due, recent) // to avoid stepping through every minute of a long downtime
	}
	for next := due; r.isDue(next); next = s.Next(next, settings) {
		due = next
	}
	st.After, st.IsDone = r.Now(), s.At != ""
	one.Due, one.IsLate = due, r.Now().Sub(due) > 2*time.Minute
	st.Last = new(one.Run)
	return one, nil
}

// RunNow runs a schedule once, apart from its times. If that works, a paused one goes on.
func (r *Runner) RunNow(ctx context.Context, name string) (Run, string, error) {
	version, err := r.Home.Current(ctx)
	if err != nil {
		return Run{}, "", err
	}
	s, err := find(version.Config, name)
	if err != nil {
		return Run{}, "", err
	}
	var one *run
	var unclaimed error
	err = r.update(ctx, func(states map[string]*state) {
		st := r.stateOf(ctx, states, s, version)
		if one, unclaimed = r.newRun(s, st, version.Config.Settings); one != nil {
			st.Last = new(one.Run)
		}
	})
	if err = errors.Join(err, unclaimed); one == nil && err == nil {
		return Run{}, "", proposals.Refuse(proposals.ErrConflict, "%s is running already", s.Name)
	} else if err != nil {
		one.release()
		return Run{}, "", err
	}
	reply := one.perform(ctx)
	return one.Run, reply, nil
}
