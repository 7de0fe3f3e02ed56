package schedule

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/private"
)

// The states are stored in schedules.json. A run writes its schedule's state to a file of its own, so that its cost
// does not grow with the number of schedules. That file counts, until refresh has moved it into schedules.json.
type stateFile struct {
	Schedules map[string]*state `json:"schedules"`
}

// file is written only by the process that holds its lock, which also works through the queue.
func (r *Runner) file() private.File[stateFile] {
	return private.In[stateFile](r.home.Repo.Private(), private.Schedules)
}

// runFile is written and removed only by the process that holds the schedule's lockFile.
func (r *Runner) runFile(name string) private.File[state] {
	return private.In[state](r.home.Repo.Private(), private.ScheduleRun, name)
}

func (r *Runner) lockFile(name string) string { return r.home.Repo.Private("schedules", name+".lock") }

// readOne returns the state of a schedule that the caller has locked. Known is its entry in schedules.json, or nil.
func (r *Runner) readOne(name string, known *state) (*state, error) {
	if file := r.runFile(name); file.Exists() {
		st, err := file.Read()
		return &st, err
	} else if known != nil {
		return known, nil
	}
	stored, err := r.file().Read()
	if st := stored.Schedules[name]; st != nil {
		return st, nil
	}
	return &state{}, err
}

// readAll returns the states by name, with an up-to-date one for each schedule of a version. It writes nothing.
func (r *Runner) readAll(ctx context.Context, version *home.Version) (map[string]*state, error) {
	// The runs' files are read first, since refresh removes one only after it has written schedules.json.
	states := map[string]*state{}
	for _, name := range private.Keys(r.home.Repo.Private(), private.ScheduleRun) {
		st, err := r.runFile(name).Read()
		if err != nil {
			return nil, err
		} else if st.Last != nil {
			states[name] = &st
		}
	}
	stored, err := r.file().Read()
	if err != nil {
		return nil, err
	}
	for name, st := range stored.Schedules {
		if states[name] == nil && st != nil {
			states[name] = st
		}
	}
	all, _ := version.Config.Schedules()
	landedAt := r.landingsOf(ctx, version)
	for _, s := range all {
		if states[s.Name] == nil {
			states[s.Name] = &state{}
		}
		r.adjust(states[s.Name], s, version.Config.Settings, landedAt)
	}
	return states, nil
}

// refresh brings schedules.json up to date, and returns its states. The caller holds the file's lock.
func (r *Runner) refresh(ctx context.Context, version *home.Version) (map[string]*state, error) {
	states, err := r.readAll(ctx, version)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(states, func(name string, _ *state) bool { // a file that does not load keeps its state
		_, err := fs.Stat(version.Config.FS, configs.SchedulePath(name))
		return errors.Is(err, fs.ErrNotExist)
	})
	r.warnOfPaused(states)
	if err := r.file().WriteIfChanged(stateFile{states}); err != nil {
		return nil, err
	}
	for _, name := range private.Keys(r.home.Repo.Private(), private.ScheduleRun) {
		err = errors.Join(err, r.dropRunFile(name, states[name]))
	}
	return states, err
}

// dropRunFile removes a run's file, unless the schedule is running, or has run since its state was stored.
func (r *Runner) dropRunFile(name string, stored *state) error {
	if gitops.IsLocked(r.lockFile(name)) {
		return nil
	}
	lock, err := gitops.TryLock(r.lockFile(name))
	if err != nil {
		return nil // it has just been started by hand
	}
	defer lock.Close()
	st, err := r.runFile(name).Read()
	if err != nil || stored != nil && !st.Last.isSameAs(stored.Last) {
		return err
	}
	if err := r.releaseIfEnded(name, &st); err != nil {
		return err
	}
	return r.runFile(name).Remove()
}

func (r *Run) isSameAs(other *Run) bool {
	return r != nil && other != nil && r.Conversation == other.Conversation && r.Status == other.Status
}

// releaseIfEnded queues the report of a run that was killed just after it had recorded its end. The caller holds the
// schedule's lock.
func (r *Runner) releaseIfEnded(name string, st *state) error {
	if st.hasOpenRun() {
		return nil
	}
	return r.outbox.Release(name)
}

// warnOfPaused sets the warning about paused schedules that every chat and the log show.
func (r *Runner) warnOfPaused(states map[string]*state) {
	var notices []string
	for name, st := range states {
		if st.isPaused() {
			notices = append(notices, PausedNotice(name))
		}
	}
	slices.Sort(notices)
	r.home.Warn("paused", strings.Join(notices, " "))
}
