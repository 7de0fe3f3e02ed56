package proposals

import (
	"context"
	"slices"

	"assent/critic"
	"assent/daemon/gate/change"
	"assent/daemon/gate/lifecycle"
	"assent/gitops/ledger"
)

// The owner can answer for an agent's edit without coming to the gate: in the agent's own dialog, or beforehand with
// `assent guard allow`. The gate then judges the edit first, and gets it for the record once it is decided.

// The values of Via for such an answer.
const (
	ViaAgent = "agent"
	ViaAllow = "allow"
)

// A Preview is what the pre-check makes of an attempt.
type Preview struct {
	Findings []ledger.Finding
	// MustWait is set if only a proposal will do: the change is vetoed, or a yes must be signed.
	MustWait bool
}

// Preview runs the pre-check on an agent's attempt, and records nothing.
func (s *Service) Preview(ctx context.Context, a Attempt) (Preview, error) {
	v, err := s.View(ctx)
	if err != nil {
		return Preview{}, err
	}
	p := v.draft(a.Request, v.Main.Tip, onMain(a.Place, a.Changes))
	report, err := v.evaluate(ctx, p)
	if err != nil {
		return Preview{}, err
	}
	p.classify(report)
	vetoed, err := v.Ledger.Linked(ledger.ByVeto, p.vetoKey())
	mustWait := report.Veto != nil || vetoed != nil || v.NeedsSignature() || v.IsFollower() || v.Version.Usable() != nil
	return Preview{Findings: p.Findings, MustWait: mustWait}, err
}

// RecordYes records an agent's attempt as applied. The place has the change already, so nothing is written there. If
// the pre-check now vetoes it, it returns the vetoed proposal.
func (s *Service) RecordYes(ctx context.Context, a Attempt, via string) (*Proposal, error) {
	return s.recordAnswer(ctx, a, func(ctx context.Context, t *tx) (*proposal, error) {
		changes := onMain(a.Place, a.Changes)
		last, _ := t.Ledger.Record(t.Ledger.LastID()) // there may be none
		if last != nil && last.IsWritten && last.State == ledger.Applied && last.Commit == t.Main.Tip &&
			last.Digest == change.Digest(changes) {
			return t.load(last.ID) // a crash or a retry has come between recording it and noting that
		}
		if err := t.setBase(ctx, a.base()); err != nil {
			return nil, err
		}
		p := t.draftOf(a, changes)
		p.IsWritten = true
		if err := t.proposeUnreviewed(ctx, p); err != nil || p.State != ledger.Pending {
			return p, err
		} else if err := t.recordApproval(ctx, p, Yes{Via: via}); err != nil {
			return nil, err
		}
		return p, t.applyApproved(ctx, p)
	})
}

// RecordNo records an agent's attempt as denied in the agent's dialog, with the owner's words. If the same change
// waits, it denies that. An attempt without Changes is recorded by its title and its files alone.
func (s *Service) RecordNo(ctx context.Context, a Attempt, files []string, words string) (*Proposal, error) {
	return s.recordAnswer(ctx, a, func(ctx context.Context, t *tx) (p *proposal, err error) {
		if len(a.Changes) == 0 {
			p, err = t.proposeOutline(a, files)
		} else {
			p, err = t.findOrPropose(ctx, a)
		}
		if err != nil || !p.State.IsOpen() {
			return p, err
		}
		return p, t.deny(p, s.home.Owner(), words, ViaAgent)
	})
}

func (s *Service) recordAnswer(
	ctx context.Context, a Attempt, record func(context.Context, *tx) (*proposal, error),
) (*Proposal, error) {
	var p *proposal
	v, err := s.transactSigned(ctx, nil, func(ctx context.Context, t *tx) (err error) {
		p, err = record(ctx, t)
		return err
	})
	if err != nil {
		return nil, err
	}
	s.saveAsked(p.ID, a.Asked)
	return v.Get(ctx, p.ID)
}

func (t *tx) findOrPropose(ctx context.Context, a Attempt) (*proposal, error) {
	if err := t.setBase(ctx, a.base()); err != nil {
		return nil, err
	}
	changes := onMain(a.Place, a.Changes)
	waiting, err := t.findRepeat(a, change.Digest(changes))
	if err != nil || waiting != nil && waiting.State.IsOpen() {
		return waiting, err
	}
	p := t.draftOf(a, changes)
	return p, t.proposeUnreviewed(ctx, p)
}

// proposeUnreviewed is [tx.propose] for a change that the owner has answered for, which is too late for the critic.
func (t *tx) proposeUnreviewed(ctx context.Context, p *proposal) error {
	if err := t.propose(ctx, p); err != nil || p.State != ledger.Reviewing {
		return err
	}
	return t.recordUnreviewed(p, "the owner has answered without the critic")
}

// proposeOutline records a proposal whose content is not known, or must stay out of git.
func (t *tx) proposeOutline(a Attempt, files []string) (*proposal, error) {
	p := t.draftOf(a, nil)
	classified := p.classify(critic.Report{Stakes: critic.High})
	p.Verdicts = []ledger.Verdict{}
	for _, name := range slices.Sorted(slices.Values(files)) {
		p.Files = append(p.Files, ledger.FileStat{Path: t.clean(name), Status: "modified"})
	}
	proposed := ledger.Event{Kind: ledger.EventProposed, Actor: a.Actor, Reason: p.Justification}
	return p, t.step(p, lifecycle.Pass, "", proposed, classified)
}
