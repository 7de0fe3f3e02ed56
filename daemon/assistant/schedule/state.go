package schedule

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
)

// A state is what this machine knows of one schedule.
type state struct {
	Timing   string    `json:"timing"`  // the cron or at, and the zone, when After was set
	Content  string    `json:"content"` // a hash of its file
	After    time.Time `json:"after"`   // every time up to this one has been claimed, or was skipped
	IsDone   bool      `json:"done,omitempty"`
	Failures int       `json:"failures,omitempty"` // in a row
	Last     *Run      `json:"last,omitempty"`
	Resumes  int       `json:"resumes,omitempty"` // how often Last was cut off and taken up again
}

const (
	// maxFailures is how many failed runs in a row pause a schedule.
	maxFailures = 3
	// maxSetBack is how far the clock can be set back without a time running again. Beyond that, the clock was wrong
	// when it ran, and waiting for it to catch up would skip real times.
	maxSetBack = 2 * time.Hour
)

func (st *state) isPaused() bool { return st.Failures >= maxFailures }

func (st *state) hasOpenRun() bool { return st.Last != nil && st.Last.Status == Running }

// isUnfinished reports whether a due time is claimed, and its run has not ended. It is going on, or was cut off.
func (st *state) isUnfinished() bool { return st.hasOpenRun() && !st.Last.Due.IsZero() }

// isRunning reports whether a process is running the schedule now.
func (r *Runner) isRunning(name string, st *state) bool {
	return st.hasOpenRun() && gitops.IsLocked(r.lockFile(name))
}

// next returns the earliest time that has not been reported, which may be past. It is zero if the schedule is done or
// paused.
func (st *state) next(s configs.Schedule, settings configs.Settings) time.Time {
	switch {
	case st.isUnfinished():
		return st.Last.Due.In(s.Zone(settings))
	case st.IsDone || st.isPaused():
		return time.Time{}
	}
	return s.Next(st.After, settings)
}

// adjust brings a state, which may be new, in line with the schedule's file, the owner's zone and the clock.
func (r *Runner) adjust(st *state, s configs.Schedule, settings configs.Settings, landedAt landings) {
	now := r.now()
	timing, content := s.At+" "+s.Timezone, fmt.Sprintf("%.8x", sha256.Sum256([]byte(s.Text())))
	if s.At == "" {
		timing = s.Cron + " " + s.Zone(settings).String()
	}
	switch {
	case st.Timing == timing && st.After.Sub(now) < maxSetBack:
	case st.Timing == timing: // the clock was ahead, so a one-time run may have come early
		st.After, st.IsDone = now, st.IsDone && s.Next(now, settings).IsZero()
	case s.At != "": // a time that passed while its proposal waited is still wanted
		st.After, st.IsDone = now.Add(-configs.MaxCatchUp), false
	case st.Content == content: // the zone has changed
		st.After = now
	default:
		st.After = later(st.After, landedAt(s.Name))
	}
	if st.Content != content {
		st.Failures = 0
	}
	if st.isUnfinished() && st.Last.Due.After(now) {
		st.Last.Due = now // so that it is resumed at once, though the clock was set back
	}
	st.Timing, st.Content = timing, content
}

// A landings tells when a schedule's file last changed on main, but no earlier than [configs.MaxCatchUp] ago.
type landings func(name string) time.Time

// landingsOf returns the landings of a version. It asks git once for all the schedules, and only when it must.
func (r *Runner) landingsOf(ctx context.Context, version *home.Version) landings {
	lastChanges := sync.OnceValues(func() (map[string]gitops.Hash, error) {
		return r.home.Repo.LastChanges(ctx, version.Commit, "schedules")
	})
	view := sync.OnceValues(func() (*proposals.View, error) { return r.gate.View(ctx) })
	return func(name string) time.Time {
		now := r.now()
		commits, err := lastChanges()
		hash := commits[configs.SchedulePath(name)]
		if err != nil || hash == "" {
			return now
		}
		c, err := r.home.Repo.Commit(hash)
		if err != nil {
			return now
		}
		if v, err := view(); err == nil {
			if p, _ := v.Ledger.AppliedBy(c.Hash); p != nil { // the commit is dated before its approval
				c.Time = p.Events[len(p.Events)-1].Time
			}
		}
		if c.Time.After(now) {
			return now
		}
		return later(c.Time, now.Add(-configs.MaxCatchUp))
	}
}

func later(a, b time.Time) time.Time { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }
