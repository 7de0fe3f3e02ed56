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

// A Broker holds the questions that wait for the owner, one for each conversation. It is safe for concurrent use.
type Broker struct {
	gate  *proposals.Service
	audit *audit.Reader

	mu      sync.Mutex
	waiting map[string]*question
}

// NewBroker returns a Broker that approves and denies proposals through gate.
func NewBroker(gate *proposals.Service) *Broker {
	return &Broker{gate: gate, audit: audit.New(gate), waiting: map[string]*question{}}
}

// A question is a tool call that waits for the owner's answer. Its token works once, and only for what was shown. The
// token is never written to a conversation, a log or a model's prompt.
type question struct {
	token    string
	proposal *proposals.Proposal // nil if the question is about an action
	settled  chan Outcome
}

// An Answer is the owner's reply to a question.
type Answer struct {
	Approved bool
	Reason   string // why the owner said no
	Always   bool   // allow the tool for the rest of the conversation, if its card offered that
}

// An Outcome is how a question ended.
type Outcome struct {
	Answer
	Proposal   *proposals.Proposal // as it is now, if the question was about one
	Err        error               // why the answer could not be carried out
	Unanswered bool                // the time ran out, or the turn was stopped
}

// ErrToken is returned by Answer if the conversation has no waiting question with that token.
var ErrToken = errors.New("the token is wrong, used or expired; " +
	"if it was for a proposal that is still open, approve that by its number")

// Ask calls show with a new token, and waits until the question is answered or ctx ends. p is the proposal in
// question, or nil for an action. Ask also returns when p is decided elsewhere, such as on the command line.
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
			// No answer is not a denial, so nothing is recorded and a proposal stays open.
			return withdraw(Outcome{Proposal: p, Unanswered: true})
		}
	}
}

// Answer answers the question that a conversation waits on. It returns the proposal, if the question had one.
func (b *Broker) Answer(ctx context.Context, conversation, token string, answer Answer) (*proposals.Proposal, error) {
	q := b.take(conversation, token)
	if q == nil {
		return nil, ErrToken
	}
	ctx = context.WithoutCancel(ctx) // the token cannot be used again, so finish even if the client leaves
	var p *proposals.Proposal
	var err error
	shown := q.proposal
	switch {
	case shown == nil:
	case answer.Approved:
		p, err = b.gate.Approve(ctx, shown.ID, proposals.Yes{Digest: shown.Digest, Via: "chat"})
	default:
		p, err = b.gate.Deny(ctx, shown.ID, answer.Reason, "chat")
	}
	outcome := Outcome{Answer: answer, Proposal: p, Err: err}
	if err != nil {
		outcome.Proposal, _ = b.audit.Get(ctx, shown.ID) // err can be reported without the proposal
		if now := outcome.Proposal; now != nil && !now.State.IsOpen() {
			outcome.Err = nil // the owner had just decided it elsewhere, which is no failure
		}
	}
	q.settled <- outcome
	return p, err
}

// take removes and returns the waiting question if token matches, or else nil. If an answer, a timeout and a merge
// race, only the first gets the question.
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
