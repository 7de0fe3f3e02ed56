package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/critic"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
	"assent/daemon/llm/prose"
)

// modelSilence is long because a local model can take minutes to read a prompt.
const modelSilence = 10 * time.Minute

// findModel sets the turn's model, its context size and how it calls tools.
func (t *turn) findModel(ctx context.Context) (err error) {
	if err := t.version.Usable(); err != nil {
		return err
	}
	t.shown = t.version.Tip.Commit
	settings := t.version.Config.Settings.Model
	if t.model, err = t.models.Get(ctx, settings.Endpoint); err != nil {
		return err
	}
	profile := t.model.Profile(ctx)
	t.tokens, t.isSmall = min(settings.ContextTokens, cmp.Or(profile.Tokens, settings.ContextTokens)), profile.IsSmall()
	t.toolCalls, _ = t.models.Habits.ToolCalls(ctx, t.model, settings.ToolCalls)
	return nil
}

// askModel makes one call, and keeps its reply.
func (t *turn) askModel(ctx context.Context) (reply llm.Reply, err error) {
	for range 3 {
		var used int
		if reply, used, err = t.complete(ctx); !errors.Is(err, llm.ErrOverflow) {
			break
		}
		t.tokens = max(min(t.tokens, used)*2/3, 1024) // our estimate of the tokens was too low
		t.tokens = min(t.tokens, cmp.Or(t.model.Profile(ctx).Tokens, t.tokens))
	}
	if err != nil {
		reply.Calls = nil // what arrived of a call is never run
	}
	if reply.Content != "" || len(reply.Calls) > 0 {
		err = errors.Join(err, t.add(Entry{Message: reply.Message, Commit: t.version.Commit, Topic: t.topic}))
	}
	return reply, err
}

// offeredOwn returns those of assent's own tools that a call could succeed with.
func (t *turn) offeredOwn() []llm.ToolSpec {
	isLeftOut := func(tool tools.Tool) bool { return tool.Served.Server != "" || t.withheld(tool) != "" }
	return specsOf(slices.DeleteFunc(t.Tools.All(), isLeftOut))
}

// request returns all of the next request but the conversation.
func (t *turn) request() (llm.Request, Prompt) {
	req := llm.Request{Temperature: t.version.Config.Settings.Model.Temperature, IdleTimeout: modelSilence, Retry: true}
	var prompt Prompt
	if t.toolCalls == configs.ConstrainedCalls {
		prompt, req.NoReasoning = BuildTalkPrompt(t.version, t.tokens, time.Now()), true
	} else {
		prompt, req.Tools = BuildPrompt(t.version, t.tokens, time.Now()), append(t.offeredOwn(), t.offeredServed()...)
	}
	req.System, req.StableBytes = prompt.String()+t.guidance, len(prompt[:prompt.steadyParts()].String())
	return req, prompt
}

// complete also returns about how many tokens it asked for, the reply's included.
func (t *turn) complete(ctx context.Context) (reply llm.Reply, asked int, err error) {
	req, prompt := t.request()
	t.cutFiles = nil
	for _, part := range prompt {
		if part.LeftOut > 0 && part.Name != configs.MemoryPart {
			t.cutFiles = append(t.cutFiles, part.Path)
			t.notice(part.Warning + ". Shorten that, or give the model a larger context")
		}
	}
	settings := t.version.Config.Settings
	history, err := t.remembered(ctx, req.System)
	if err != nil {
		return reply, 0, err
	}
	history = history.timed(settings.Location())
	var rules []string
	if t.toolCalls == configs.ConstrainedCalls {
		rules = t.remindOfRules(ctx, &req, history)
	}
	trimmed, err := history.fit(&req, t.tokens, cmp.Or(t.mostTokens, settings.Model.MaxTokens))
	if err != nil {
		return reply, 0, err
	}
	if t.model.Profile(ctx).Server == llm.Ollama {
		repeatQuestion(&req, t.history[t.history.TurnStart()].Content, t.tokens)
	}
	if trimmed {
		t.notice(fmt.Sprintf("the conversation has outgrown the model's context of %d tokens, "+
			"so the model no longer sees all of it", t.tokens))
	}

	reply, err = t.stream(ctx, req)
	t.usage.Add(critic.Usage{Prompt: reply.PromptTokens, Reply: reply.ReplyTokens})
	sent := []string{req.System}
	for _, m := range req.Messages {
		sent = append(sent, m.Content)
	}
	if critic.WasTruncated(strings.Join(sent, "\n"), reply.PromptTokens) {
		t.notice(fmt.Sprintf("the server read only %d tokens of the prompt, so the model has not seen all of it; "+
			"give the server a larger context, or set %s to the size that it has",
			reply.PromptTokens, configs.SettingName("model.context_tokens")))
	}
	if err == nil {
		reply = t.holdToRules(ctx, req, reply, rules)
	}
	return reply, (len(req.System)+size(req.Messages...))/configs.BytesPerToken + req.MaxTokens, err
}

// stream shows the reply's prose as it comes, and reads the calls that it wrote as text.
func (t *turn) stream(ctx context.Context, req llm.Request) (llm.Reply, error) {
	seen := t.models.Habits.Of(ctx, t.model)
	text := prose.Filter{
		Show: func(delta string) { t.emit(TextEvent{delta}) }, Retract: func() { t.emit(RetractEvent{}) },
		Request: new(req), Tools: append(t.Tools.Names(), tools.FindTools),
		OnlyOwnTools: t.audience == consent.Program, Hold: seen.ThinksAloud,
	}
	if req.OnText = text.Add; t.toolCalls == configs.ConstrainedCalls {
		req.Messages = withoutCalls(req.Messages)
	}
	reply, err := t.model.Complete(ctx, req)
	var written []llm.Call
	if reply.Content, written = text.Finish(err == nil && !reply.OutOfTokens && len(reply.Calls) == 0); written != nil {
		reply.Calls, reply.Blocks = written, nil
	}
	thinksAloud := text.ThoughtAloud || seen.ThinksAloud && (err != nil || reply.OutOfTokens)
	makesCalls := seen.MakesCalls || len(reply.Calls) > 0
	if thinksAloud != seen.ThinksAloud || makesCalls != seen.MakesCalls {
		t.models.Habits.Note(ctx, t.model, func(h *llm.Habit) { h.ThinksAloud, h.MakesCalls = thinksAloud, makesCalls })
	}
	return reply, err
}
