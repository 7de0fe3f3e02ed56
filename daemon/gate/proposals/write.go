package proposals

import (
	"context"
	"errors"
	"slices"

	"assent/gitops"
	"assent/gitops/ledger"
	"assent/gitops/private"
)

// writtenMark names the commit of main up to which every applied proposal has been written to its place.
type writtenMark struct {
	Commit gitops.Hash `json:"commit"`
}

// WriteApplied writes to their places the proposals that have reached main and are not yet written: after a merge by
// hand, or a crash. It returns, by proposal, why any could not be written. Outside the guard's home it does nothing.
func (s *Service) WriteApplied(ctx context.Context) (refusals map[int]error, err error) {
	if s.places == nil {
		return nil, nil
	}
	file := private.In[writtenMark](s.home.Repo.Private(), private.GuardWritten)
	tip, _ := s.home.Repo.Resolve(gitops.Ref(s.home.Branch)) // View reports any error
	if mark, err := file.Read(); err != nil || mark.Commit == tip && tip != "" {
		return nil, err
	}
	lock, err := gitops.LockFile(ctx, file.LockPath())
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	ctx = context.WithoutCancel(ctx)
	v, err := s.Reconcile(ctx) // which waits for a fast-forward that is not yet on record
	if err != nil {
		return nil, err
	}
	mark, err := file.Read()
	if err != nil {
		return nil, err
	}
	applied, err := v.appliedSince(ctx, mark.Commit)
	if err != nil {
		return nil, err
	}
	refusals = map[int]error{}
	for _, p := range applied {
		if err := s.places.Write(ctx, p.Place, p.ID, p.local()); errors.Is(err, ErrConflict) {
			refusals[p.ID] = notWritten(p, err)
		} else if err != nil {
			return nil, err
		}
	}
	return refusals, file.Write(writtenMark{v.Main.Tip})
}

// appliedSince returns the proposals for places that main has gained after a commit. For "" it returns none, since
// writing the whole history again would undo the owner's later work.
func (v *View) appliedSince(ctx context.Context, after gitops.Hash) (applied []*proposal, err error) {
	if after == "" || after == v.Main.Tip {
		return nil, nil
	}
	commits, err := v.Repo.Since(ctx, after, v.Main.Tip)
	if err != nil {
		return nil, err
	}
	for _, c := range slices.DeleteFunc(commits, isBase) {
		r, err := v.Ledger.AppliedBy(c.Hash)
		if err != nil {
			return nil, err
		} else if r == nil || r.Place == "" || r.IsWritten {
			continue
		}
		p, err := v.load(r.ID)
		if err != nil {
			return nil, err
		}
		applied = append(applied, p)
	}
	return applied, nil
}

// WriteAgain writes an applied proposal to its place once more, for when it has vanished there. It needs no new yes,
// since it is the change that was approved.
func (s *Service) WriteAgain(ctx context.Context, id int) error {
	_, p, err := s.viewOf(ctx, id)
	switch {
	case err != nil:
		return err
	case p.Place == "" || p.State != ledger.Applied || p.RevertedBy != 0 || p.changes == nil:
		return wrongState(&p.Summary, "written again")
	}
	if err = s.places.Write(ctx, p.Place, p.ID, p.local()); errors.Is(err, ErrConflict) {
		return notWritten(p, err)
	}
	return err
}

func notWritten(p *proposal, err error) error {
	return Refuse(ErrConflict, "proposal %s is approved, and was not written: %v. `assent approve %[1]s` tries again",
		p.Number(), err)
}

// Record makes the owner's own change to a place an applied proposal, with no critic, and writes it there. The changes
// are relative to the files of a.Base. If the pre-check vetoes them, it returns the vetoed proposal and writes nothing.
func (s *Service) Record(ctx context.Context, a Attempt, yes Yes) (*Proposal, error) {
	if _, err := s.WriteApplied(ctx); err != nil {
		return nil, err
	}
	var p *proposal
	v, err := s.transactSigned(ctx, yes.Signer, func(ctx context.Context, t *tx) error {
		if err := t.setBase(ctx, a.base()); err != nil {
			return err
		}
		p = t.draft(a.Request, t.Main.Tip, onMain(a.Place, a.Changes))
		p.Authority = ledger.Undoing
		if err := t.propose(ctx, p); err != nil || p.State != ledger.Pending {
			return err
		}
		return t.applyRevert(ctx, p, yes)
	})
	if err != nil {
		return nil, err
	}
	return s.written(ctx, v, p.ID)
}

// written returns a proposal that has just been applied, once it is written to any place that it has.
func (s *Service) written(ctx context.Context, v *View, id int) (*Proposal, error) {
	refusals, err := s.WriteApplied(ctx)
	if err != nil {
		return nil, err
	} else if refusals[id] != nil {
		return nil, refusals[id]
	}
	return v.Get(ctx, id)
}
