// Package schedule starts turns at set times.
//
// A due time is recorded on disk before its run begins. So it runs at most once, even across restarts and
// when several processes share the home. In a fleet, only the leader runs schedules.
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
	// Messengers each send the result of a run to the owner. A messenger that is not configured does nothing.
	Messengers []func(ctx context.Context, conversation, text string) error
}

const (
	// maxSleep limits each wait, since a timer does not notice that the machine slept or that its clock was set.
	maxSleep = 30 * time.Second
	// maxCatchUp is how far back a missed time still runs, for a schedule that this machine has not seen before.
	maxCatchUp = 7 * 24 * time.Hour
	// maxClockError is how far in the future a recorded run can be before it is blamed on a wrong clock.
	maxClockError = 48 * time.Hour
)

// Run starts each schedule when it is due, until ctx ends. While there are no schedules, it waits for main to change.
func (r *Runner) Run(ctx context.Context) {
	var runs sync.WaitGroup
	defer runs.Wait()
	for ctx.Err() == nil {
		changed := r.Gate.Changed()
		next, err := r.StartDue(ctx, &runs)
		fault := ""
		if err != nil && ctx.Err() == nil {
			fault, next = "a schedule cannot be run: "+err.Error(), r.Now().Add(maxSleep)
		}
		r.Home.Warn("schedules", fault)
		var wake <-chan time.Time
		if !next.IsZero() {
			wake = time.After(min(max(next.Sub(r.Now()), time.Second), maxSleep))
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-wake:
		}
	}
}

// StartDue starts each run that is due as a goroutine of runs. It returns when to call it again, or the zero time.
func (r *Runner) StartDue(ctx context.Context, runs *sync.WaitGroup) (next time.Time, err error) {
	version, err := r.Home.Current(ctx)
	if err != nil {
		return next, err
	}
	settings := version.Config.Settings
	all, _ := version.Config.Schedules() // the home's notices report the files that do not load
	if settings.Role() == configs.Follower || len(all) == 0 && !r.file().Exists() {
		return next, nil
	}
	var claimed []*run
	var lockErr error // one schedule's error does not stop the others
	err = r.update(ctx, func(states map[string]*state) {
		forgetDeleted(states, version.Config)
		for _, s := range all {
			st := r.stateOf(ctx, states, s, version)
			job, err := r.claim(s, st, settings)
			lockErr = errors.Join(lockErr, err)
			if job != nil {
				claimed = append(claimed, job)
			}
			due := st.next(s, settings)
			if st.isPaused() { // another process may run it by hand
				due = r.Now().Add(maxSleep)
			}
			if !due.IsZero() && (next.IsZero() || due.Before(next)) {
				next = due
			}
		}
	})
	for _, job := range claimed {
		if err != nil { // the claim is not on disk
			job.release()
		} else {
			runs.Go(func() { job.execute(ctx) })
		}
	}
	return next, errors.Join(err, lockErr)
}

func (r *Runner) isDue(t time.Time) bool { return !t.IsZero() && !t.After(r.Now()) }

// claim returns one run for all of a schedule's times up to now, and marks those times as handled in st.
// It returns nil if no time is due, or if the previous run has not ended.
func (r *Runner) claim(s configs.Schedule, st *state, settings configs.Settings) (*run, error) {
	due := st.next(s, settings)
	if !r.isDue(due) {
		return nil, nil
	}
	job, err := r.newRun(s, st, settings)
	if job == nil {
		return nil, err
	}
	if recent := s.Next(r.Now().Add(-maxCatchUp), settings); r.isDue(recent) {
		due = later(due, recent) // to avoid stepping through every minute of a long downtime
	}
	for next := due; r.isDue(next); next = s.Next(next, settings) {
		due = next
	}
	st.After, st.IsDone = r.Now(), s.At != ""
	job.Due, job.IsLate = due, r.Now().Sub(due) > 2*time.Minute
	return job, nil
}

// RunNow runs a schedule at once, whatever its times, and returns the reply. Success resumes a paused schedule.
func (r *Runner) RunNow(ctx context.Context, name string) (Run, string, error) {
	version, err := r.Home.Current(ctx)
	if err != nil {
		return Run{}, "", err
	}
	s, err := find(version.Config, name)
	if err != nil {
		return Run{}, "", err
	}
	var job *run
	var lockErr error
	err = r.update(ctx, func(states map[string]*state) {
		st := r.stateOf(ctx, states, s, version)
		job, lockErr = r.newRun(s, st, version.Config.Settings)
	})
	if err := errors.Join(err, lockErr); err != nil {
		job.release()
		return Run{}, "", err
	} else if job == nil {
		return Run{}, "", proposals.Refuse(proposals.ErrConflict, "%s is running already", s.Name)
	}
	reply := job.execute(ctx)
	return *job.Run, reply, nil
}
