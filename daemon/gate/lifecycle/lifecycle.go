// Package lifecycle is the state machine of a proposal: its states, the events that change them, and what the owner may
// request in each. It does no I/O. The gate changes a state only through [Next], and accepts a request only if [Allows]
// does.
//
// A proposal is open, and has a branch, while it is reviewing, pending, held or conflicted.
package lifecycle

import (
	"fmt"
	"slices"

	"assent/gitops/ledger"
)

// An Event is something that happens to a proposal.
type Event string

// The events.
const (
	Examine   Event = "examine"   // it has passed the pre-check, and waits for the critic or verify
	Pass      Event = "pass"      // every stage of the gate has passed it
	Veto      Event = "veto"      // a stage of the gate has rejected it
	Hold      Event = "hold"      // the critic or verify has failed to give a verdict
	Reopen    Event = "reopen"    // the owner overrides the critic's veto, just before it is applied
	Conflict  Event = "conflict"  // main has changed the same lines
	Apply     Event = "apply"     // it has reached main, by an approval or by the owner's own git merge
	Deny      Event = "deny"      // the owner has rejected it, or has deleted its branch
	Supersede Event = "supersede" // main has the same change, or a later version has replaced it
)

// A Request is something that the owner asks the gate to do. Denying needs no Request: it is the event [Deny].
type Request string

// The requests. Each value is the word for an error message, as in "it cannot be approved".
const (
	Approve  Request = "approved"
	Override Request = "overridden" // approve it, though the critic or verify has not passed it
	Review   Request = "reviewed"   // run the gate again
	Revise   Request = "edited"     // replace it with the owner's own version
	Revert   Request = "reverted"
)

const (
	draft      ledger.State = "" // not yet in the ledger
	reviewing               = ledger.Reviewing
	pending                 = ledger.Pending
	held                    = ledger.Held
	conflicted              = ledger.Conflicted
	vetoed                  = ledger.Vetoed
	denied                  = ledger.Denied
	applied                 = ledger.Applied
	superseded              = ledger.Superseded
)

type states = []ledger.State

// events gives, for each event, the states in which it can happen and the state that it leads to.
var events = map[Event]struct {
	from states
	to   ledger.State
}{
	Examine:   {states{draft, reviewing, pending, held, conflicted, vetoed}, reviewing},
	Pass:      {states{draft, reviewing, pending, held, conflicted, vetoed}, pending},
	Veto:      {states{draft, reviewing, pending, held, conflicted, vetoed}, vetoed},
	Hold:      {states{reviewing}, held},
	Reopen:    {states{vetoed}, held},
	Conflict:  {states{reviewing, pending, held}, conflicted},
	Apply:     {states{reviewing, pending, held, conflicted, vetoed, denied}, applied},
	Deny:      {states{reviewing, pending, held, conflicted}, denied},
	Supersede: {states{reviewing, pending, held, conflicted}, superseded},
}

// requests gives the states in which each request is allowed.
var requests = map[Request]states{
	Approve:  {reviewing, pending}, // an approval waits for a running review to finish
	Override: {reviewing, pending, held, vetoed},
	Review:   {reviewing, pending, held, vetoed},
	Revise:   {reviewing, pending, held, conflicted, vetoed},
	Revert:   {applied},
}

// Next returns the state after an event, or an error if the event cannot happen in the given state.
func Next(state ledger.State, e Event) (ledger.State, error) {
	if !slices.Contains(events[e].from, state) {
		return state, fmt.Errorf("a proposal that is %q has no event %q", state, e)
	}
	return events[e].to, nil
}

// Allows reports whether the owner may make a request in p's current state. Only the critic's veto can be overridden,
// not that of the pre-check or verify.
func Allows(p *ledger.Summary, r Request) bool {
	if r == Override && p.State == vetoed && (!p.VetoedBy(ledger.Critic) || p.VetoedBy(ledger.Verify)) {
		return false
	}
	return slices.Contains(requests[r], p.State)
}
