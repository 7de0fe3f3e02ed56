package agent

import (
	"context"
	"fmt"
	"slices"
	"time"

	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools"
	"assent/daemon/gate/proposals"
	"assent/texts"
)

// consentCall returns what [consent.Decide] needs to know before a call of tool is made.
func (t *turn) consentCall(tool tools.Tool) consent.Call {
	c := tool.ConsentCall(t.version.Config, t.Audience)
	c.FailedEdits = t.failedEdits
	c.Unlisted = t.ScheduledRun != nil && !t.ScheduledRun.Schedule.MayUse(tool.Name)
	return c
}

func (t *turn) isWithheld(tool tools.Tool) bool {
	return tool.Withheld(t.version.Config, t.consentCall(tool)) != ""
}

// withConsent refuses, runs, leaves waiting or asks about a pending call, as [consent.Decide] says. If the owner also
// allows the tool's later calls, always is the tool's name.
func (t *turn) withConsent(
	ctx context.Context, tool tools.Tool, call CallEvent, pending tools.Result,
) (result tools.Result, always string) {
	request, action := RequestEvent{CallEvent: call, Proposal: pending.Proposal}, pending.Action
	if action != nil {
		request.Arguments, request.Card, request.Caution = action.Arguments, action.Card, action.Caution
	}
	offersAlways := request.Card != nil && request.Card.Always != ""
	c := t.consentCall(tool)
	c.ReadWeb = len(t.History.URLs()) > 0
	c.Always = offersAlways && slices.ContainsFunc(t.History, func(e Entry) bool { return e.Always == tool.Name })
	c.NeedsYes, c.Caution = action == nil || request.Caution != "", request.Caution

	decision, why := consent.Decide(c)
	switch {
	case decision == consent.Refuse:
		return tools.Result{Status: tools.Refused, Content: why}, ""
	case decision == consent.Run:
		result = action.Run(ctx)
		if result.Status != tools.Pending {
			return result, ""
		}
		t.notice(result.Content) // the gate would not apply the memory unasked, so ask after all
		return t.withConsent(ctx, tool, call, result)
	case decision == consent.Leave,
		pending.Proposal != nil && pending.Proposal.ID == 0: // a follower's proposal is decided in the leading home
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

// ask shows the owner a request, and waits for the answer or for approval.timeout.
func (t *turn) ask(ctx context.Context, request RequestEvent) consent.Outcome {
	deadline := time.Now().Add(t.version.Config.Settings.Approval.Timeout)
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	return t.broker.Ask(ctx, t.Conversation, request.Proposal, func(token string) {
		request.Token, request.ExpiresAt = token, deadline.UTC().Truncate(time.Millisecond)
		t.Emit(request)
	})
}

const unanswered = "The owner did not answer, so the call is denied and nothing changed."

// askToAct runs an action if the owner says yes. It refuses, without asking, an action that was not allowed earlier
// in the turn.
func (t *turn) askToAct(ctx context.Context, request RequestEvent, action *tools.Action) (_ tools.Result, always bool) {
	key := request.Tool + texts.JSON(request.Arguments)
	if why, isRepeat := t.repeats[key]; isRepeat {
		return tools.Result{Status: tools.Refused, Content: why, IsRepeat: true}, false
	}
	result := tools.Result{Status: tools.Denied, Content: "The owner denied the call, so it was not run."}
	outcome := t.ask(ctx, request)
	switch {
	case outcome.Approved:
		t.Emit(ProgressEvent{request.CallID, "running"})
		return action.Run(ctx), outcome.Always
	case outcome.Unanswered:
		result = tools.Result{Status: tools.Timeout, Content: unanswered}
	case texts.Clean(outcome.Reason) != "":
		result.Content += " The reason: " + texts.Clean(outcome.Reason)
	}
	t.forbidRepeat(key, result)
	return result, false
}

// proposalResult returns the result that tells the model how the owner answered its proposal.
func (t *turn) proposalResult(ctx context.Context, shown *proposals.Proposal, outcome consent.Outcome) tools.Result {
	p := outcome.Proposal
	if p != nil && p.IsOutline() { // the ledger drops a denied memory's text, but this chat still shows it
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
