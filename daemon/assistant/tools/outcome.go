package tools

import (
	"context"
	"fmt"

	"assent/daemon/gate/lifecycle"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
)

// propose submits a tool's edits to the gate, and returns the outcome for the model.
func (c *Call) propose(ctx context.Context, req proposals.Request) (Result, error) {
	req.Actor, req.URLs, req.Repeats, req.Typed = ledger.Assistant, c.URLs, c.Repeats, c.IsTyped
	p, err := c.Gate.Submit(ctx, req)
	if p == nil || err != nil && ctx.Err() == nil {
		return Result{}, err
	}
	return c.Outcome(ctx, p), nil // the proposal exists even if the turn was stopped during its review
}

// WhyNoEffect returns what to tell a model about the settings that an applied proposal changes in vain, or "".
func WhyNoEffect(p *proposals.Proposal) (text string) {
	for _, row := range p.Card.NoEffect() {
		text += " Tell the owner this: " + row.Text + "."
	}
	return text
}

// Outcome returns the result that tells a model what state its proposal is in, and why.
func (k *Kit) Outcome(ctx context.Context, p *proposals.Proposal) Result {
	say := func(status Status, format string, args ...any) Result {
		return Result{Status: status, Proposal: p, Content: p.Name() + " " + fmt.Sprintf(format, args...)}
	}
	switch p.State {
	case ledger.Applied:
		effect := " It is in force from now on."
		if err := k.Home.CheckInForce(context.WithoutCancel(ctx), p.Commit); err != nil {
			effect = " It is not in force yet. Tell the owner why: " + err.Error()
		} else if why := WhyNoEffect(p); why != "" {
			effect = why
		} else if _, isSource := p.Verdict(ledger.Verify); isSource {
			effect = " If it is your own source, the daemon builds it and restarts after this turn."
		}
		return say(OK, "was approved and applied.%s\n\n%s", effect, fence(EditFence, Edit{p.ID, p.Commit, p.Diff}))
	case ledger.Vetoed:
		if p.VetoedBy(ledger.Verify) {
			return say(Vetoed, "was vetoed, and nothing changed. Fix this, and send the whole change again: %s",
				p.Reason)
		}
		if p.VetoedBy(ledger.Critic) {
			v, _ := p.Verdict(ledger.Critic)
			return say(Vetoed, "was vetoed by the critic, and nothing changed. Do not send it again. The reason: %s",
				v.Reason)
		}
		return say(Vetoed, "was vetoed by the pre-check, and nothing changed. The rule is %s", p.Reason)
	case ledger.Denied:
		if p.Reason == "" {
			return say(Denied, "was denied by the owner, and nothing changed.")
		}
		return say(Denied, "was denied by the owner, and nothing changed. The reason: %s", p.Reason)
	case ledger.Held:
		return say(Held, "is held, and nothing has changed yet: %s\nWhat the owner can do: %s",
			p.Reason, lifecycle.Advice(&p.Summary))
	case ledger.Conflicted:
		return say(Refused, "is conflicted, and nothing changed: %s. Read the file again and propose afresh.", p.Reason)
	case ledger.Superseded:
		if p.RevisedBy != 0 {
			return say(Denied, "was edited by the owner, whose version is proposal %d. Do not send it again.",
				p.RevisedBy)
		}
		return say(Refused, "was superseded and not applied: %s.", p.Reason)
	default:
		if p.ID == 0 {
			return say(Pending, "goes to the leading home as the branch %s, to be judged and approved there. "+
				"Nothing has changed yet.", p.Branch)
		} else if p.NeedsSignature {
			return say(Pending, "waits for the owner's signature, and nothing has changed yet. "+
				"Tell them to run `%s` in a terminal.", p.Command("approve"))
		}
		return say(Pending, "waits for the owner, and nothing has changed yet.")
	}
}
