// Package reflection reads the owner's recent conversations, and proposes what they teach: a rule
// for a correction that was made twice, a skill for a procedure that worked, or a tidier memory.
//
// The model is shown only what the owner typed. It sees no reply, page or tool's result, so none
// of those can teach it anything. Every lesson is an ordinary proposal, which waits for a yes.
package reflection

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/memory/recall"
	"assent/daemon/assistant/narrow"
	"assent/daemon/assistant/turns"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops/ledger"

	"github.com/gofrs/flock"
)

// Tool is the Tool of reflection's proposals.
const Tool = "reflect"

// What one run does at most. The rest is left for the next.
const (
	mostProposals = 3
	mostMessages  = 150 // which a small model on a CPU reads well within a schedule's time
)

// A Reflector reflects on the conversations of one home. It does nothing until it is run.
type Reflector struct {
	Home          *home.Home
	Gate          *proposals.Service
	Audit         *audit.Reader
	Conversations *turns.Store
	Recall        *recall.Index
	Reader        func(context.Context) (narrow.Reader, error) // asks the chat model
}

// A Report says what came of a run.
type Report struct {
	Waiting   []int                 `json:"waiting"` // earlier proposals, because of which nothing was read
	Read      int                   `json:"read"`    // messages of the owner's
	Unclear   int                   `json:"unclear"` // those about which the model gave no usable answer
	Left      int                   `json:"left"`    // for the next run
	Proposals []*proposals.Proposal `json:"proposals"`
}

// A run is one reflection.
type run struct {
	*Reflector
	Report
	state     state
	version   *home.Version
	model     narrow.Reader
	memories  []configs.Memory // of MEMORY.md
	pinned    []configs.Memory
	forgotten recall.Forgotten
	earlier   []*proposals.Proposal // what must not be proposed again, the oldest first
}

// Run reads what the owner has said since the last run. It calls progress before each message. If it
// fails, it still reports what it did, and the next run goes on from there.
func (r *Reflector) Run(ctx context.Context, progress func(done, of int)) (Report, error) {
	run := &run{Reflector: r, Report: Report{Waiting: []int{}, Proposals: []*proposals.Proposal{}}}
	lock := flock.New(r.file().LockPath())
	if isFree, err := lock.TryLock(); !isFree {
		return run.Report, errors.Join(err, errors.New("another reflection is running; wait for it to end"))
	}
	defer lock.Close()
	if err := run.begin(ctx); err != nil || len(run.Waiting) > 0 {
		return run.Report, err
	}
	unread, err := run.unread(ctx)
	if err != nil || len(unread) == 0 {
		return run.Report, err
	}
	if run.model, err = r.Reader(ctx); err != nil {
		return run.Report, err
	}
	err = run.read(ctx, unread, progress)
	run.Left = len(unread) - run.Read
	return run.Report, errors.Join(err, r.file().Write(run.state))
}

func (r *run) begin(ctx context.Context) (err error) {
	if r.version, err = r.Home.Current(ctx); err != nil {
		return err
	} else if r.version.Config.Settings.Role() == configs.Follower {
		return errors.New("this home follows another, and so cannot tell what was denied; reflect in the leading home")
	}
	r.memories = configs.ReadMemories(r.version.Tip, configs.MemoryPath)
	r.pinned = configs.ReadMemories(r.version.Tip, configs.PinnedPath)
	if r.state, err = r.file().Read(); err != nil {
		return err
	}
	if r.state.Read == nil {
		r.state.Read = map[string]int{}
	}
	return r.readLedger(ctx)
}

// mostUnclear is how many unusable answers in a row show that the fault is not in the messages.
const mostUnclear = 3

func (r *run) read(ctx context.Context, unread []message, progress func(done, of int)) error {
	unread = unread[:min(len(unread), mostMessages)]
	isAnswering := false
	for i, m := range unread {
		progress(i, len(unread))
		switch err := r.learnFrom(ctx, m); {
		case err == nil:
			isAnswering = true
		case !errors.Is(err, narrow.ErrNoAnswer):
			return err
		case !isAnswering && i+1 == mostUnclear:
			return fmt.Errorf("the model cannot reflect: %w; see that its server enforces JSON schemas", err)
		default:
			r.Unclear++
		}
		if isAnswering { // until then, nothing counts as read
			for _, m := range unread[r.Read : i+1] {
				r.state.Read[m.Conversation], r.Read = m.Message+1, r.Read+1
			}
		}
		if len(r.Proposals) == mostProposals {
			break
		}
	}
	return nil
}

// Answer runs a reflection for a chat or a schedule, and returns the reply.
func (r *Reflector) Answer(ctx context.Context) (reply string, isNews bool, err error) {
	report, err := r.Run(ctx, func(int, int) {})
	if err != nil && len(report.Proposals) == 0 {
		return "", false, err
	}
	reply = report.String()
	for _, p := range report.Proposals {
		reply += fmt.Sprintf("\n- %s is %s: %s", p.Name(), p.State, p.Title)
	}
	return reply, len(report.Proposals) > 0 || report.Unclear > 0, err
}

// String sums up a run, without its proposals.
func (r Report) String() string {
	if len(r.Waiting) > 0 {
		ids := strings.ReplaceAll(strings.Trim(fmt.Sprint(r.Waiting), "[]"), " ", ", ")
		return "Nothing was read, since the last reflection still waits for your yes or no: proposal " + ids + "."
	} else if r.Read+r.Left == 0 {
		return "You have said nothing new since the last reflection."
	}
	text := fmt.Sprintf("Read %d of your messages, and proposed %d %s.", r.Read, len(r.Proposals),
		map[bool]string{true: "lesson", false: "lessons"}[len(r.Proposals) == 1])
	if r.Unclear > 0 {
		text += fmt.Sprintf(" The model gave no usable answer about %d.", r.Unclear)
	}
	if r.Left > 0 {
		text += fmt.Sprintf(" The next reflection reads the other %d.", r.Left)
	}
	return text
}

// readLedger finds the proposals that wait, and those that must not be made again: reflection's
// own, those that are open, and whatever the owner has denied or reverted.
func (r *run) readLedger(ctx context.Context) error {
	all, err := r.Audit.List(ctx, audit.Query{Brief: true})
	for _, p := range slices.Backward(all) {
		isRefused := p.State == ledger.Denied || p.RevertedBy != 0 && p.RestoredBy == 0
		switch {
		case p.Tool == Tool && p.State.IsOpen():
			r.Waiting = append(r.Waiting, p.ID)
		case p.Tool == Tool, isRefused, p.State.IsOpen():
			r.earlier = append(r.earlier, p)
		}
	}
	return err
}
