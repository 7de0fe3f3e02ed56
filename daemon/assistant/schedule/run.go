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

// runTimeout is long, because a model on a CPU can take many minutes.
const runTimeout = 30 * time.Minute

// A run is a [Run] in progress. It holds the schedule's lock until it ends.
type run struct {
	*Run
	runner   *Runner
	schedule configs.Schedule
	zone     *time.Location
	lock     *flock.Flock
	previous *Run
}

// newRun locks a schedule, and sets st.Last to a new run. It returns nil if the schedule is running in any process.
func (r *Runner) newRun(s configs.Schedule, st *state, settings configs.Settings) (*run, error) {
	lock, err := gitops.TryLock(r.lockFile(s.Name))
	if errors.Is(err, gitops.ErrLocked) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	previous := st.Last
	st.Last = &Run{Started: r.Now(), Status: Running}
	return &run{st.Last, r, s, s.Zone(settings), lock, previous}, nil
}

func (r *run) release() {
	if r != nil {
		_ = r.lock.Close() // if this fails, the lock is freed when the process ends
	}
}

// execute runs the turn, records how it went, and tells the owner. It returns the reply.
func (r *run) execute(ctx context.Context) string {
	defer r.release()
	scheduled := &agent.ScheduledRun{Briefing: r.briefing(), Schedule: r.schedule}
	reply, err := r.runTurn(ctx, scheduled)
	isStopping := ctx.Err() != nil
	switch word := strings.TrimFunc(reply, func(c rune) bool { return !unicode.IsLetter(c) }); {
	case err != nil:
		r.Status, r.Error = Failed, r.runner.Home.Mask(err.Error())
	case !strings.EqualFold(word, agent.SilentReply) || r.schedule.At != "":
		r.Status = Done
		if scheduled.ServerError != "" {
			reply += "\n\n(" + scheduled.ServerError + ")"
		}
	case scheduled.ServerError != "": // the model may be silent only because it lacked its tools
		r.Status, r.Error = Failed, scheduled.ServerError
	default:
		r.Status = Silent
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	isPaused, err := r.record(ctx, isStopping)
	if r.previous != nil && r.previous.Status == Silent {
		r.dropUnread(ctx, r.previous.Conversation)
	}
	if r.Status != Silent {
		err = errors.Join(err, r.send(ctx, r.report(reply, isPaused)))
	}
	r.runner.Log.Info().Str("schedule", r.schedule.Name).Str("status", string(r.Status)).Msg("ran")
	if err != nil {
		r.runner.Log.Error().Err(err).Str("schedule", r.schedule.Name).Msg("a run could not be recorded or sent")
	}
	return reply
}

// send sends text to the owner through every messenger. If that fails, the error is stored with the run.
func (r *run) send(ctx context.Context, text string) (err error) {
	for _, tell := range r.runner.Messengers {
		err = errors.Join(err, tell(ctx, r.Conversation, r.runner.Home.Mask(text)))
	}
	if err == nil || r.Status == Failed {
		return err
	}
	r.Error = "its reply is in the page's chats, but could not be sent: " + r.runner.Home.Mask(err.Error())
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	_, recordErr := r.record(ctx, false)
	return errors.Join(err, recordErr)
}

// runTurn sends the schedule's message in a new conversation, and returns the model's final reply.
func (r *run) runTurn(ctx context.Context, scheduled *agent.ScheduledRun) (reply string, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, runTimeout, fmt.Errorf("it was not done after %s", runTimeout))
	defer cancel()
	turn, err := r.runner.Turns.Start(ctx, turns.Request{
		Message: r.schedule.Message, Audience: consent.Scheduled, ScheduledRun: scheduled,
	})
	if err != nil {
		return "", err
	}
	r.Conversation = turn.Conversation
	_, _ = r.runner.Turns.Rename(r.Conversation, r.heading()) // if this fails, the message stays as the title
	for _, event := range turn.Events(context.WithoutCancel(ctx), 0) {
		switch e := event.(type) {
		case agent.TextEvent:
			reply += e.Delta
		case agent.CallEvent, agent.RetractEvent:
			reply = ""
		case agent.ResultEvent:
			isCommand := strings.HasPrefix(r.schedule.Message, "/") // a command's result is its reply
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

func (r *run) briefing() string {
	text := "(The owner set the message below to reach you now, and is not here. " +
		"Do what it says. Your reply is sent to them."
	if r.schedule.At == "" {
		text += " If it has you check on something and there is nothing to report, reply only " +
			agent.SilentReply + "."
	}
	if r.IsLate {
		text += " It comes late: it was due on " + r.Due.In(r.zone).Format(configs.TimeLayout) + "."
	}
	return text + ")"
}

func (r *run) heading() string {
	const layout = "Mon 2 Jan 15:04"
	if r.IsLate {
		return fmt.Sprintf("%s (late, due %s)", r.schedule.Name, r.Due.In(r.zone).Format(layout))
	}
	return r.schedule.Name + ", " + r.Started.In(r.zone).Format(layout)
}

// report returns the text for the owner. After a failure it quotes the schedule, so that a reminder still arrives.
func (r *run) report(reply string, isPaused bool) string {
	if r.Status != Failed {
		return r.heading() + "\n\n" + reply
	}
	text := fmt.Sprintf("%s failed: %s\n\nIt says: %s", r.heading(), r.Error, r.schedule.Message)
	if isPaused {
		text += "\n\n" + PausedNotice(r.schedule.Name)
	}
	return text
}

// PausedNotice tells the owner that a schedule is paused, and how to resume it.
func PausedNotice(name string) string {
	return fmt.Sprintf("The schedule %s is paused, after %d failures in a row. "+
		"It goes on once `assent schedule run %[1]s` works, or its file changes.", name, maxFailures)
}

// record stores how the run ended. If isStopping is set, the daemon ended the run, so no failure is counted.
func (r *run) record(ctx context.Context, isStopping bool) (isPaused bool, err error) {
	err = r.runner.update(ctx, func(states map[string]*state) {
		st := states[r.schedule.Name]
		if st == nil {
			return // it was deleted meanwhile
		}
		if st.isPaused() { // times that were missed while it was paused do not run
			st.After = later(st.After, r.runner.Now())
		}
		st.Last = r.Run
		if r.Status != Failed {
			st.Failures = 0
		} else if !isStopping {
			st.Failures++
		}
		isPaused = st.isPaused()
	})
	return isPaused, err
}

// dropUnread deletes the conversation of an earlier silent run, unless the owner has written in it.
func (r *run) dropUnread(ctx context.Context, id string) {
	if c, err := r.runner.Turns.Get(id); err == nil && !c.Busy && c.Messages.TurnStart() == 0 {
		_ = r.runner.Turns.Delete(ctx, id) // a conversation that stays does no harm
	}
}
