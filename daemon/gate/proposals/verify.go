package proposals

import (
	"context"
	"slices"

	"assent/configs"
	"assent/daemon/gate/lifecycle"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A Verifier is the gate's last stage, which builds and runs proposed source. An error means no verdict.
type Verifier func(context.Context, Source) (passed bool, reason string, err error)

// Source is what a Verifier is given.
type Source struct {
	Base     *gitops.Snapshot
	Changes  []gitops.Change
	Rules    *configs.Config // main's rules, even if the change edits them
	Progress func(step string)
}

type progressKey struct{}

// WithProgress returns a context in which the gate calls report at each slow step, on the caller's goroutine.
func WithProgress(ctx context.Context, report func(step string)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

func (v *View) needsVerify(changes []gitops.Change) bool {
	return slices.ContainsFunc(gitops.Paths(changes), v.Version.Config.IsVerified)
}

// sourceDiffers reports whether two commits differ in a file that verify covers. An error counts as true.
func (v *View) sourceDiffers(from, to gitops.Hash) bool {
	changes, err := v.Batch.Changes(from, to)
	return err != nil || v.needsVerify(changes)
}

// expireVerify drops p's verdict from verify, if main's source has changed since base, where it was given.
func (v *View) expireVerify(p *proposal, base gitops.Hash) {
	if _, wasVerified := p.Verdict(ledger.Verify); wasVerified && v.sourceDiffers(base, v.Main.Tip) {
		p.dropVerdict(ledger.Verify)
	}
}

// verify is the [slowStage] of the verifier. Before an override it also runs on a held or vetoed proposal, whose state
// a pass does not change.
func (s *Service) verify(ctx context.Context, v *View, p *proposal) (proposalWork, error) {
	base, err := v.Batch.Snapshot(p.Base)
	if err != nil {
		return nil, err
	}
	progress, ok := ctx.Value(progressKey{}).(func(string))
	if !ok {
		progress = func(string) {}
	}
	passed, reason, failure := s.verifier(ctx, Source{base, p.changes, v.Version.Config, progress})
	if failure != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	state, digest, isReviewing := p.State, p.Digest, p.State == ledger.Reviewing
	return func(ctx context.Context, t *tx, p *proposal) error {
		if p.State != state || state == ledger.Vetoed && t.bringUpToDate(ctx, p) != nil {
			return nil
		}
		if p.Digest != digest || isReviewing && p.awaitsCritic() || t.sourceDiffers(base.Commit, p.Base) {
			return nil
		}
		e := ledger.Event{Kind: ledger.EventPassed, Actor: ledger.Verify, Reason: reason, Digest: digest}
		if failure == nil {
			p.setVerdict(ledger.Verdict{By: ledger.Verify, Approve: passed, Reason: reason})
		} else {
			e.Kind, e.Reason = ledger.EventHeld, "verify gave no answer: "+failure.Error()
		}
		switch {
		case failure == nil && !passed:
			e.Kind = ledger.EventVetoed
			return t.step(p, lifecycle.Veto, reason, e)
		case !isReviewing:
			return t.record(p, e)
		case failure != nil:
			return t.step(p, lifecycle.Hold, e.Reason, e)
		}
		return t.advance(p, p.Reason, e)
	}, nil
}

// verifyOverridden runs verify on a proposal that the critic stopped, because overriding the critic must not skip the
// compiler. It returns true if verify could give no verdict, which the override then covers too.
func (s *Service) verifyOverridden(ctx context.Context, id int) (bool, error) {
	v, p, err := s.viewOf(ctx, id)
	if err == nil {
		err = v.bringUpToDate(ctx, p)
	}
	if err != nil {
		return false, err
	}
	_, after, err := s.runStage(ctx, v, p, s.verify)
	if err != nil {
		return false, err
	}
	last := after.Events[len(after.Events)-1]
	return len(after.Events) > len(p.Events) && last.Actor == ledger.Verify && last.Kind == ledger.EventHeld, nil
}
