// Package agent is one turn of the assistant: the loop of model calls and tool
// calls. It knows nothing of connections or of stored conversations.
//
// Each model call uses the version of the home that is then in force, so the
// reply that follows an approval already follows the change.
package agent

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/narrow"
	"assent/daemon/assistant/tools"
	"assent/daemon/home"
	"assent/daemon/llm"
	"assent/gitops/private"
)

// An Agent is the assistant of one home. It is safe for concurrent use.
type Agent struct {
	Tools    tools.Registry
	MCPTools *tools.MCPTools // one of its sources
	// Reflect answers /reflect. A schedule's run stays silent unless the reply is news.
	Reflect func(context.Context) (reply string, isNews bool, err error)

	home    *home.Home
	kit     *tools.Kit
	broker  *consent.Broker
	models  *llm.Pool
	scopes  private.File[narrow.Scopes]
	warming atomic.Bool
}

// New returns the agent of a home, with the built-in tools and those of the owner's servers.
func New(h *home.Home, kit *tools.Kit, served *tools.MCPTools, broker *consent.Broker, models *llm.Pool) *Agent {
	return &Agent{
		Tools: tools.Registry{tools.BuiltIn, served.Tools}, MCPTools: served,
		home: h, kit: kit, broker: broker, models: models,
		scopes: private.In[narrow.Scopes](h.Repo.Private(), private.Scopes),
	}
}

// ErrEmpty reports a message with nothing in it.
var ErrEmpty = errors.New("the message is empty")

// A Request is a message of the owner's, and where its answer goes.
type Request struct {
	Conversation string // the ID under which questions are put to the broker
	History      History
	Message      string // "" answers the history's last message again
	Piped        bool   // the message holds another program's output
	MaxTokens    int    // of a reply, in place of model.max_tokens; for a measurement that needs none
	Audience     consent.Audience
	ScheduledRun *ScheduledRun     // set if a schedule has sent the message
	Save         func(Entry) error // is handed each new entry; may be nil
	Emit         func(Event)
}

// An ScheduledRun is what a turn is told, and held to, when a schedule starts it.
type ScheduledRun struct {
	Briefing    string // for the model, ahead of the message
	Schedule    configs.Schedule
	ServerError string // the turn sets it, if a server fails whose tools it might have used
}

// SilentReply is the whole reply of a scheduled turn that has nothing to say.
const SilentReply = "SILENT"

// Run answers a message. It calls Save and Emit on the caller's goroutine.
func (a *Agent) Run(ctx context.Context, req Request) error {
	t, err := a.newTurn(ctx, req.Audience, req.Emit)
	if err != nil {
		return err
	}
	t.conversation, t.history, t.keep = req.Conversation, slices.Clone(req.History), req.Save
	t.scheduled, t.isPiped, t.mostTokens = req.ScheduledRun, req.Piped, req.MaxTokens
	if err := t.open(ctx, req.Message); err != nil {
		return err
	}
	for _, notice := range append(a.home.Notices(ctx, t.version), a.kit.Recall.Notices(t.version)...) {
		t.notice(notice)
	}
	return t.answer(ctx)
}

func (a *Agent) newTurn(ctx context.Context, audience consent.Audience, emit func(Event)) (*turn, error) {
	version, err := a.home.Current(ctx)
	if err != nil {
		return nil, err
	}
	return &turn{Agent: a, audience: audience, version: version, shown: version.Tip.Commit, emit: emit}, nil
}
