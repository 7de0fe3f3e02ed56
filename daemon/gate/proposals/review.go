package proposals

import (
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"sync"
	"time"

	"assent/critic"
	"assent/critic/findings"
	"assent/daemon/gate/change"
	"assent/daemon/gate/lifecycle"
	"assent/gitops"
	"assent/gitops/ledger"
)

// Review runs the gate on a proposal again, against the current main. A vetoed proposal is rebuilt from its patch. It
// gets the same veto without a call to the critic, unless its change or the charter differs.
func (s *Service) Review(ctx context.Context, id int) (*Proposal, error) {
	return s.reviewAfter(ctx, id, func(ctx context.Context, t *tx, p *proposal) error {
		if err := Check(&p.Summary, lifecycle.Review); err != nil || p.State == ledger.Reviewing {
			return err
		}
		if err := t.bringUpToDate(ctx, p); err != nil {
			return err
		}
		return t.judge(ctx, p)
	})
}

// FinishReview waits for a proposal's review in another process or goroutine, or runs the review if none is running.
func (s *Service) FinishReview(ctx context.Context, id int) (*Proposal, error) {
	return s.reviewAfter(ctx, id, noWork)
}

func noWork(context.Context, *tx, *proposal) error { return nil }

func (s *Service) reviewAfter(ctx context.Context, id int, prepare proposalWork) (*Proposal, error) {
	// Check first that the proposal exists. Submit takes a new proposal's review lock inside the repository's lock, so
	// holding the review lock of a future number would deadlock with it.
	if _, _, err := s.viewOf(ctx, id); err != nil {
		return nil, err
	}
	var review reviewLock
	if err := review.take(ctx, s, id); err != nil {
		return nil, err
	}
	defer review.release()
	v, p, err := s.update(ctx, id, prepare)
	if err != nil {
		return nil, err
	}
	return s.review(ctx, v, p)
}

// A slowStage is a stage of the gate that runs outside the lock. It returns the work that records its verdict. That
// work must drop the verdict if the proposal has changed in the meantime.
type slowStage func(context.Context, *View, *proposal) (record proposalWork, err error)

// review runs the critic and then verify, until p is no longer reviewing.
func (s *Service) review(ctx context.Context, v *View, p *proposal) (*Proposal, error) {
	for p.State == ledger.Reviewing {
		stage := s.verify
		if p.awaitsCritic() {
			stage = s.askCritic
		}
		next, after, err := s.runStage(ctx, v, p, stage)
		if err != nil {
			shown, _ := v.present(ctx, p) // err is the error to report
			return shown, err
		}
		v, p = next, after
	}
	return v.present(ctx, p)
}

// runStage runs a stage and records its verdict. It cancels the stage if p is decided in the meantime, so that a critic
// that never answers blocks nobody.
func (s *Service) runStage(ctx context.Context, v *View, p *proposal, stage slowStage) (*View, *proposal, error) {
	needed, stop := context.WithCancel(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		s.awaitStateChange(needed, p.ID, p.State)
		stop()
	})
	record, err := stage(needed, v, p)
	isDecided := needed.Err() != nil && ctx.Err() == nil
	stop()
	watching.Wait()
	switch {
	case err == nil: // record the verdict even if ctx has ended, or disconnecting would get a second try
		return s.update(context.WithoutCancel(ctx), p.ID, record)
	case isDecided: // take the lock, to wait until an override that has begun is applied
		return s.update(ctx, p.ID, noWork)
	}
	return nil, nil, err
}

// awaitStateChange returns when a proposal leaves state, or ctx ends. It polls, as another process may decide it.
func (s *Service) awaitStateChange(ctx context.Context, id int, state ledger.State) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(500 * time.Millisecond):
		}
		if v, err := s.View(ctx); err == nil {
			if r, err := v.Ledger.Record(id); err == nil && r.State != state {
				return
			}
		}
	}
}

// askCritic is the [slowStage] of the critic.
func (s *Service) askCritic(ctx context.Context, v *View, p *proposal) (proposalWork, error) {
	subject, err := v.subject(p)
	if err != nil {
		return nil, err
	}
	asked, basis, endpoint := p.changes, p.Basis, v.Version.Config.Settings.CriticEndpoint()
	if !v.Version.Config.Settings.Critic.Enabled { // switched off after the pre-check ran
		return func(ctx context.Context, t *tx, p *proposal) error {
			if p.State != ledger.Reviewing {
				return nil
			}
			return t.judge(ctx, p)
		}, nil
	}
	verdict, failure := critic.Review(ctx, s.critics(endpoint), subject, gitops.Patch(p.local()), p.findings())
	if failure != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	hasNoCritic := errors.Is(failure, critic.ErrNoModel) && !endpoint.IsNamed() && endpoint.APIKeyEnv == ""
	return func(_ context.Context, t *tx, p *proposal) error {
		switch {
		case p.State != ledger.Reviewing || !p.awaitsCritic() || p.Basis != basis ||
			!change.SameLines(asked, p.changes):
			return nil
		case p.Typed && hasNoCritic:
			return t.recordUnreviewed(p, "no model is set up, so no critic has read the owner's words")
		case failure != nil:
			reason := "the critic gave no answer: " + failure.Error()
			if t.Version.Config.Settings.Critic.OnError == "open" {
				return t.recordUnreviewed(p, reason)
			}
			held := ledger.Event{Kind: ledger.EventHeld, Actor: ledger.Critic, Reason: reason}
			return t.step(p, lifecycle.Hold, reason, held)
		}
		p.addFindings(findings.Relocate(verdict.Doubts, ForGate(inPlace(p.Place, asked)), ForGate(p.local())))
		return t.recordVerdict(p, verdict)
	}, nil
}

// recordUnreviewed advances p without the critic's verdict, and adds a banner that says so.
func (t *tx) recordUnreviewed(p *proposal, reason string) error {
	p.Banners = append(p.Banners, string(critic.Unreviewed))
	return t.advance(p, reason, ledger.Event{Kind: ledger.EventUnreviewed, Actor: ledger.Critic, Reason: reason})
}

func (t *tx) recordVerdict(p *proposal, v critic.Verdict) error {
	p.setVerdict(ledger.Verdict{By: ledger.Critic, Approve: v.Approve, Reason: v.Reason, Model: v.Model})
	e := ledger.Event{Kind: ledger.EventPassed, Actor: ledger.Critic, Reason: v.Reason, Digest: p.Digest}
	if v.Approve {
		return t.advance(p, "", e)
	}
	e.Kind = ledger.EventVetoed
	t.Ledger.Link(ledger.ByVeto, p.vetoKey(), p.ID)
	return t.step(p, lifecycle.Veto, v.Reason, e)
}

// A reviewLock is a file lock on the review of one proposal. So a slow critic blocks no other proposal, and a process
// that dies frees the lock at once.
type reviewLock struct {
	name string
	file io.Closer
}

func (r *reviewLock) take(ctx context.Context, s *Service, id int) error {
	r.release()
	name := s.home.Repo.Private("reviews", strconv.Itoa(id))
	file, err := gitops.LockFile(ctx, name)
	if err == nil {
		r.name, r.file = name, file
	}
	return err
}

// release unlocks and removes the lock file. That can let two waiters in at once, which at worst costs an extra call to
// the critic: only the first verdict is recorded.
func (r *reviewLock) release() {
	if r.file != nil {
		_ = r.file.Close()
		_ = os.Remove(r.name)
		r.file = nil
	}
}
