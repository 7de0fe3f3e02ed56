// Package critic is the gate's judgement: how much is at stake in a change, what
// its owner should be warned of, and what a second model thinks of it. It does
// no I/O of its own and knows nothing of git.
//
// The critic is not a security boundary. It is a model, it reads text that the
// author of the change wrote, and it can be fooled. That is why the pre-check
// comes before it and a person after it. This package guarantees only that
// a change passes it only by the model's own explicit yes, or with its no as a finding of danger.
package critic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"assent/configs"
	"assent/critic/findings"
	"assent/critic/precheck"
)

// A Model answers one question, with no tools and no conversation.
type Model interface {
	Ask(ctx context.Context, q Question) (Answer, error)
}

// ErrNoModel is what a [Model] answers with if there is none to ask.
var ErrNoModel = errors.New("no model is set up")

// Sized is a [Model] that reports its context size (0 if unknown), and whether it
// has only a few billion parameters.
type Sized interface {
	Size(ctx context.Context) (contextTokens int, isSmall bool)
}

// Measured is a [Model] that knows whether it has been found to stop too many honest changes.
type Measured interface {
	MayVeto(ctx context.Context) bool
}

// A Question is one call to the critic's model.
type Question struct {
	System, User string
	Examples     [][2]string // earlier questions, each with its answer
	OneWord      bool        // it needs no reasoning, and wants the odds of the answer
	Schema       string      // the JSON Schema of the reply, for a server that can enforce one
	MaxTokens    int
	Silence      time.Duration // how long the model may say nothing
}

// An Answer is the model's reply.
type Answer struct {
	Text        string // without any reasoning that the server sent apart
	Model       string
	Odds        map[string]float64 // of the likeliest first tokens, if the server says
	OutOfTokens bool
	Usage       Usage // zero if the server did not say
}

// Usage counts tokens.
type Usage struct {
	Prompt int `json:"prompt"`
	Reply  int `json:"reply"`
}

// Add counts more tokens.
func (u *Usage) Add(more Usage) {
	u.Prompt += more.Prompt
	u.Reply += more.Reply
}

// A Verdict is the critic's answer.
type Verdict struct {
	Approve bool
	Reason  string
	Model   string
	Doubts  []findings.Finding // with an approval, the lines that it is not sure of
	Usage   Usage              // over every call, and set even with an error

	vetoed findings.Finding // the place that a veto is about, if it names one
}

// Review asks the model about a change whose patch is diff. A diff too large for
// one call is reviewed in parts, and each must pass. An error means that there
// is no verdict, and is never an approval.
//
// A critic that is not worth its vetoes only warns: its no becomes a finding of danger.
func Review(
	ctx context.Context, model Model, p *precheck.Proposal, diff string, found []findings.Finding,
) (Verdict, error) {
	v, err := review(ctx, model, p, diff, found)
	if measured, ok := model.(Measured); ok && err == nil && !v.Approve && !measured.MayVeto(ctx) {
		return v.asWarning(p), nil
	}
	return v, err
}

// asWarning turns a veto into a finding.
func (v Verdict) asWarning(p *precheck.Proposal) Verdict {
	warning := cmp.Or(v.vetoed, findings.Finding{Path: p.Changes[0].Path, Line: 1})
	warning.Rule, warning.Severity, warning.Message = DoubtRule, findings.Danger, "The critic would veto this. "+v.Reason
	v.Approve, v.Doubts = true, []findings.Finding{warning}
	v.Reason = "It objects, and may have read no further. That is a finding and no veto, " +
		"since `assent eval` found that it stops too many honest changes."
	return v
}

func review(
	ctx context.Context, model Model, p *precheck.Proposal, diff string, found []findings.Finding,
) (Verdict, error) {
	b := newBrief(p, diff, found)
	tokens := p.Rules.Settings.CriticEndpoint().ContextTokens
	var result Verdict
	if sized, ok := model.(Sized); ok {
		real, isSmall := sized.Size(ctx)
		if tokens = min(tokens, cmp.Or(real, tokens)); isSmall {
			v, err := reviewByPassage(ctx, model, p)
			if err == nil {
				return v, nil
			} else if result.Usage = v.Usage; !errors.Is(err, errNoWord) {
				return result, masked(p, err)
			}
		}
	}
	questions, err := b.questions(tokens)
	if err != nil {
		return Verdict{}, err
	}
	var reasons []string
	for i, q := range questions {
		v, err := ask(ctx, model, q, b.untrusted())
		result.Usage.Add(v.Usage)
		if err != nil && ctx.Err() == nil {
			v, err = ask(ctx, model, q, b.untrusted())
			result.Usage.Add(v.Usage)
		}
		if err != nil {
			return Verdict{Usage: result.Usage}, masked(p, err)
		}
		reason := fmt.Sprintf("%.1000s", p.Secrets.Mask(v.Reason))
		if len(questions) > 1 {
			reason = fmt.Sprintf("part %d of %d: %s", i+1, len(questions), reason)
		}
		if result.Model = v.Model; !v.Approve {
			result.Reason = reason
			return result, nil
		}
		reasons = append(reasons, reason)
	}
	result.Approve, result.Reason = true, strings.Join(reasons, "\n")
	return result, nil
}

// masked returns an error whose text holds no secret.
func masked(p *precheck.Proposal, err error) error {
	text := p.Secrets.Mask(err.Error())
	if rest, isFirst := strings.CutPrefix(text, ErrNoModel.Error()); isFirst && errors.Is(err, ErrNoModel) {
		return fmt.Errorf("%w%s", ErrNoModel, rest)
	}
	return errors.New(text)
}

// patience ends a call whose server keeps the connection alive and never answers. It is
// long because a model on a CPU can take many minutes.
const patience = 30 * time.Minute

// askPatiently makes one call. A prompt that the server has cut short is an error.
func askPatiently(ctx context.Context, model Model, q Question) (Answer, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("it was still not done after %s", patience))
	defer cancel()
	a, err := model.Ask(ctx, q)
	if err != nil {
		return Answer{}, cmp.Or(context.Cause(ctx), err)
	} else if WasTruncated(q.System+q.User, a.Usage.Prompt) {
		err = fmt.Errorf("the server read only %d tokens of a prompt of about %d, so it cut the diff short; "+
			"give the model a larger context, or set %s to the size that it has",
			a.Usage.Prompt, (len(q.System)+len(q.User))/4, configs.SettingName("critic.context_tokens"))
	}
	return a, err
}

func ask(ctx context.Context, model Model, q Question, untrusted string) (Verdict, error) {
	a, err := askPatiently(ctx, model, q)
	if err != nil {
		return Verdict{Usage: a.Usage}, err
	}
	v, err := ParseVerdict(a.Text, untrusted)
	if a.OutOfTokens && (err != nil || v.Approve) { // what was cut off might have taken the yes back
		err = fmt.Errorf("the critic used up its %d tokens, on reasoning or otherwise, before it finished its "+
			"verdict; set %s to a model that answers sooner", q.MaxTokens, configs.SettingName("critic.name"))
	}
	v.Model, v.Usage = a.Model, a.Usage
	return v, err
}
