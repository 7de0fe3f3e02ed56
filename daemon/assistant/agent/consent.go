package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools"
	"assent/daemon/gate/proposals"
	"assent/texts"
)

// facts returns what is known of a call of a tool before the call is made.
func (t *turn) facts(tool tools.Tool) consent.Call {
	return consent.Call{
		Tool: tool.Name, Kind: tool.Kind, Served: tool.Served, Settings: t.version.Config.Settings,
		Audience: t.audience, Setbacks: t.setbacks,
		Unlisted: t.scheduled != nil && !t.scheduled.Schedule.MayUse(tool.Name),
	}
}

// withheld says why the model cannot have a tool now, or returns "".
func (t *turn) withheld(tool tools.Tool) string {
	if decision, why := consent.Decide(t.facts(tool)); decision == consent.Refuse {
		return why
	}
	return tool.Unavailable(t.version.Config)
}

// withConsent takes a prepared call to its end, as [consent.Decide] says. If the
// owner's yes also covers later calls, always is the tool's name.
func (t *turn) withConsent(
	ctx context.Context, tool tools.Tool, call CallEvent, pending tools.Result,
) (result tools.Result, always string) {
	request, action := RequestEvent{CallEvent: call, Proposal: pending.Proposal}, pending.Action
	if action != nil {
		request.Arguments, request.Card, request.Caution = action.Arguments, action.Card, action.Caution
	}
	offersAlways := request.Card != nil && request.Card.Always != ""
	facts := t.facts(tool)
	facts.ReadWeb, facts.Always = len(t.history.URLs()) > 0, offersAlways && t.history.alwaysAllows(tool.Name)
	facts.NeedsYes, facts.Caution = action == nil || request.Caution != "", request.Caution

	switch decision, why := consent.Decide(facts); {
	case decision == consent.Refuse:
		return tools.Result{Status: tools.Refused, Content: why}, ""
	case decision == consent.Run:
		if result = action.Run(ctx); result.Status != tools.Pending {
			return result, ""
		}
		t.notice(result.Content) // the gate did not take the memory unasked, so it needs a yes after all
		return t.withConsent(ctx, tool, call, result)
	case decision == consent.Leave,
		pending.Proposal != nil && pending.Proposal.ID == 0: // the leading home decides a follower's proposal
		return pending, ""
	case pending.Proposal != nil:
		return t.proposalResult(ctx, pending.Proposal, t.ask(ctx, request)), ""
	}
	result, isAlways := t.askToAct(ctx, request, action)
	if isAlways && offersAlways {
		always = tool.Name
	}
	return result, always
}

// ask shows the owner a request, and waits until it is settled or the time is up.
func (t *turn) ask(ctx context.Context, request RequestEvent) consent.Outcome {
	deadline := time.Now().Add(t.version.Config.Settings.Approval.Timeout)
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	return t.broker.Ask(ctx, t.conversation, request.Proposal, func(token string) {
		request.Token, request.ExpiresAt = token, deadline.UTC().Truncate(time.Millisecond)
		t.emit(request)
	})
}

const unanswered = "The owner did not answer, so the call is denied and nothing changed."

// askToAct runs an action if the owner says yes. It does not ask the same twice in a turn.
func (t *turn) askToAct(ctx context.Context, request RequestEvent, action *tools.Action) (_ tools.Result, always bool) {
	shown, _ := json.Marshal(request.Arguments) // they are on their way to a client as JSON
	key := request.Tool + string(shown)
	if why, isRepeat := t.repeats[key]; isRepeat {
		return tools.Result{Status: tools.Refused, Content: why, IsRepeat: true}, false
	}
	result := tools.Result{Status: tools.Denied, Content: "The owner denied the call, so it was not run."}
	switch outcome := t.ask(ctx, request); {
	case outcome.Approved:
		t.emit(ProgressEvent{request.CallID, "running"})
		return action.Run(ctx), outcome.Always
	case outcome.Unanswered:
		result = tools.Result{Status: tools.Timeout, Content: unanswered}
	case texts.Clean(outcome.Reason) != "":
		result.Content += " The reason: " + texts.Clean(outcome.Reason)
	}
	t.refuseRepeat(key, result)
	return result, false
}

// proposalResult tells the model how the question about its proposal ended.
func (t *turn) proposalResult(ctx context.Context, shown *proposals.Proposal, outcome consent.Outcome) tools.Result {
	p := outcome.Proposal
	if p != nil && p.IsOutline() { // the chat that showed it goes on showing what was denied
		p = new(*p)
		p.Title, p.Justification, p.Diff = shown.Title, shown.Justification, shown.Diff
	}
	switch {
	case outcome.Unanswered:
		content := fmt.Sprintf("%s Proposal %d stays open, and they can still approve it.", unanswered, p.ID)
		return tools.Result{Status: tools.Timeout, Proposal: p, Content: content}
	case outcome.Err != nil:
		result := tools.Failure(outcome.Err)
		result.Proposal = p
		return result
	}
	return t.kit.Outcome(ctx, p)
}
