// Package agent is the assistant: the loop of model calls and tool calls, the
// asking for consent in the middle of it, and the conversations it keeps.
//
// Each model call uses the version of the home that is then in force, so the
// reply that follows an approval already follows the change.
package agent

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"assent/daemon/home"
	"assent/daemon/llm"
	"assent/daemon/tools"
)

// An Agent holds the conversations of one home. It is safe for concurrent use.
type Agent struct {
	Conversations *Store
	Habits        *Habits

	home    *home.Home
	kit     *tools.Kit
	models  *llm.Pool
	warming atomic.Bool

	mu     sync.Mutex
	busy   map[string]bool      // the conversations with a turn under way
	asking map[string]*question // by conversation; each has at most one
}

// New returns the agent of a home.
func New(h *home.Home, kit *tools.Kit, models *llm.Pool) *Agent {
	return &Agent{
		Conversations: &Store{dir: h.Repo.Private("conversations")},
		Habits:        &Habits{file: h.Repo.Private("habits.json")},
		home:          h, kit: kit, models: models,
		busy: map[string]bool{}, asking: map[string]*question{},
	}
}

// Why a turn cannot begin.
var (
	ErrEmpty = errors.New("the message is empty")
	ErrBusy  = errors.New("this conversation is still answering an earlier message; wait for its done event, or close that stream")
)

// Chat answers a message, in a new conversation if id is empty. It returns an
// error only if the turn cannot begin, and then it has emitted nothing. Otherwise
// the first event is a [ConversationEvent] and the last a [DoneEvent].
func (a *Agent) Chat(ctx context.Context, id, message string, audience Audience, emit func(Event)) error {
	if strings.TrimSpace(message) == "" {
		return ErrEmpty
	}
	version, err := a.home.Current(ctx)
	if err != nil {
		return err
	}
	if id == "" {
		if id, err = a.Conversations.create(version.Secrets.Mask(message)); err != nil {
			return err
		}
	}
	if !a.setBusy(id, true) {
		return ErrBusy
	}
	release := sync.OnceFunc(func() { a.setBusy(id, false) })
	defer release()
	conversation, err := a.Conversations.Get(id)
	if err != nil {
		return err
	}

	emit(ConversationEvent{id, version.Commit})
	for _, notice := range a.home.Notices(ctx, version) {
		emit(NoticeEvent{notice})
	}
	t := &turn{Agent: a, audience: audience, conversation: conversation, version: version, shown: version.Tip.Commit, emit: emit}
	if err := t.run(ctx, message); err != nil {
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		emit(ErrorEvent{t.version.Secrets.Mask(err.Error())})
	}
	release() // a client may send its next message the moment that it sees done
	emit(DoneEvent{})
	go a.Conversations.sync(id)
	return nil
}

// IsBusy reports whether a conversation is answering.
func (a *Agent) IsBusy(id string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.busy[id]
}

// setBusy reports whether it changed anything.
func (a *Agent) setBusy(id string, busy bool) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	was := a.busy[id]
	if a.busy[id] = true; !busy {
		delete(a.busy, id)
	}
	return was != busy
}
