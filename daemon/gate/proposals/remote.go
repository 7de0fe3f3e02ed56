package proposals

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"assent/gitops"
	"assent/gitops/ledger"
)

// ViaGitHub is the Via of a decision that was made on a pull request.
const ViaGitHub = "github"

// A Merge says who merged a proposal's pull request, and in which commit.
type Merge struct {
	By     string
	Commit gitops.Hash
}

// ErrDiverged reports that the local and the remote main branch each have commits that the other lacks.
var ErrDiverged = errors.New("diverged")

// CatchUp fast-forwards main to the remote's tip, unless main has it. merges has the merged pull requests by proposal.
func (s *Service) CatchUp(ctx context.Context, tip gitops.Hash, merges map[int]Merge) error {
	_, err := s.transact(ctx, func(ctx context.Context, t *tx) error {
		if has, err := t.Repo.Includes(ctx, t.Main.Tip, tip); has || err != nil {
			return err
		}
		if behind, err := t.Repo.Includes(ctx, tip, t.Main.Tip); err != nil || !behind {
			return cmp.Or(err, ErrDiverged)
		}
		changes, err := t.Batch.Changes(t.Main.Tip, tip)
		if err == nil {
			err = t.Repo.CheckClear(ctx, t.Main, changes)
		}
		if err == nil {
			err = t.fastForward(ctx, tip)
		}
		if err != nil {
			return fmt.Errorf("%s cannot follow the remote: %w", t.Main.Name, err)
		}
		t.merges = merges
		return t.refresh(ctx)
	})
	return err
}

// DenyAs denies an open proposal in the name of the actor who closed its pull request.
func (s *Service) DenyAs(ctx context.Context, id int, actor, reason string) error {
	_, _, err := s.update(ctx, id, func(_ context.Context, t *tx, p *proposal) error {
		if !p.State.IsOpen() {
			return nil
		}
		return t.deny(p, actor, reason, ViaGitHub)
	})
	return err
}

// AdoptRemote returns the proposal for someone else's branch on the remote, and makes it if this tip has none yet. It
// returns nil if main already has the branch's change.
func (s *Service) AdoptRemote(ctx context.Context, branch string, tip gitops.Hash) (made *ledger.Summary, err error) {
	_, err = s.transact(ctx, func(ctx context.Context, t *tx) error {
		if err := t.adoptAndSupersede(ctx, branch, tip); err != nil {
			return err
		}
		r, err := t.Ledger.Linked(ledger.BySource, string(tip))
		if r != nil {
			made = &r.Summary
		}
		return err
	})
	return made, err
}

// adoptAndSupersede adopts a remote's branch at a new tip. If that was an open proposal's branch, it is superseded.
func (t *tx) adoptAndSupersede(ctx context.Context, branch string, tip gitops.Hash) error {
	if known, err := t.Ledger.Linked(ledger.BySource, string(tip)); err != nil || known != nil {
		return err
	} else if err := t.Version.Usable(); err != nil {
		return err
	}
	last := t.Ledger.LastID()
	if err := t.adopt(ctx, gitops.Branch{Name: branch, Tip: tip}); err != nil || t.Ledger.LastID() == last {
		return err
	}
	p, err := t.load(BranchNumber(branch))
	if err == nil && p.ID <= last && p.Branch == branch && p.State.IsOpen() {
		return t.giveUpBranch(p, tip)
	}
	return nil
}

// MadeFor returns the proposal that this home made a remote's branch for, or nil if tip is someone else's commit.
func (s *Service) MadeFor(ctx context.Context, branch string, tip gitops.Hash) (*ledger.Summary, error) {
	v, err := s.View(ctx)
	if err != nil {
		return nil, err
	}
	c, err := v.Batch.Commit(tip)
	r, _ := v.Ledger.Record(BranchNumber(branch))
	if err == nil && r != nil && r.Branch == branch && c.Committer == gitops.Assent && r.HasMessage(c.Message) {
		return &r.Summary, nil
	}
	return nil, err
}

// A RemotePull runs before each approval, denial or revert, and brings in what was decided on the remote. If main
// is protected there, it returns the URL of the remote's pull requests, and otherwise "".
type RemotePull func(ctx context.Context) (pullsURL string)

// SetRemotePull sets the gate's [RemotePull]. Call it before the gate is used.
func (s *Service) SetRemotePull(pull RemotePull) { s.pullRemote = pull }

func errProtected(p *ledger.Summary, at string) error {
	if p.State != ledger.Pending {
		return Refuse(ErrConflict, "main is protected, and proposal %d has no pull request while it is %s; "+
			"have it pass with `%s`, or open one by hand", p.ID, p.State, p.Command("review"))
	}
	return Refuse(ErrConflict, "main is protected, so nothing was moved; "+
		"merge the pull request of proposal %d, from %s, at %s", p.ID, p.Branch, at)
}
