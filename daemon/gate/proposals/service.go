// Package proposals is the one way in. Every change that is not the owner's own
// commit starts in [Service.Submit] or is adopted from a branch, passes the same
// gate, and reaches main only in [Service.Approve], with a person's yes for the
// digest that they were shown. [Service.ApproveByPolicy] is the one exception.
// [Service.CommitOwn] makes an owner's own commit for them.
// The package lifecycle has the states that it goes through.
//
// That is a boundary for callers of this package: chat tools, HTTP clients and
// the CLI. It is none against a program that can write the repository, which
// can merge a branch itself; such a merge is recorded, not prevented.
//
// All state is in git. Each write takes the repository's lock, reconciles the
// ledger with the refs, and then does its work, so any number of processes can
// share a home, and any of them can be killed. The lock is never held while a
// model is asked or source is verified.
package proposals

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"assent/configs"
	"assent/critic"
	"assent/daemon/home"
	"assent/gitops/ledger"

	"github.com/rs/zerolog"
)

// A Service is the gate of one home. It is safe for concurrent use.
type Service struct {
	home       *home.Home
	critics    func(configs.Endpoint) critic.Model
	verifier   Verifier
	pullRemote RemotePull
	log        zerolog.Logger

	targets atomic.Pointer[[]string] // of the open proposals, as last read

	mu      sync.Mutex
	seen    string // the sum of the latest view
	changed chan struct{}
}

// New returns the gate of a home. Critics is asked for the model that main's
// settings name, each time a change needs one.
func New(h *home.Home, critics func(configs.Endpoint) critic.Model, verifier Verifier, log zerolog.Logger) *Service {
	return &Service{
		home: h, critics: critics, verifier: verifier, log: log, changed: make(chan struct{}),
		pullRemote: func(context.Context) string { return "" },
	}
}

// Home returns the home that this is the gate of.
func (s *Service) Home() *home.Home { return s.home }

// Changed returns a channel that is closed once main, the ledger or a proposal's
// branch is seen to have moved. Take it before reading the state that you wait on.
func (s *Service) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changed
}

func (s *Service) announce(sum string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if sum != s.seen {
		close(s.changed)
		s.seen, s.changed = sum, make(chan struct{})
	}
}

// The kinds of refusal, for [errors.Is]. Any other error is a failure.
var (
	ErrNotFound = ledger.ErrNotFound
	// ErrInvalid is a request that could never succeed as it is.
	ErrInvalid = errors.New("invalid request")
	// ErrConflict is one that does not fit the present state of things.
	ErrConflict = errors.New("conflict")
	// ErrRepeat is a change that its author was told not to send again.
	ErrRepeat = fmt.Errorf("%w: sent before", ErrConflict)
	// ErrFull is a new proposal, when too many are open.
	ErrFull = errors.New("too many open proposals")
)

type refusal struct {
	kind    error
	message string
}

func (r *refusal) Error() string { return r.message }
func (r *refusal) Unwrap() error { return r.kind }

// Refuse returns an error of one of those kinds.
func Refuse(kind error, format string, args ...any) error {
	return &refusal{kind, fmt.Sprintf(format, args...)}
}
