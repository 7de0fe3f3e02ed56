package proposals

import (
	"context"
	"fmt"
	"slices"

	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// BootFailed records that the program built from commit bad does not start. It proposes to restore the source of commit
// good, unless main already has that source.
func (s *Service) BootFailed(ctx context.Context, good, bad gitops.Hash, reason string) error {
	_, err := s.transact(ctx, func(ctx context.Context, t *tx) error {
		if t.IsFollower() { // the leading home builds the same source, and records its own failure
			return nil
		}
		culprits, byHand, err := t.culprits(ctx, good, bad)
		if err != nil {
			return err
		}
		failed := ledger.Event{Kind: ledger.EventBootFailed, Actor: ledger.Assent, Reason: reason, Commit: bad}
		for _, p := range culprits {
			if err := t.record(p, failed); err != nil {
				return err
			}
		}
		back, err := t.programChanges(t.Main.Tip, good)
		if err != nil || len(back) == 0 {
			return err
		}
		req := Request{
			Actor: ledger.Assent, Title: "Put the source back as it was at " + good.Short(),
			Justification: fmt.Sprintf("The program does not run as of commit %s: %s",
				bad.Short(), texts.Shorten(t.clean(reason), 1000)),
		}
		reverts := 0
		if len(culprits) == 1 && !byHand {
			if undoing, err := t.undo(ctx, culprits[0]); err == nil { // this reverts its other files too
				back, reverts, req.Title = undoing, culprits[0].ID, fmt.Sprintf(`Revert "%s"`, culprits[0].Title)
			}
		}
		revert := t.draftRevert(req, back, reverts)
		if err := t.propose(ctx, revert); err != nil || len(culprits) > 0 {
			return err
		}
		return t.record(revert, failed) // a commit by hand has no record of its own
	})
	return err
}

// culprits returns the proposals that changed the program between good and bad, and whether any other commit did.
func (v *View) culprits(ctx context.Context, good, bad gitops.Hash) (found []*proposal, byHand bool, err error) {
	commits, err := v.Repo.Since(ctx, good, bad)
	if err != nil {
		return nil, false, err
	}
	for _, c := range slices.Backward(commits) {
		if since, err := v.programChanges(good, c.Hash); err != nil || len(since) == 0 {
			return found, byHand, err // whatever came before this was undone
		}
		if own, err := v.programChanges(c.Parent(), c.Hash); err != nil {
			return nil, false, err
		} else if len(own) == 0 || len(c.Parents) > 1 {
			continue
		}
		r, err := v.Ledger.AppliedBy(c.Hash)
		if err != nil {
			return nil, false, err
		} else if r == nil {
			byHand = true
			continue
		}
		p, err := v.load(r.ID)
		if err != nil {
			return nil, false, err
		}
		found = append(found, p)
	}
	return found, byHand, nil
}

func (v *View) programChanges(from, to gitops.Hash) ([]gitops.Change, error) {
	changes, err := v.Batch.Changes(from, to)
	isOther := func(c gitops.Change) bool { return !v.Version.Config.IsProgram(c.Path) }
	return slices.DeleteFunc(changes, isOther), err
}
