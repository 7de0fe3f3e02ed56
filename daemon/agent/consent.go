package agent

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"assent/configs"
	"assent/daemon/proposals"
	"assent/daemon/tools"
	"assent/gitops/ledger"
)

// A question is a call that a chat has shown its owner and waits on. Its token
// works once, for what was shown, and lives only in memory and in that one
// stream: never in a stored conversation, a log or a model's prompt.
type question struct {
	token    string
	proposal *proposals.Proposal // nil if it is about an action
	answered chan answered
}

// An Answer is what the owner says to a [RequestEvent].
type Answer struct {
	Approved bool
	Reason   string // for a no
	Always   bool   // for a yes to a repeatable action; otherwise it means nothing
}

// answered is an answer and, for a proposal, what came of it.
type answered struct {
	Answer
	result tools.Result
}

// ErrToken reports a token that no conversation is waiting on.
var ErrToken = errors.New("the token is wrong, used or expired; if it was for a proposal that is still open, approve that by its number")

// Answer settles the question that a conversation waits on, and resumes its
// stream. It returns the proposal, if the question was about one.
func (a *Agent) Answer(ctx context.Context, conversation, token string, answer Answer) (*proposals.Proposal, error) {
	q := a.take(conversation, token)
	if q == nil {
		return nil, ErrToken
	}
	if q.proposal == nil {
		q.answered <- answered{Answer: answer}
		return nil, nil
	}
	ctx = context.WithoutCancel(ctx) // the token is spent, so the answer must count
	gate := a.kit.Gate
	var p *proposals.Proposal
	var err error
	if answer.Approved {
		p, err = gate.Approve(ctx, q.proposal.ID, proposals.Yes{Digest: q.proposal.Digest, Via: "chat"})
	} else {
		p, err = gate.Deny(ctx, q.proposal.ID, answer.Reason, "chat")
	}
	if err == nil {
		q.answered <- answered{result: tools.Outcome(p)}
		return p, nil
	}
	result := tools.Failure(err)
	if now, _ := gate.Get(ctx, q.proposal.ID); now != nil && !now.State.IsOpen() {
		result = tools.Outcome(now) // it was settled another way a moment before
	} else {
		result.Proposal = now
	}
	q.answered <- answered{result: result}
	return nil, err
}

// take spends a token. Of an answer, a timeout and a merge, only the first gets it.
func (a *Agent) take(conversation, token string) *question {
	a.mu.Lock()
	defer a.mu.Unlock()
	q := a.asking[conversation]
	if q == nil || subtle.ConstantTimeCompare([]byte(q.token), []byte(token)) != 1 {
		return nil
	}
	delete(a.asking, conversation)
	return q
}

// withConsent takes a pending call to its end. It reports whether the owner's
// yes covers the tool's later calls too.
func (t *turn) withConsent(ctx context.Context, tool tools.Tool, call CallEvent, pending tools.Result) (result tools.Result, always bool) {
	request, action := RequestEvent{CallEvent: call, Proposal: pending.Proposal}, pending.Action
	if action != nil {
		allowed := tool.Policy(t.version.Config.Settings) == configs.Allow || action.Repeatable && t.conversation.alwaysAllows(tool.Name)
		request.Arguments = action.Arguments
		isOthersMemory := t.audience == program && pending.Proposal != nil
		if request.Caution = action.Caution; allowed && action.Caution == "" && !isOthersMemory {
			if result = action.Do(ctx); result.Status != tools.Pending {
				return result, false
			}
			pending = result
			t.emit(NoticeEvent{result.Content})
		}
	}
	if isElsewhere := pending.Proposal != nil && pending.Proposal.ID == 0; t.audience != Present || isElsewhere {
		if pending.Proposal == nil {
			return tools.Result{Status: tools.Refused, Content: request.Caution + " That needs the owner's yes, and nobody can be asked here."}, false
		}
		return pending, false
	}
	shown, _ := json.Marshal(request.Arguments) // they are on their way to a client as JSON
	key := tool.Name + string(shown)
	if why, isRepeat := t.repeats[key]; isRepeat {
		return tools.Result{Status: tools.Refused, Content: why}, false
	}
	a := t.ask(ctx, request)
	if result = a.result; a.Approved {
		return action.Do(ctx), a.Always && action.Repeatable
	} else if result.Status == "" {
		result = tools.Result{Status: tools.Denied, Content: "The owner denied the call, so it was not run."}
		if reason := ledger.Clean(a.Reason); reason != "" {
			result.Content += " The reason: " + reason
		}
	}
	if request.Proposal == nil { // the gate knows a proposal again by its digest
		t.refuseRepeat(key, result)
	}
	return result, false
}

// ask shows the owner a request, and waits for it to be settled: with the token
// or, for a proposal, in any of the other ways.
func (t *turn) ask(ctx context.Context, request RequestEvent) answered {
	p := request.Proposal
	q := &question{token: rand.Text(), proposal: p, answered: make(chan answered, 1)}
	t.mu.Lock()
	t.asking[t.conversation.ID] = q
	t.mu.Unlock()
	settle := func(result tools.Result) answered {
		if t.take(t.conversation.ID, q.token) == nil {
			return <-q.answered // an answer got in first, and is being carried out
		}
		return answered{result: result}
	}

	waiting, cancel := context.WithTimeout(ctx, t.version.Config.Settings.Approval.Timeout)
	defer cancel()
	deadline, _ := waiting.Deadline()
	request.Token, request.ExpiresAt = q.token, deadline.UTC().Truncate(time.Millisecond)
	t.emit(request)
	for {
		var changed <-chan struct{}
		silence := "The owner did not answer, so the call is denied and nothing changed."
		if p != nil {
			changed = t.kit.Gate.Changed()
			if now, err := t.kit.Gate.Get(waiting, p.ID); err == nil {
				if p = now; p.State != ledger.Pending && p.State != ledger.Reviewing {
					return settle(tools.Outcome(p))
				}
			}
			// Silence is not the owner's no, so nothing is recorded and the branch stays.
			silence += fmt.Sprintf(" Proposal %d stays open, and they can still approve it.", p.ID)
		}
		select {
		case a := <-q.answered:
			return a
		case <-changed:
		case <-waiting.Done():
			return settle(tools.Result{Status: tools.Timeout, Proposal: p, Content: silence})
		}
	}
}
