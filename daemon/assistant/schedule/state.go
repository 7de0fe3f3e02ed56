package schedule

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/private"
)

// A state is what this machine knows of one schedule.
type state struct {
	Timing   string    `json:"timing"`  // the cron or at, and the zone, when After was set
	Content  string    `json:"content"` // a hash of its file
	After    time.Time `json:"after"`   // every time up to this one has run, or was skipped
	IsDone   bool      `json:"done,omitempty"`
	Failures int       `json:"failures,omitempty"` // in a row
	Last     *Run      `json:"last,omitempty"`
}

// maxFailures is how many failed runs in a row pause a schedule.
const maxFailures = 3

func (st *state) isPaused() bool { return st.Failures >= maxFailures }

// next returns the earliest time that has not run, which may be past. It is zero if the schedule is done or paused.
func (st *state) next(s configs.Schedule, settings configs.Settings) time.Time {
	if st.IsDone || st.isPaused() {
		return time.Time{}
	}
	return s.Next(st.After, settings)
}

// stateOf returns a schedule's entry in states. It first adds the entry, or adjusts it to changes of the file or zone.
func (r *Runner) stateOf(ctx context.Context, states map[string]*state, s configs.Schedule, v *home.Version) *state {
	st, now := states[s.Name], r.Now()
	if st == nil {
		st = &state{}
		states[s.Name] = st
	}
	timing, content := s.At+" "+s.Timezone, fmt.Sprintf("%.8x", sha256.Sum256([]byte(s.Text())))
	if s.At == "" {
		timing = s.Cron + " " + s.Zone(v.Config.Settings).String()
	}
	switch {
	case st.Timing == timing && st.After.Sub(now) < maxClockError:
	case s.At != "": // a time that passed while its proposal waited is still wanted
		st.After, st.IsDone = now.Add(-maxCatchUp), st.IsDone && st.Timing == timing
	case st.Content == content, st.Timing == timing: // the zone has changed, or the clock
		st.After = now
	default:
		st.After = later(st.After, r.landedAt(ctx, s, v))
	}
	if st.Content != content {
		st.Failures = 0
	}
	if st.Last != nil && st.Last.Status == Running && !gitops.IsLocked(r.lockFile(s.Name)) {
		st.Last.Status, st.Last.Error = Failed, "assent stopped in the middle of it"
	}
	st.Timing, st.Content = timing, content
	return st
}

// landedAt returns when a schedule's file last changed on main, but no earlier than maxCatchUp ago.
func (r *Runner) landedAt(ctx context.Context, s configs.Schedule, version *home.Version) time.Time {
	now := r.Now()
	c, err := r.Home.Repo.LastChange(ctx, version.Commit, configs.SchedulePath(s.Name))
	if err != nil {
		return now
	}
	if v, err := r.Gate.View(ctx); err == nil {
		if p, _ := v.Ledger.AppliedBy(c.Hash); p != nil { // the commit is dated before its approval
			c.Time = p.Events[len(p.Events)-1].Time
		}
	}
	if c.Time.After(now) {
		return now
	}
	return later(c.Time, now.Add(-maxCatchUp))
}

func later(a, b time.Time) time.Time { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }

// forgetDeleted drops the state of each schedule whose file is gone. A file that does not load keeps its state.
func forgetDeleted(states map[string]*state, c *configs.Config) {
	maps.DeleteFunc(states, func(name string, _ *state) bool {
		_, err := fs.Stat(c.FS, configs.SchedulePath(name))
		return errors.Is(err, fs.ErrNotExist)
	})
}

type stateFile struct {
	Schedules map[string]*state `json:"schedules"`
}

func (r *Runner) file() private.File[stateFile] {
	return private.In[stateFile](r.Home.Repo.Private(), private.Schedules)
}

func (r *Runner) lockFile(name string) string { return r.Home.Repo.Private("schedules", name+".lock") }

// update lets change modify the stored states, which are keyed by the schedules' names, and saves them.
func (r *Runner) update(ctx context.Context, change func(map[string]*state)) error {
	return r.file().Update(ctx, func(stored *stateFile) {
		if stored.Schedules == nil {
			stored.Schedules = map[string]*state{}
		}
		change(stored.Schedules)
		r.warnOfPaused(stored.Schedules)
	})
}

// warnOfPaused sets the warning about paused schedules that every chat and the log show.
func (r *Runner) warnOfPaused(states map[string]*state) {
	var notices []string
	for _, name := range slices.Sorted(maps.Keys(states)) {
		if states[name].isPaused() {
			notices = append(notices, PausedNotice(name))
		}
	}
	r.Home.Warn("paused", strings.Join(notices, " "))
}
