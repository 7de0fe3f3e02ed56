package schedule

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"assent/configs"
	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools"
	"assent/daemon/assistant/turns"
	"assent/daemon/gate/proposals"
	"assent/gitops"

	"github.com/gofrs/flock"
)

// A Run is one turn that a schedule started. Its JSON is both stored and printed.
type Run struct {
	Started      time.Time `json:"started"`
	Due          time.Time `json:"due,omitzero"` // zero if the run was started by hand
	IsLate       bool      `json:"late,omitempty"`
	Status       Status    `json:"status"`
	Conversation string    `json:"conversation,omitempty"`
	Error        string    `json:"error,omitempty"`
}

// A Status says whether a run is still going, or how it ended.
type Status string

// The statuses.
const (
	Running Status = "running"
	Done    Status = "done"
	Silent  Status = "silent" // the model had nothing to report
	Failed  Status = "failed"
)

const (
	// runTimeout is long, because a model on a CPU can take many minutes.
	runTimeout = 30 * time.Minute
	// reminderTimeout is short, because a plain reminder is sent without the model's words if need be.
	reminderTimeout = 2 * time.Minute
	// lateAfter is how long after its time a run counts as late.
	lateAfter = 2 * time.Minute
)

var errCutOff = errors.New("assent stopped in the middle of it")

// A run is a schedule that is locked for one [Run], which is its state's Last once it is claimed.
type run struct {
	*Runner
	*state
	schedule configs.Schedule
	settings configs.Settings
	lock     *flock.Flock
	previous *Run
}

// open locks a schedule, and reads its state. If the caller has that from schedules.json, the file is not read again.
func (r *Runner) open(ctx context.Context, name string, known *state) (*run, error) {
	version, err := r.home.Current(ctx)
	if err != nil {
		return nil, err
	}
	s, err := find(version.Config, name)
	if err != nil {
		return nil, err
	}
	lock, err := gitops.TryLock(r.lockFile(s.Name))
	if errors.Is(err, gitops.ErrLocked) {
		return nil, proposals.Refuse(proposals.ErrConflict, "%s is running already", s.Name)
	} else if err != nil {
		return nil, err
	}
	job := &run{Runner: r, schedule: s, settings: version.Config.Settings, lock: lock}
	job.state, err = r.readOne(s.Name, known)
	if err == nil {
		r.adjust(job.state, s, job.settings, r.landingsOf(ctx, version))
		err = r.releaseIfEnded(s.Name, job.state)
	}
	if err != nil {
		job.close()
		return nil, err
	}
	return job, nil
}

func (r *run) close() {
	_ = r.lock.Close() // if this fails, the lock is freed when the process ends
}

func (r *run) save() error { return r.runFile(r.schedule.Name).Write(*r.state) }

// claimDue takes up a run that was cut off, or else claims one run for all of the schedule's times up to now. It
// reports whether there is a run to execute.
func (r *run) claimDue() (bool, error) {
	if r.isUnfinished() {
		r.Resumes++
		r.Last.IsLate = r.now().Sub(r.Last.Due) > lateAfter
		err := r.save()
		return err == nil, err
	}
	due := r.next(r.schedule, r.settings)
	if !r.isDue(due) {
		return false, nil
	}
	if recent := r.schedule.Next(r.now().Add(-configs.MaxCatchUp), r.settings); r.isDue(recent) {
		due = later(due, recent) // to avoid stepping through every minute of a long downtime
	}
	for next := due; r.isDue(next); next = r.schedule.Next(next, r.settings) {
		due = next
	}
	r.After, r.IsDone = r.now(), r.schedule.At != ""
	err := r.claim(Run{Due: due, IsLate: r.now().Sub(due) > lateAfter})
	return err == nil, err
}

// claim records a new run, with the empty conversation that it will have.
func (r *run) claim(fresh Run) (err error) {
	fresh.Started, fresh.Status = r.now(), Running
	r.previous, r.Last, r.Resumes = r.Last, &fresh, 0
	fresh.Conversation, err = r.turns.Create(r.heading(), true)
	if err != nil {
		return err
	}
	if err := r.save(); err != nil {
		return errors.Join(err, r.turns.Delete(context.Background(), fresh.Conversation))
	}
	return nil
}

// execute runs the turn, reports to the owner, and returns the reply. After an error, or if ctx ends first, a run that
// was due stays unfinished.
func (r *run) execute(ctx context.Context) (reply string, err error) {
	scheduled := &agent.ScheduledRun{Briefing: r.briefing(), Schedule: r.schedule}
	reply, err = r.runTurn(ctx, scheduled)
	isStopping := err != nil && ctx.Err() != nil
	if isStopping && r.isUnfinished() {
		return "", nil
	}
	ctx = context.WithoutCancel(ctx)
	reply = r.conclude(reply, err, scheduled.ServerError)
	if r.isPaused() { // times that were missed while it was paused do not run
		r.After = later(r.After, r.now())
	}
	if r.Last.Status != Failed {
		r.Failures = 0
	} else if !isStopping && !r.schedule.UsesNoTool() { // a plain reminder does its job even when it fails
		r.Failures++
	}
	if r.previous != nil && r.previous.Status == Silent {
		r.dropUnread(ctx, r.previous.Conversation)
	}
	r.log.Info().Str("schedule", r.schedule.Name).Str("status", string(r.Last.Status)).Msg("ran")
	return reply, r.finish(ctx, reply)
}

// conclude sets the run's status from how its turn ended, and returns the reply for the owner.
func (r *run) conclude(reply string, err error, serverError string) string {
	word := strings.TrimFunc(reply, func(c rune) bool { return !unicode.IsLetter(c) })
	isSilent := strings.EqualFold(word, agent.SilentReply)
	switch {
	case err != nil:
		r.Last.Status, r.Last.Error = Failed, r.home.Mask(err.Error())
	case isSilent && r.schedule.At != "": // the owner is waiting for this one
		r.Last.Status, reply = Done, r.schedule.Message
	case isSilent && serverError != "": // the model may be silent only because it lacked its tools
		r.Last.Status, r.Last.Error = Failed, serverError
	case isSilent:
		r.Last.Status = Silent
	case serverError != "":
		r.Last.Status, reply = Done, reply+"\n\n("+serverError+")"
	default:
		r.Last.Status = Done
	}
	return reply
}

// finish takes the last three steps that the package's comment lists.
func (r *run) finish(ctx context.Context, reply string) error {
	err := r.outbox.Discard(r.schedule.Name) // an earlier attempt may have staged another report
	if r.Last.Status == Silent {
		_ = r.turns.MarkRead(r.Last.Conversation) // a mark that stays does no harm
	} else if err == nil {
		err = r.outbox.Stage(ctx, r.schedule.Name, r.report(reply))
	}
	if err != nil {
		return err
	}
	if err := r.save(); err != nil {
		return err
	}
	return r.outbox.Release(r.schedule.Name)
}

// runTurn has the schedule's message answered in the run's conversation, and returns the model's final reply.
func (r *run) runTurn(ctx context.Context, scheduled *agent.ScheduledRun) (reply string, err error) {
	timeout := runTimeout
	if r.schedule.IsReminder() {
		timeout = reminderTimeout
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it was not done after %s", timeout))
	defer cancel()
	turn, err := r.turns.Resume(ctx, turns.Request{
		Conversation: r.Last.Conversation, Message: r.schedule.Message,
		Audience: consent.Scheduled, ScheduledRun: scheduled,
	}, turns.Attempt{Resumes: r.Resumes})
	if errors.Is(err, turns.ErrNotFound) {
		return "", errCutOff
	} else if err != nil {
		return "", err
	}
	for _, event := range turn.Events(context.WithoutCancel(ctx), 0) {
		switch e := event.(type) {
		case agent.TextEvent:
			reply += e.Delta
		case agent.CallEvent, agent.RetractEvent:
			reply = ""
		case agent.ResultEvent:
			isCommand := agent.IsCommand(r.schedule.Message) // a command's result is its reply
			if isCommand && (e.Status == tools.Failed || e.Status == tools.Refused) {
				err = errors.New(e.Content)
			} else if isCommand {
				reply = e.Content
			}
		case agent.ErrorEvent:
			err = errors.New(e.Detail)
		}
	}
	return strings.TrimSpace(reply), err
}

// dropUnread deletes the conversation of an earlier silent run, unless the owner has written in it.
func (r *run) dropUnread(ctx context.Context, id string) {
	if c, err := r.turns.Get(id); err == nil && !c.Busy && c.Messages.TurnStart() == 0 {
		_ = r.turns.Delete(ctx, id) // a conversation that stays does no harm
	}
}
