// Package lifecycle is the life of a proposal: its states, the events that move it, and
// what its owner may ask for in each. It does no I/O. The gate changes a state only
// through [Next], and takes a request only if [Allows] says so.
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
	Examine   Event = "examine"   // the pre-check has passed it, and the critic or verify has yet to
	Pass      Event = "pass"      // every stage of the gate has passed it
	Veto      Event = "veto"      // a stage has said no
	Hold      Event = "hold"      // a stage has given no answer
	Reopen    Event = "reopen"    // the owner sets the critic's veto aside, and is about to apply it
	Conflict  Event = "conflict"  // main has changed the same lines
	Apply     Event = "apply"     // it is on main, by an approval or by a merge that git has let through
	Deny      Event = "deny"      // the owner has said no, or has deleted its branch
	Supersede Event = "supersede" // main has the same change, or a later version has replaced it
)

// A Request is something that the owner asks for. A denial is just the event [Deny].
type Request string

// The requests, each named as in "it cannot be approved".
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

type in = []ledger.State

var events = map[Event]struct {
	from in
	to   ledger.State
}{
	Examine:   {in{draft, reviewing, pending, held, conflicted, vetoed}, reviewing},
	Pass:      {in{draft, reviewing, pending, held, conflicted, vetoed}, pending},
	Veto:      {in{draft, reviewing, pending, held, conflicted, vetoed}, vetoed},
	Hold:      {in{reviewing}, held},
	Reopen:    {in{vetoed}, held},
	Conflict:  {in{reviewing, pending, held}, conflicted},
	Apply:     {in{reviewing, pending, held, conflicted, vetoed, denied}, applied},
	Deny:      {in{reviewing, pending, held, conflicted}, denied},
	Supersede: {in{reviewing, pending, held, conflicted}, superseded},
}

var requests = map[Request]in{
	Approve:  {reviewing, pending}, // one that is reviewing is waited for
	Override: {reviewing, pending, held, vetoed},
	Review:   {reviewing, pending, held, vetoed},
	Revise:   {reviewing, pending, held, conflicted, vetoed},
	Revert:   {applied},
}

// Next returns the state that an event leads to, or an error if it cannot happen in this one.
func Next(state ledger.State, e Event) (ledger.State, error) {
	if !slices.Contains(events[e].from, state) {
		return state, fmt.Errorf("a proposal that is %q has no event %q", state, e)
	}
	return events[e].to, nil
}

// Allows reports whether the owner may ask for something now. Of vetoes, only the
// critic's can be overridden.
func Allows(p *ledger.Summary, r Request) bool {
	if r == Override && p.State == vetoed && (!p.VetoedBy(ledger.Critic) || p.VetoedBy(ledger.Verify)) {
		return false
	}
	return slices.Contains(requests[r], p.State)
}
