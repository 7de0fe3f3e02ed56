package proposals

import (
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
	Override string // why the critic's answer, or the lack of one, is set aside
	// Signer signs it, where main lists approvers. With none, it is refused there.
	Signer *proof.Signer

	byPolicy bool // it is the owner's standing yes to added memories
}

// Request returns what the yes asks for.
func (y Yes) Request() lifecycle.Request {
	if texts.Clean(y.Override) != "" {
		return lifecycle.Override
	}
	return lifecycle.Approve
}

// Check says why the owner cannot ask for something now, and what they can do instead.
func Check(p *ledger.Summary, r lifecycle.Request) error {
	if lifecycle.Allows(p, r) {
		return nil
	} else if r == lifecycle.Override {
		r = lifecycle.Approve // which is the word that they used
	}
	return wrongState(p, string(r))
}

func wrongState(p *ledger.Summary, verb string) error {
	state := fmt.Sprintf("proposal %d is %s and cannot be %s", p.ID, p.State, verb)
	if p.Reason != "" {
		state += ": " + strings.TrimSuffix(p.Reason, ".")
	}
	return Refuse(ErrConflict, "%s", strings.TrimSpace(state+"\n"+lifecycle.Advice(p)))
}

func errDigest(id int, given string) error {
	return Refuse(ErrConflict, "proposal %d does not have the digest %.64q, so it is not the change that was "+
		"shown; look at it again with `assent show %[1]d`", id, given)
}

// Approve fast-forwards main to a proposal. It returns no error only once main is
// seen to have moved and the ledger says so.
func (s *Service) Approve(ctx context.Context, id int, yes Yes) (*Proposal, error) {
	outcomes, err := s.ApproveAll(ctx, []Member{{id, yes.Digest}}, yes)
	if err != nil {
		return nil, err
	} else if refusal := outcomes[0].Refusal; refusal != nil {
		return nil, refusal
	}
	return outcomes[0].Proposal, nil
}

// ApproveAll applies a batch, in its order. A member that is refused does not stop the
// rest. The digest of yes is not used, since each member has its own.
//
// That usually takes one fast-forward. If a member needs the critic or verify first,
// those before it are applied, it is reviewed outside the lock, and the batch goes on.
func (s *Service) ApproveAll(ctx context.Context, members []Member, yes Yes) ([]Outcome, error) {
	a := &approval{
		Yes: yes, ids: IDs(members), protectedAt: s.pullRemote(ctx),
		refusals: map[int]error{}, begun: map[int]bool{}, verifyFailed: map[int]bool{},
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
		if rest = rest[done:]; err == nil && needs == needsCritic {
			_, err = s.FinishReview(ctx, rest[0].ID)
		} else if err == nil && needs == needsVerify {
			a.verifyFailed[rest[0].ID], err = s.verifyOverridden(ctx, rest[0].ID)
		}
		if err != nil {
			return nil, err
		}
	}
	outcomes := make([]Outcome, len(members))
	for i, id := range a.ids {
		p, err := v.Get(ctx, id)
		if outcomes[i] = (Outcome{p, a.refusals[id]}); err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

// An approval is a yes to a batch, and what has come of each member so far.
type approval struct {
	Yes
	ids          []int
	protectedAt  string
	refusals     map[int]error
	begun        map[int]bool // its approval has been recorded
	verifyFailed map[int]bool // verify was asked, for an override, and gave no verdict
}

// A need is what a member must have before it can be applied.
type need int

const (
	needsNothing need = iota
	needsMain         // the members before it, on main
	needsCritic       // the end of its review
	needsVerify
)

// applyStack applies members up to the first that needs something. It returns how
// many it has dealt with, and what the next one needs.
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
			continue // only the rebase of the others had to start over
		}
		if len(s.members) > 0 && p.Target != t.target() {
			needs = needsMain
			break
		} else if len(s.members) == 0 {
			if err := t.aim(ctx, p.Target); err != nil {
				return 0, 0, err
			}
			s = &stack{main: t.View, top: t.View}
		}
		needs, err = t.admit(ctx, a, s, p, members[done].Digest)
		if a.refusals[p.ID] = err; errors.Is(err, ErrConflict) {
			continue
		} else if err == nil && needs != needsNothing {
			break
		} else if err == nil {
			a.begun[p.ID], err = true, t.recordApproval(ctx, p, a.Yes)
		}
		if err == nil {
			err = s.push(p)
		}
		if err != nil {
			return 0, 0, err
		}
	}
	if len(s.members) == 0 {
		return done, needs, nil
	}
	return done, min(needs, needsMain), t.applyApproved(ctx, s.members[len(s.members)-1])
}

// admit decides whether a yes may apply p, and leaves p ready to go on the stack.
func (t *tx) admit(ctx context.Context, a *approval, s *stack, p *proposal, digest string) (need, error) {
	switch err := Check(&p.Summary, a.Request()); {
	case a.protectedAt != "" && t.target() == "" && lifecycle.Allows(&p.Summary, lifecycle.Override):
		return 0, errProtected(&p.Summary, a.protectedAt)
	case err != nil:
		return 0, err
	case a.byPolicy && !t.isAllowedMemory(p):
		return 0, Refuse(ErrConflict, "proposal %d needs the owner's yes: "+
			"only an added memory can go unasked, and only where that is allowed", p.ID)
	}
	if err := t.checkCanSign("approve", p.ID); err != nil {
		return 0, err
	} else if err := t.bringUpToDate(ctx, p); err != nil {
		return 0, err
	}
	switch holds, err := t.digestHolds(ctx, p, digest, a.ids); {
	case err != nil:
		return 0, err
	case !holds:
		return 0, errDigest(p.ID, digest)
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
	switch verdictsStand, err := s.fit(ctx, p); {
	case err != nil:
		return 0, err
	case !verdictsStand:
		return needsMain, nil
	case (p.awaitsCritic() || p.VetoedBy(ledger.Critic)) && t.awaitsVerify(p) && !a.verifyFailed[p.ID]:
		return needsVerify, nil
	}
	return needsNothing, nil
}

// An approval keeps the order of writes that recovery relies on: checkClear,
// recordApproval, and only then applyApproved.

// checkClear sees that nothing of the owner's is in p's way. It does not look again at
// the paths of proposals that have been checked.
func (t *tx) checkClear(ctx context.Context, p *proposal, checked ...*proposal) error {
	changes := slices.DeleteFunc(slices.Clone(p.changes), func(c gitops.Change) bool {
		hasPath := func(q *proposal) bool { return slices.Contains(gitops.Paths(q.changes), c.Path) }
		return slices.ContainsFunc(checked, hasPath)
	})
	if len(changes) == 0 {
		return nil
	}
	return notApplied(p.ID, t.Repo.CheckClear(ctx, t.Main, changes))
}

func (t *tx) recordApproval(ctx context.Context, p *proposal, yes Yes) error {
	if p.Commit == "" || !p.onBranch {
		if err := t.place(p); err != nil {
			return err
		}
	}
	p.Approval = &ledger.Approval{By: t.gate.home.Owner(), Via: yes.Via}
	if yes.byPolicy {
		p.Approval.By = ledger.Policy
	}
	if p.State != ledger.Pending { // or there is nothing to set aside
		p.Approval.Override = yes.Override
	}
	if err := t.sign(ctx, p); err != nil {
		return err
	} else if p.State == ledger.Vetoed {
		return t.step(p, lifecycle.Reopen, p.Reason, p.approvalEvents()...)
	}
	return t.record(p, p.approvalEvents()...)
}

// applyApproved moves main to a proposal, and so to all that it is stacked on. Reconciling
// records the outcome, exactly as it would after a crash.
func (t *tx) applyApproved(ctx context.Context, p *proposal) error {
	if len(t.signing.wanted.Statements) > 0 {
		return errWantsSignatures
	} else if err := t.commit(ctx); err != nil {
		return err
	}
	branch, failure := t.Main.Name, t.fastForward(ctx, p.Commit)
	err := t.refresh(ctx)
	switch after, _ := t.Ledger.Record(p.ID); {
	case err == nil && after != nil && after.State == ledger.Applied:
		return nil
	case failure != nil:
		return notApplied(p.ID, failure)
	case err != nil:
		return fmt.Errorf("proposal %d is on %s, and the next command will record that, but this one could not: %w",
			p.ID, branch, err)
	}
	return fmt.Errorf("proposal %d was applied, but %s was at once moved back; see git reflog", p.ID, branch)
}

func (p *proposal) approvalEvents() []ledger.Event {
	a := p.Approval
	approved := ledger.Event{Kind: ledger.EventApproved, Actor: a.By, Via: a.Via, Digest: p.Digest}
	if a.Override == "" {
		return []ledger.Event{approved}
	}
	return []ledger.Event{{Kind: ledger.EventOverridden, Actor: a.By, Reason: a.Override}, approved}
}

func notApplied(id int, err error) error {
	if err == nil {
		return nil
	} else if _, ok := errors.AsType[*gitops.Obstacle](err); ok {
		return Refuse(ErrConflict, "proposal %d was not applied: %v, then try again", id, err)
	}
	return fmt.Errorf("proposal %d was not applied: %w", id, err)
}
