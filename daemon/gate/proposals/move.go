package proposals

import (
	"context"
	"crypto/sha256"
	"fmt"

	"assent/daemon/gate/change"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A Former is a proposal from the ledger that a314b83 kept in a guarded project, to be moved to the guard's home.
type Former struct {
	ledger.Record                 // the caller sets its Place
	Changes       []gitops.Change // nil if its content is not in git
	Patch         string
}

// ReadFormer returns all the proposals of a project that was its own home, oldest first. It writes nothing there.
func ReadFormer(ctx context.Context, h *home.Home) (all []Former, err error) {
	v := &View{Repo: h.Repo, Batch: h.Repo.NewBatch(), home: h}
	if v.Branches, err = v.Repo.Branches(ctx, ledger.Branch, home.ProposalBranches); err != nil {
		return nil, err
	} else if v.Branches[ledger.Branch].Tip == "" {
		return nil, nil
	}
	if v.Ledger, err = ledger.At(v.Batch, v.Branches[ledger.Branch].Tip); err != nil {
		return nil, err
	}
	for _, id := range v.Ledger.IDs() {
		p, err := v.load(id)
		if err != nil {
			return nil, err
		}
		patch, err := v.Ledger.Patch(id)
		if err != nil {
			return nil, err
		}
		all = append(all, Former{*p.Record, p.changes, patch})
	}
	return all, nil
}

// MoveIn adds former proposals to the ledger, with their events and times, and skips any that it already has.
// An applied one gets a commit on main, so that it can be shown and reverted. It returns their new numbers by the old.
func (s *Service) MoveIn(ctx context.Context, all []Former) (ids map[int]int, err error) {
	_, err = s.transact(ctx, func(ctx context.Context, t *tx) error {
		ids = map[int]int{}
		var fresh []Former
		for _, old := range all {
			r, err := t.Ledger.Linked(ledger.ByMove, old.key())
			switch {
			case err != nil:
				return err
			case r != nil:
				ids[old.ID] = r.ID
			default:
				fresh = append(fresh, old)
				ids[old.ID] = t.Ledger.LastID() + len(fresh)
			}
		}
		main := t.View
		for _, old := range fresh {
			if err := t.moveIn(old, ids); err != nil {
				return err
			}
		}
		top := t.Main.Tip
		t.View = main
		return t.advanceMain(ctx, top)
	})
	return ids, err
}

func (f Former) key() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, f.Ledger, f.ID, f.Created.Unix(), f.Digest)))
}

// moveIn records one former proposal. It leaves the transaction's view at the commits that main is to gain.
func (t *tx) moveIn(old Former, ids map[int]int) error {
	p := &proposal{Record: &old.Record}
	t.Ledger.Link(ledger.ByMove, old.key(), ids[old.ID])
	for _, id := range []*int{&p.ID, &p.Reverts, &p.RevertedBy, &p.RestoredBy, &p.Revises, &p.RevisedBy} {
		*id = ids[*id]
	}
	events := p.Events
	p.Ledger, p.Branch = t.Ledger.Name(), branchName(p.ID, p.Title)
	p.Events, p.Earlier, p.Source, p.IsWritten = nil, nil, nil, p.State == ledger.Applied
	if p.State.IsOpen() {
		p.Approval = nil // a fast-forward that never ended
	}
	if old.Changes == nil {
		t.Ledger.SetPatch(p.Record, old.Patch)
	} else if err := t.recommit(p, onMain(p.Place, old.Changes)); err != nil {
		return err
	}
	for _, e := range events {
		if e.Digest != "" {
			e.Digest = p.Digest
		}
		if e.Kind == ledger.EventApplied {
			e.Commit = p.Commit
		}
		if err := t.Ledger.Append(p.Record, e.Time, e); err != nil {
			return err
		}
	}
	return nil
}

// recommit gives a former proposal its changes again, on top of a commit with the files that they were made to.
func (t *tx) recommit(p *proposal, changes []gitops.Change) error {
	base := change.ByPath{}
	for _, c := range changes {
		base[c.Path] = c.Old
	}
	stale, err := t.staleCopies(base)
	if err == nil && len(stale) > 0 {
		err = t.stackCommit(stale, baseMessage, p)
	}
	if err != nil {
		return err
	}
	p.Digest, p.changes = "", changes
	p.setChanges(t.Main.Tip, changes)
	t.storePatch(p)
	switch {
	case p.State.IsOpen():
		return t.commitToBranch(p)
	case p.State == ledger.Applied:
		err = t.stackCommit(changes, p.Message(), p)
		p.Commit = t.Main.Tip
	}
	return err
}

func (t *tx) stackCommit(changes []gitops.Change, message string, p *proposal) error {
	commit, err := t.Batch.NewCommit(t.Main.Tip, changes, message, p.Created)
	if err == nil {
		t.View, err = t.at(commit)
	}
	return err
}
