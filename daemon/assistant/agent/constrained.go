package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/critic"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/narrow"
	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
)

// Reader returns what asks the chat model narrow questions, outside any turn.
func (a *Agent) Reader(ctx context.Context) (narrow.Reader, error) {
	t, err := a.newTurn(ctx, consent.Away, func(Event) {})
	if err == nil {
		err = t.findModel(ctx)
	}
	if err != nil {
		return narrow.Reader{}, err
	}
	return t.reader(), nil
}

func (t *turn) reader() narrow.Reader {
	ask := func(ctx context.Context, req llm.Request) (llm.Reply, error) {
		req.IdleTimeout, req.Retry = modelSilence, true
		reply, err := t.model.Complete(ctx, req)
		t.usage.Add(critic.Usage{Prompt: reply.PromptTokens, Reply: reply.ReplyTokens})
		return reply, err
	}
	return narrow.Reader{
		Ask: ask, Config: t.version.Config, Mask: t.version.Secrets.Mask, Now: time.Now(),
		Tools: t.offeredOwn(), Served: specsOf(t.usableServed()), IsSmall: t.isSmall, Scopes: t.scopes,
	}
}

// plan asks the model narrow questions about the owner's latest message.
func (t *turn) plan(ctx context.Context) (narrow.Plan, error) {
	message := t.history[t.history.TurnStart()].Content
	if t.scheduled != nil {
		return t.reader().ReadTask(ctx, message)
	}
	plan, err := t.reader().Read(ctx, message, t.earlierMessage().Content)
	if tool, _ := t.Tools.Find(plan.Call.Tool); t.audience == consent.Trial && tool.Kind != consent.Reads {
		return narrow.Plan{}, err
	}
	return plan, err
}

// converseNarrowly answers with a constrained model. A message that is most likely only chat
// gets its reply first, and the slow question of whether it asks for a change afterwards.
func (t *turn) converseNarrowly(ctx context.Context) error {
	plan, err := t.plan(ctx)
	t.topic = plan.Topic
	if err == nil {
		err = t.carryOut(ctx, plan)
	}
	onlyRead := plan.Call.Tool == "" || plan.Call.Tool == "read_file"
	if err == nil && onlyRead && !plan.IsLasting && plan.Notice == "" {
		err = t.useServed(ctx)
	}
	if err != nil || plan.IsAll {
		return err
	}
	reply, err := t.reply(ctx)
	if err == nil && plan.NeedsRereading && !t.proposed && t.audience != consent.Trial {
		if plan, err = t.reread(ctx); err == nil {
			err = t.carryOut(ctx, plan)
		}
	}
	if err != nil {
		return err
	}
	return t.checkReply(ctx, reply)
}

// reread asks with care whether the owner's latest message asks for a lasting change.
func (t *turn) reread(ctx context.Context) (narrow.Plan, error) {
	return t.reader().Reread(ctx, t.history[t.history.TurnStart()].Content, t.earlierMessage().Content, t.topic)
}

// carryOut makes the call that assent has built, or says why there is none.
func (t *turn) carryOut(ctx context.Context, plan narrow.Plan) error {
	if plan.Notice != "" {
		t.emit(NoticeEvent{plan.Notice})
	}
	if plan.Call.Tool == "" {
		return nil
	}
	return t.callForModel(ctx, plan.Call)
}

// callForModel runs a call that no model wrote, and keeps it as if one had.
func (t *turn) callForModel(ctx context.Context, call llm.Call) error {
	call.ID = llm.NewCallID()
	if err := t.add(Entry{Message: llm.Message{Role: llm.Assistant, Calls: []llm.Call{call}}}); err != nil {
		return err
	}
	return t.call(ctx, call, false)
}

// mostScopesAwaited bounds the rules that a reply waits for the model to read. Warming sees to the rest.
const mostScopesAwaited = 12

// obedientTemperature stands in for the default one where a small model has rules to follow.
const obedientTemperature = 0.3

// remindOfRules ends each of the owner's messages with the rules that bear on it. Earlier messages
// keep theirs, so a server's cache of the conversation holds until a rule changes. It returns the latest's rules.
func (t *turn) remindOfRules(ctx context.Context, req *llm.Request, h History) (rules []string) {
	reader := t.reader()
	_ = reader.LearnScopes(ctx, mostScopesAwaited) // the system prompt has every rule, and the next turn asks again
	bearingOn, latest, at := reader.Bearing(), h.TurnStart(), 0
	for exchange := range h.Exchanges() {
		var topic string
		for _, e := range exchange {
			topic = cmp.Or(e.Topic, topic)
		}
		if at == latest {
			topic = cmp.Or(t.topic, topic)
		}
		if said := t.history[at]; said.Role == llm.User {
			if rules = nil; !t.IsSlashCall(said.Content) {
				rules = bearingOn(said.Content, topic)
			}
			h[at].Content += narrow.Reminder(rules...)
		}
		at += len(exchange)
	}
	if len(rules) > 0 && req.Temperature == configs.DefaultTemperature {
		req.Temperature = obedientTemperature
	}
	return rules
}

// holdToRules has a reply written again, once, if it has plainly broken a rule. It stands if that fails.
func (t *turn) holdToRules(ctx context.Context, req llm.Request, reply llm.Reply, rules []string) llm.Reply {
	breach, isFound := narrow.FindBreach(rules, t.history[t.history.TurnStart()].Content, reply.Content)
	if !isFound || t.mostTokens > 0 || reply.OutOfTokens || len(reply.Calls) > 0 {
		return reply
	}
	t.emit(RetractEvent{})
	t.notice("the reply broke your rule \"" + breach.Rule + "\", so the model was asked for it again")
	correction := llm.Message{Role: llm.User, Content: breach.Correction}
	req.Messages = append(slices.Clip(req.Messages), reply.Message, correction)
	mended, err := t.stream(ctx, req)
	t.usage.Add(critic.Usage{Prompt: mended.PromptTokens, Reply: mended.ReplyTokens})
	if err == nil && strings.TrimSpace(mended.Content) != "" && len(mended.Calls) == 0 {
		return mended
	}
	t.emit(RetractEvent{})
	t.emit(TextEvent{reply.Content})
	return reply
}

// withoutCalls retells a conversation for a model that is offered no tools, and
// whose template may have no place for them.
func withoutCalls(messages []llm.Message) (plain []llm.Message) {
	called := map[string]string{}
	for i, m := range messages {
		for _, call := range m.Calls {
			called[call.ID] = call.Tool
		}
		if m.Role == llm.Tool {
			result, _, _ := strings.Cut(m.Content, "\n\n```"+tools.EditFence) // the prompt has the change itself
			if endsTurn := i+1 < len(messages) && messages[i+1].Role == llm.User; endsTurn {
				m = llm.Message{Role: llm.Assistant, Content: result}
			} else {
				intro := "(The result of " + called[m.CallID] + ", which was run for this message:)\n"
				m = llm.Message{Role: llm.User, Content: intro + result}
			}
		}
		if last := len(plain) - 1; m.Role == llm.Assistant && last >= 0 && plain[last].Role == llm.Assistant {
			plain[last].Content = strings.TrimSpace(plain[last].Content + "\n\n" + m.Content)
		} else if m.Content != "" {
			plain = append(plain, llm.Message{Role: m.Role, Content: m.Content})
		}
	}
	return plain
}
