package proposals

import (
	"context"

	"assent/daemon/gate/lifecycle"
	"assent/gitops/ledger"
)

// Deny closes a proposal as denied by the owner, and deletes its branch.
func (s *Service) Deny(ctx context.Context, id int, reason, via string) (*Proposal, error) {
	s.pullRemote(ctx) // its pull request may have been merged already
	v, p, err := s.update(ctx, id, func(_ context.Context, t *tx, p *proposal) error {
		if !p.State.IsOpen() {
			return Refuse(ErrConflict, "proposal %s is already closed: it is %s", p.Number(), p.State)
		}
		return t.deny(p, s.home.Owner(), reason, via)
	})
	if err != nil {
		return nil, err
	}
	return v.present(ctx, p)
}

func (t *tx) deny(p *proposal, actor, reason, via string) error {
	denied := ledger.Event{Kind: ledger.EventDenied, Actor: actor, Reason: reason, Via: via}
	return t.step(p, lifecycle.Deny, reason, denied)
}
