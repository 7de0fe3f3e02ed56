package agent

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"time"

	"assent/daemon/proposals"
	"assent/daemon/tools"
	"assent/gitops/ledger"
)

// A question is a proposal that a chat has shown its owner and waits on. Its
// token works once, for the digest that was shown, and lives only in memory and
// in that one stream: never in a stored conversation, a log or a model's prompt.
type question struct {
	token    string
	proposal *proposals.Proposal
	answered chan tools.Result
}

// ErrToken reports a token that no conversation is waiting on.
var ErrToken = errors.New("the token is wrong, used or expired; if the proposal is still open, approve it by its number")

// Answer settles the question that a conversation waits on, and resumes its stream.
func (a *Agent) Answer(ctx context.Context, conversation, token string, approved bool, reason string) (*proposals.Proposal, error) {
	q := a.take(conversation, token)
	if q == nil {
		return nil, ErrToken
	}
	ctx = context.WithoutCancel(ctx) // the token is spent, so the answer must count
	var p *proposals.Proposal
	var err error
	if approved {
		p, err = a.gate.Approve(ctx, q.proposal.ID, proposals.Yes{Digest: q.proposal.Digest, Via: "chat"})
	} else {
		p, err = a.gate.Deny(ctx, q.proposal.ID, reason, "chat")
	}
	if err == nil {
		q.answered <- tools.Outcome(p)
		return p, nil
	}
	result := tools.Failure(err)
	if now, _ := a.gate.Get(ctx, q.proposal.ID); now != nil && !now.State.IsOpen() {
		result = tools.Outcome(now) // it was settled another way a moment before
	} else {
		result.Proposal = now
	}
	q.answered <- result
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

// ask shows the owner a pending proposal, and waits for it to be settled: with
// the token, or in any of the other ways.
func (t *turn) ask(ctx context.Context, call CallEvent, p *proposals.Proposal) tools.Result {
	q := &question{token: rand.Text(), proposal: p, answered: make(chan tools.Result, 1)}
	t.mu.Lock()
	t.asking[t.conversation.ID] = q
	t.mu.Unlock()
	settle := func(result tools.Result) tools.Result {
		if t.take(t.conversation.ID, q.token) == nil {
			return <-q.answered // an answer got in first, and is being carried out
		}
		return result
	}

	patience := t.version.Config.Settings.Approval.Timeout
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	deadline, _ := waiting.Deadline()
	t.emit(RequestEvent{call, q.token, deadline.UTC().Truncate(time.Millisecond), p})
	for {
		changed := t.gate.Changed()
		if now, err := t.gate.Get(waiting, p.ID); err == nil {
			if p = now; p.State != ledger.Pending && p.State != ledger.Reviewing {
				return settle(tools.Outcome(p))
			}
		}
		select {
		case result := <-q.answered:
			return result
		case <-changed:
		case <-waiting.Done():
			// Silence is not the owner's no, so nothing is recorded and the branch stays.
			return settle(tools.Result{Status: tools.Timeout, Proposal: p, Content: fmt.Sprintf(
				"The owner did not answer, so the call is denied and nothing changed. Proposal %d stays open, and they can still approve it.", p.ID)})
		}
	}
}
