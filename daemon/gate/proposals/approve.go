package proposals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/daemon/gate/lifecycle"
	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// A Yes is the owner's approval of the change that they were shown.
type Yes struct {
	Digest   string
	Via      string // for the record: chat, cli or http
	Override string // the reason for approving despite a veto or a missing verdict
	// Signer signs the approval if main lists approvers. In such a home, a Yes without a Signer is refused.
	Signer *proof.Signer

	byPolicy bool // set by [Service.ApproveByPolicy]
}

// Request returns [lifecycle.Override] if y gives a reason to override, and otherwise [lifecycle.Approve].
func (y Yes) Request() lifecycle.Request {
	if texts.Clean(y.Override) != "" {
		return lifecycle.Override
	}
	return lifecycle.Approve
}

// Check returns nil if p's state allows the request. Otherwise its error says why not, and what the owner can do.
func Check(p *ledger.Summary, r lifecycle.Request) error {
	if lifecycle.Allows(p, r) {
		return nil
	} else if r == lifecycle.Override {
		r = lifecycle.Approve // the owner's command was "approve"
	}
	return wrongState(p, string(r))
}

func wrongState(p *ledger.Summary, verb string) error {
	state := fmt.Sprintf("proposal %s is %s and cannot be %s", p.Number(), p.State, verb)
	if p.Reason != "" {
		state += ": " + strings.TrimSuffix(p.Reason, ".")
	}
	return &refusal{ErrConflict, state, lifecycle.Advice(p)}
}

func errDigest(p *proposal, given string) error {
	if _, isEarlier := p.earlierBase(given); isEarlier && p.Place != "" {
		return Refuse(ErrConflict, "proposal %s was not applied: its file has changed since it was shown, so "+
			"look at it again", p.Number())
	}
	return Refuse(ErrConflict, "proposal %s does not have the digest %.64q, so it is not the change that was "+
		"shown; look at it again with `%s`", p.Number(), given, p.Command("show"))
}

// Approve fast-forwards main to a proposal. It succeeds only once main has moved and the ledger has recorded that.
func (s *Service) Approve(ctx context.Context, id int, yes Yes) (*Proposal, error) {
	outcomes, err := s.ApproveAll(ctx, []Member{{id, yes.Digest}}, yes)
	if err != nil {
		return nil, err
	} else if refusal := outcomes[0].Refusal; refusal != nil {
		return nil, refusal
	}
	return outcomes[0].Proposal, nil
}

// ApproveAll applies a batch in order, usually in one fast-forward. A refused member does not stop the rest, and
// yes.Digest is ignored. If a member needs the critic or verify first, the members before it are applied, it is
// reviewed outside the lock, and then the batch continues.
func (s *Service) ApproveAll(ctx context.Context, members []Member, yes Yes) ([]Outcome, error) {
	a := &approval{
		Yes: yes, ids: IDs(members), pullsURL: s.pullRemote(ctx),
		refusals: map[int]error{}, begun: map[int]bool{}, verifyFailed: map[int]bool{},
	}
	if _, err := s.WriteApplied(ctx); err != nil {
		return nil, err
	} else if err := s.refreshPlaces(ctx, a.ids...); err != nil {
		return nil, err
	}
	var v *View
	for rest := members; v == nil || len(rest) > 0; {
		var done int
		var needs need
		var err error
		v, err = s.transactSigned(ctx, yes.Signer, func(ctx context.Context, t *tx) (err error) {
			done, needs, err = t.applyStack(ctx, a, rest)
			return err
		})
		rest = rest[done:]
		if err == nil && needs == needsCritic {
			_, err = s.FinishReview(ctx, rest[0].ID)
		} else if err == nil && needs == needsVerify {
			a.verifyFailed[rest[0].ID], err = s.verifyOverridden(ctx, rest[0].ID)
		}
		if err != nil {
			return nil, err
		}
	}
	unwritten, err := s.WriteApplied(ctx)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(members))
	for i, id := range a.ids {
		p, err := v.Get(ctx, id)
		if err != nil {
			return nil, err
		}
		outcomes[i] = Outcome{p, cmp.Or(a.refusals[id], unwritten[id])}
	}
	return outcomes, nil
}

// An approval is the state of one call of [Service.ApproveAll]. Its maps are by proposal.
type approval struct {
	Yes
	ids          []int
	pullsURL     string
	refusals     map[int]error
	begun        map[int]bool // its approval has been recorded
	verifyFailed map[int]bool // verify was asked, for an override, and gave no verdict
}

// A need is what a member must have before it can be applied.
type need int

const (
	needsNothing need = iota
	needsMain         // the earlier members must be on main
	needsCritic       // its review must finish
	needsVerify
)

// applyStack applies members, and stops at the first that has a need. It returns how many it applied or refused.
func (t *tx) applyStack(ctx context.Context, a *approval, members []Member) (done int, needs need, err error) {
	if t.IsFollower() {
		return 0, 0, errFollower
	} else if err := t.checkBatch(a.ids); err != nil {
		return 0, 0, err
	}
	s := &stack{main: t.View, top: t.View}
	for ; done < len(members); done++ {
		p, err := t.load(members[done].ID)
		if err != nil {
			return 0, 0, err
		} else if a.begun[p.ID] && p.State == ledger.Applied {
			continue // a retry: p is on main, and only rebasing the other proposals failed
		}
		needs, err = t.admit(ctx, a, s, p, members[done].Digest)
		a.refusals[p.ID] = err
		if errors.Is(err, ErrConflict) {
			continue
		} else if err != nil {
			return 0, 0, err
		}
		if needs != needsNothing {
			break
		}
		a.begun[p.ID] = true
		if err := t.recordApproval(ctx, p, a.Yes); err != nil {
			return 0, 0, err
		} else if err := s.push(p); err != nil {
			return 0, 0, err
		}
	}
	if len(s.members) == 0 {
		return done, needs, nil
	}
	return done, min(needs, needsMain), t.applyApproved(ctx, s.members[len(s.members)-1])
}

// admit checks that the approval may apply p, and rebases p on top of the stack. It returns what p still needs.
func (t *tx) admit(ctx context.Context, a *approval, s *stack, p *proposal, digest string) (need, error) {
	err := Check(&p.Summary, a.Request())
	switch {
	case a.pullsURL != "" && lifecycle.Allows(&p.Summary, lifecycle.Override):
		return 0, errProtected(&p.Summary, a.pullsURL)
	case err != nil:
		return 0, err
	case a.byPolicy && !t.isAllowedMemory(p):
		return 0, Refuse(ErrConflict, "proposal %d needs the owner's yes: "+
			"only an added memory can go unasked, and only where that is allowed", p.ID)
	}
	if err := t.checkCanSign("approve", p); err != nil {
		return 0, err
	} else if err := t.bringUpToDate(ctx, p); err != nil {
		return 0, err
	}
	switch holds, err := t.digestHolds(ctx, p, digest, a.ids); {
	case err != nil:
		return 0, err
	case !holds:
		return 0, errDigest(p, digest)
	case p.State == ledger.Reviewing && (a.Request() == lifecycle.Approve || !p.awaitsCritic()):
		return needsCritic, nil
	case p.State == ledger.Reviewing:
		const reason = "the owner did not wait for the critic"
		held := ledger.Event{Kind: ledger.EventHeld, Actor: ledger.Assent, Reason: reason}
		if err := t.step(p, lifecycle.Hold, reason, held); err != nil {
			return 0, err
		}
	}
	if err := t.checkClear(ctx, p, s.members...); err != nil {
		return 0, err
	}
	switch verdictsStand, err := s.rebaseOnTop(ctx, p); {
	case err != nil:
		return 0, err
	case !verdictsStand:
		return needsMain, nil
	case (p.awaitsCritic() || p.VetoedBy(ledger.Critic)) && t.awaitsVerify(p) && !a.verifyFailed[p.ID]:
		return needsVerify, nil
	}
	return needsNothing, nil
}

// checkClear refuses p if uncommitted work is in its way. It skips the paths of the proposals already checked.
func (t *tx) checkClear(ctx context.Context, p *proposal, checked ...*proposal) error {
	changes := slices.DeleteFunc(slices.Clone(p.changes), func(c gitops.Change) bool {
		hasPath := func(q *proposal) bool { return slices.Contains(gitops.Paths(q.changes), c.Path) }
		return slices.ContainsFunc(checked, hasPath)
	})
	if len(changes) == 0 {
		return nil
	} else if p.Place != "" {
		if err := t.places.CheckClear(ctx, p.Place, inPlace(p.Place, changes)); err != nil {
			return Refuse(ErrConflict, "proposal %s was not applied: %v", p.Number(), err)
		}
		return nil
	}
	return notApplied(p, t.Repo.CheckClear(ctx, t.Main, changes))
}

func (t *tx) recordApproval(ctx context.Context, p *proposal, yes Yes) error {
	if err := t.commitToBranch(p); err != nil {
		return err
	}
	p.Approval = &ledger.Approval{By: t.gate.home.Owner(), Via: yes.Via}
	if yes.byPolicy {
		p.Approval.By = ledger.Policy
	}
	if p.State != ledger.Pending { // a pending proposal has nothing to override
		p.Approval.Override = yes.Override
	}
	if err := t.sign(ctx, p); err != nil {
		return err
	} else if p.State == ledger.Vetoed {
		return t.step(p, lifecycle.Reopen, p.Reason, p.approvalEvents()...)
	}
	return t.record(p, p.approvalEvents()...)
}

// applyApproved fast-forwards main to p, and so to the proposals below it in the stack. Reconciling then records the
// outcome, just as after a crash. Recovery relies on this order: checkClear, recordApproval, applyApproved.
func (t *tx) applyApproved(ctx context.Context, p *proposal) error {
	if len(t.signing.wanted.Statements) > 0 {
		return errNeedsSigning
	} else if err := t.commit(ctx); err != nil {
		return err
	}
	branch, failure := t.Main.Name, t.fastForward(ctx, p.Commit)
	err := t.refresh(ctx)
	switch after, _ := t.Ledger.Record(p.ID); {
	case err == nil && after != nil && after.State == ledger.Applied:
		return nil
	case failure != nil:
		return notApplied(p, failure)
	case err != nil:
		return fmt.Errorf("proposal %s is on %s, and the next command will record that, but this one could not: %w",
			p.Number(), branch, err)
	}
	return fmt.Errorf("proposal %s was applied, but %s was at once moved back; see git reflog", p.Number(), branch)
}

func (p *proposal) approvalEvents() []ledger.Event {
	a := p.Approval
	approved := ledger.Event{Kind: ledger.EventApproved, Actor: a.By, Via: a.Via, Digest: p.Digest}
	if a.Override == "" {
		return []ledger.Event{approved}
	}
	return []ledger.Event{{Kind: ledger.EventOverridden, Actor: a.By, Reason: a.Override}, approved}
}

func notApplied(p *proposal, err error) error {
	if err == nil {
		return nil
	} else if _, ok := errors.AsType[*gitops.Obstacle](err); ok {
		return Refuse(ErrConflict, "proposal %s was not applied: %v, then try again", p.Number(), err)
	}
	return fmt.Errorf("proposal %s was not applied: %w", p.Number(), err)
}
