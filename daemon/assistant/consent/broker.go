package consent

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"sync"

	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
)

// A Broker holds the questions that wait for the owner, one for each conversation.
// It is safe for concurrent use.
type Broker struct {
	gate  *proposals.Service
	audit *audit.Reader

	mu      sync.Mutex
	waiting map[string]*question
}

// NewBroker returns a broker that carries out answers about proposals at the gate.
func NewBroker(gate *proposals.Service) *Broker {
	return &Broker{gate: gate, audit: audit.New(gate), waiting: map[string]*question{}}
}

// A question is a call that waits for the owner. Its token works once, for what was
// shown. It is never written to a conversation, a log or a model's prompt.
type question struct {
	token    string
	proposal *proposals.Proposal // nil if the question is about an action
	settled  chan Outcome
}

// An Answer is what the owner says.
type Answer struct {
	Approved bool
	Reason   string // for a no
	Always   bool   // for a yes to an action whose card offers that
}

// An Outcome is how a question ended.
type Outcome struct {
	Answer
	Proposal   *proposals.Proposal // as it is now, if the question was about one
	Err        error               // why the answer could not be carried out
	Unanswered bool                // the time ran out, or the turn was stopped
}

// ErrToken reports a token that no conversation is waiting on.
var ErrToken = errors.New("the token is wrong, used or expired; " +
	"if it was for a proposal that is still open, approve that by its number")

// Ask calls show with a new token, and waits until the question is answered or ctx
// ends. A question about a proposal also ends when that is decided in any other way.
// For a question about an action, p is nil.
func (b *Broker) Ask(ctx context.Context, conversation string, p *proposals.Proposal, show func(token string)) Outcome {
	q := &question{token: rand.Text(), proposal: p, settled: make(chan Outcome, 1)}
	b.mu.Lock()
	b.waiting[conversation] = q
	b.mu.Unlock()
	withdraw := func(outcome Outcome) Outcome {
		if b.take(conversation, q.token) == nil {
			return <-q.settled // an answer came first, and is being carried out
		}
		return outcome
	}

	show(q.token)
	for {
		var changed <-chan struct{}
		if p != nil {
			changed = b.audit.Changed()
			if now, err := b.audit.Get(ctx, p.ID); err == nil {
				p = now
			}
			if p.State != ledger.Pending && p.State != ledger.Reviewing {
				return withdraw(Outcome{Proposal: p})
			}
		}
		select {
		case outcome := <-q.settled:
			return outcome
		case <-changed:
		case <-ctx.Done():
			// Silence is not the owner's no, so nothing is recorded and a proposal stays open.
			return withdraw(Outcome{Proposal: p, Unanswered: true})
		}
	}
}

// Answer settles the question that a conversation waits on. It returns the
// proposal, if the question was about one.
func (b *Broker) Answer(ctx context.Context, conversation, token string, answer Answer) (*proposals.Proposal, error) {
	q := b.take(conversation, token)
	if q == nil {
		return nil, ErrToken
	}
	ctx = context.WithoutCancel(ctx) // the token is spent, so the answer must count
	var p *proposals.Proposal
	var err error
	switch shown := q.proposal; {
	case shown == nil:
	case answer.Approved:
		p, err = b.gate.Approve(ctx, shown.ID, proposals.Yes{Digest: shown.Digest, Via: "chat"})
	default:
		p, err = b.gate.Deny(ctx, shown.ID, answer.Reason, "chat")
	}
	outcome := Outcome{Answer: answer, Proposal: p, Err: err}
	if err != nil {
		outcome.Proposal, _ = b.audit.Get(ctx, q.proposal.ID) // err says enough without it
		if now := outcome.Proposal; now != nil && !now.State.IsOpen() {
			outcome.Err = nil // it was decided in another way a moment before
		}
	}
	q.settled <- outcome
	return p, err
}

// take spends a token. Of an answer, a timeout and a merge, only the first gets the question.
func (b *Broker) take(conversation, token string) *question {
	b.mu.Lock()
	defer b.mu.Unlock()
	q := b.waiting[conversation]
	if q == nil || subtle.ConstantTimeCompare([]byte(q.token), []byte(token)) != 1 {
		return nil
	}
	delete(b.waiting, conversation)
	return q
}
