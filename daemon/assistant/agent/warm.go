package agent

import (
	"context"
	"math"
	"time"

	"assent/configs"
	"assent/critic"
	"assent/daemon/assistant/narrow"
	"assent/daemon/llm"
	"assent/gitops"
)

// KeepWarm warms the prompts now, and again when a change to main alters one. It
// returns when ctx ends.
func (a *Agent) KeepWarm(ctx context.Context) {
	const patience = 60 // seconds, for a server that was started together with the daemon
	var commit gitops.Hash
	var warmed map[string]bool
	for tries := 0; ; {
		changed := a.kit.Gate.Changed()
		var again <-chan time.Time
		if version, err := a.home.Current(ctx); err == nil && version.Commit != commit {
			var isAway bool
			if warmed, isAway = a.warm(ctx, warmed); isAway && tries < patience {
				tries, again = tries+1, time.After(time.Second)
			} else {
				commit = version.Commit
			}
		}
		select {
		case <-changed:
		case <-again:
		case <-ctx.Done():
			return
		}
	}
}

// Warm has a local server read the prompts before they are needed. On a CPU that
// takes a minute or more, which the owner would otherwise spend waiting for a reply.
func (a *Agent) Warm(ctx context.Context) { a.warm(ctx, nil) }

// warm skips the prompts that it warmed before, and returns those that are now
// warm. It also reports a nearby server that does not answer.
func (a *Agent) warm(ctx context.Context, before map[string]bool) (now map[string]bool, isAway bool) {
	t := &turn{Agent: a}
	if t.reload(ctx) != nil {
		return nil, false
	}
	settings := t.version.Config.Settings
	model, err := a.models.Find(ctx, settings.Model.Endpoint)
	if err != nil || !model.IsNearby() || t.findModel(ctx) != nil {
		return nil, false
	}
	if t.model.Profile(ctx).Server == "" {
		return nil, !t.model.HasAnswered()
	}
	defer a.warming.Store(false)
	now = map[string]bool{}
	read := func(req llm.Request) {
		key := t.model.String() + req.System
		if now[key] = true; !before[key] {
			a.warming.Store(true)
			t.model.Warm(ctx, req)
		}
	}
	chat, _ := t.request()
	chat.Messages = []llm.Message{{Role: llm.User, Content: "Hello."}}
	first, later := chat, []llm.Request(nil)
	if t.toolCalls == configs.ConstrainedCalls {
		questions := narrow.Openings()
		first, later = questions[0], append([]llm.Request{chat}, questions[1:]...)
	}
	read(first)
	if t.model.Profile(ctx).Server == llm.Ollama { // which by default keeps one prompt
		return now, false
	}
	if endpoint := settings.CriticEndpoint(); endpoint == settings.Model.Endpoint && settings.Critic.Enabled {
		opening := critic.PromptPrefix(t.version.Config, t.version.Secrets, t.model.Profile(ctx).IsSmall())
		read(llm.CriticRequest(opening))
	}
	for _, req := range later {
		read(req)
	}
	if t.toolCalls == configs.ConstrainedCalls {
		reader := t.reader()
		reader.Ask = t.model.CompleteWhenIdle
		_ = reader.LearnScopes(ctx, math.MaxInt) // a reply asks about those that are left
	}
	return now, false
}
