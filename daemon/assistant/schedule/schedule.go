// Package schedule starts turns at set times, and puts their replies in the outbox.
//
// A run writes in this order, so that each due time is reported once, wherever the process is killed:
//
//  1. It records the time as claimed, with the conversation that will answer it.
//  2. It runs the turn, and stages the report in the outbox.
//  3. It records how it ended.
//  4. It releases the report.
//
// A run that is cut off before step 3 is resumed, and one that is cut off after it has only step 4 left.
// Any number of processes may share the home. In a fleet, only the leader runs schedules.
package schedule

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"assent/configs"
	"assent/daemon/assistant/turns"
	"assent/daemon/gate/outbox"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"

	"github.com/rs/zerolog"
)

// A Runner runs the schedules of one home. It is safe for concurrent use.
type Runner struct {
	home   *home.Home
	gate   *proposals.Service
	turns  *turns.Manager
	outbox *outbox.Box
	log    zerolog.Logger
	slots  chan struct{} // holds a value for each run of the queue that is going on
}

// New returns the runner of a home's schedules.
func New(h *home.Home, gate *proposals.Service, m *turns.Manager, box *outbox.Box, log zerolog.Logger) *Runner {
	return &Runner{home: h, gate: gate, turns: m, outbox: box, log: log, slots: make(chan struct{}, maxAtOnce)}
}

const (
	// maxSleep limits each wait, since a timer does not notice that the machine slept or that its clock was set.
	maxSleep = 30 * time.Second
	// Runs that are due together go one at a time. But after headStart the next begins beside a slow one, up to
	// maxAtOnce, so that a long task does not hold up a reminder.
	headStart = 30 * time.Second
	maxAtOnce = 4
)

func (r *Runner) now() time.Time { return r.home.Clock.Now() }

// Run starts each schedule when it is due, until ctx ends. While there are no schedules, it waits for main to change.
func (r *Runner) Run(ctx context.Context) {
	var runs sync.WaitGroup
	defer runs.Wait()
	for ctx.Err() == nil {
		changed := r.gate.Changed()
		next, err := r.StartDue(ctx, &runs)
		fault := ""
		if err != nil && ctx.Err() == nil {
			fault, next = "a schedule cannot be run: "+err.Error(), r.now().Add(maxSleep)
		}
		r.home.Warn("schedules", fault)
		var wake <-chan time.Time
		if !next.IsZero() {
			wake = r.home.Clock.After(min(next.Sub(r.now()), maxSleep))
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-wake:
		}
	}
}

// StartDue works through the runs that are due, the earliest first. Each is a goroutine of runs, and a slow one may
// outlast the call. It returns when to call it again, or the zero time.
func (r *Runner) StartDue(ctx context.Context, runs *sync.WaitGroup) (next time.Time, err error) {
	version, err := r.home.Current(ctx)
	if err != nil {
		return next, err
	}
	all, _ := version.Config.Schedules() // the home's notices report the files that do not load
	if version.Config.Settings.Role() == configs.Follower || len(all) == 0 && !r.file().Exists() {
		return next, nil
	}
	lock, err := gitops.TryLock(r.file().LockPath())
	if errors.Is(err, gitops.ErrLocked) { // another process is working through the queue
		return r.now().Add(maxSleep), nil
	} else if err != nil {
		return next, err
	}
	defer lock.Close()

	states, err := r.refresh(ctx, version)
	if err != nil {
		return next, err
	}
	queue, next := r.plan(all, states, version.Config.Settings)
	for _, due := range queue {
		job, claimErr := r.claimInTurn(ctx, due.name, *states[due.name])
		err = errors.Join(err, claimErr) // one schedule's error does not stop the others
		if job != nil {
			r.start(ctx, job, runs)
			next = r.now()
		}
	}
	return next, err
}

type dueRun struct {
	name string
	at   time.Time
}

// plan returns the runs that are due, the earliest first, and when to look again.
func (r *Runner) plan(
	all []configs.Schedule, states map[string]*state, settings configs.Settings,
) (queue []dueRun, next time.Time) {
	for _, s := range all {
		st := states[s.Name]
		at := st.next(s, settings)
		if r.isDue(at) && !r.isRunning(s.Name, st) {
			queue = append(queue, dueRun{s.Name, at})
		}
		if r.isDue(at) || st.isPaused() { // another process may run it
			at = r.now().Add(maxSleep)
		}
		if !at.IsZero() && (next.IsZero() || at.Before(next)) {
			next = at
		}
	}
	slices.SortStableFunc(queue, func(a, b dueRun) int { return a.at.Compare(b.at) })
	return queue, next
}

func (r *Runner) isDue(t time.Time) bool { return !t.IsZero() && !t.After(r.now()) }

// claimInTurn waits for a free slot, and claims a schedule's due times. The run keeps the slot. It is nil if the
// schedule has been cancelled, changed or run meanwhile.
func (r *Runner) claimInTurn(ctx context.Context, name string, planned state) (job *run, err error) {
	select {
	case r.slots <- struct{}{}:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return nil, nil
	}
	defer func() {
		if job == nil {
			<-r.slots
		}
	}()
	job, err = r.open(ctx, name, &planned)
	if errors.Is(err, proposals.ErrNotFound) || errors.Is(err, proposals.ErrConflict) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	isClaimed, err := job.claimDue()
	if !isClaimed {
		job.close()
		return nil, err
	}
	return job, nil
}

// start executes a run on a goroutine, and waits until it has ended or had its head start.
func (r *Runner) start(ctx context.Context, job *run, runs *sync.WaitGroup) {
	ended := make(chan struct{})
	runs.Go(func() {
		defer close(ended)
		defer func() { <-r.slots }()
		defer job.close()
		if _, err := job.execute(ctx); err != nil {
			r.log.Error().Err(err).Str("schedule", job.schedule.Name).Msg("a run could not be recorded yet")
			home.Sleep(ctx, r.home.Clock, maxSleep)
		}
	})
	select {
	case <-ended:
	case <-r.home.Clock.After(headStart):
	}
}

// RunNow runs a schedule at once, whatever its times, and returns the reply. Success resumes a paused schedule.
func (r *Runner) RunNow(ctx context.Context, name string) (Run, string, error) {
	job, err := r.open(ctx, strings.TrimSuffix(strings.TrimPrefix(name, "schedules/"), ".md"), nil)
	if err != nil {
		return Run{}, "", err
	}
	defer job.close()
	if err := job.claim(Run{}); err != nil {
		return Run{}, "", err
	}
	reply, err := job.execute(ctx)
	return *job.Last, reply, err
}
