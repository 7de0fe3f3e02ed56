// Package proposals is the only way for a change to reach main, other than the owner's own commit. A change enters
// through [Service.Submit] or [Service.Capture], or is adopted from a branch. It passes the gate, and reaches main only
// in [Service.Approve], which needs the digest that the owner was shown. [Service.ApproveByPolicy] is the one
// exception, and [Service.CommitOwn] makes the owner's own commits. Package lifecycle defines a proposal's states.
//
// This is a security boundary for its callers: chat tools, HTTP clients and the CLI. It is none against a program that
// can write the repository and merge a branch itself. Such a merge is recorded, not prevented.
//
// All state is in git. Each write takes the repository's lock, reconciles the ledger with the refs, and then does its
// work. So any number of processes can share a home, and any of them can be killed. The lock is never held while a
// model is asked or source is verified.
package proposals

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"assent/configs"
	"assent/critic"
	"assent/daemon/home"
	"assent/daemon/wake"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/rs/zerolog"
)

// A Service is the gate of one home. It is safe for concurrent use.
type Service struct {
	home       *home.Home
	critics    func(configs.Endpoint) critic.Model
	verifier   Verifier
	pullRemote RemotePull
	places     Places // set only in the guard's home
	log        zerolog.Logger
	homeWord   func() string // the home's folder, as a command names it

	mu      sync.Mutex
	seen    string // [View.sum] of the latest view
	changed wake.Signal
}

// New returns the gate of a home. It calls critics with main's settings each time that a change needs the critic.
func New(h *home.Home, critics func(configs.Endpoint) critic.Model, verifier Verifier, log zerolog.Logger) *Service {
	return &Service{
		home: h, critics: critics, verifier: verifier, log: log,
		pullRemote: func(context.Context) string { return "" },
		homeWord:   sync.OnceValue(func() string { return texts.ShellPath(h.Repo.Dir()) }),
	}
}

// Home returns the home that the gate guards.
func (s *Service) Home() *home.Home { return s.home }

// Changed returns a channel that is closed when main, the ledger or a proposal's branch is next seen to move. Get the
// channel before you read the state that you wait on.
func (s *Service) Changed() <-chan struct{} { return s.changed.Next() }

func (s *Service) announce(sum string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if sum != s.seen {
		s.seen = sum
		s.changed.Send()
	}
}

// The kinds of refusal, for [errors.Is]. Any other error is a failure.
var (
	ErrNotFound = ledger.ErrNotFound
	// ErrInvalid is a request that could never succeed as it is.
	ErrInvalid = errors.New("invalid request")
	// ErrConflict is a request that does not fit the current state.
	ErrConflict = errors.New("conflict")
	// ErrRepeat is a change that its author was told not to send again.
	ErrRepeat = fmt.Errorf("%w: sent before", ErrConflict)
	// ErrFull is a new proposal while too many are open.
	ErrFull = errors.New("too many open proposals")
)

type refusal struct {
	kind    error
	message string
	advice  string // what to do next, as commands for a terminal
}

func (r *refusal) Error() string { return strings.TrimSuffix(r.message+"\n"+r.advice, "\n") }
func (r *refusal) Unwrap() error { return r.kind }

// Refuse returns an error with a formatted message that matches kind, such as [ErrInvalid], in [errors.Is].
func Refuse(kind error, format string, args ...any) error {
	return &refusal{kind: kind, message: fmt.Sprintf(format, args...)}
}

// WithoutAdvice returns an error's message without the advice that the proposal's card also has.
func WithoutAdvice(err error) string {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.message
	}
	return err.Error()
}
