package home

import (
	"context"
	"fmt"
	"time"

	"assent/gitops"
	"assent/gitops/ledger"
)

// ensureLedger gives the repository a ledger: a remote's if it is the clone of a
// home, and otherwise a new one, on top of the starter files.
func (s *Setup) ensureLedger(ctx context.Context, repo *gitops.Repo) error {
	lock, err := repo.Lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	branches, err := repo.Branches(ctx, ledger.Branch, ProposalBranches)
	if err != nil {
		return err
	}
	local := branches[ledger.Branch].Tip
	if local != "" && s.WasHome {
		return nil
	}
	tip, batch := local, repo.NewBatch()
	if tip == "" {
		if tip, err = repo.RemoteBranch(ctx, ledger.Branch); err != nil {
			return err
		}
	}
	var moves []gitops.Move
	if s.Restored = tip != ""; s.Restored {
		moves, err = s.restoreBranches(ctx, repo, batch, tip, branches)
	} else {
		tip, err = s.startLedger(ctx, repo, batch, branches)
	}
	if err != nil {
		return err
	}
	if local == "" {
		moves = append(moves, gitops.Move{Branch: ledger.Branch, New: tip})
	}
	return lock.Update(ctx, batch, moves...)
}

// startLedger creates a ledger. Its proposal numbers start after any that the repository's commits already use.
func (s *Setup) startLedger(
	ctx context.Context, repo *gitops.Repo, batch *gitops.Batch, branches map[string]gitops.Branch,
) (gitops.Hash, error) {
	if !s.WasHome && s.Guards == "" {
		if err := s.commitStarter(ctx, repo); err != nil {
			return "", err
		}
	}
	root, err := repo.Resolve(gitops.Ref(s.Branch))
	if err != nil {
		return "", err
	}
	tips := []gitops.Hash{root}
	for _, b := range branches {
		tips = append(tips, b.Tip)
	}
	claimed, err := lastClaim(ctx, repo, tips...)
	if err != nil {
		return "", err
	}
	mark := readLedgerMark(repo)
	s.NextID = max(claimed, mark.proposals) + 1
	l, err := ledger.Create(batch, root, time.Now(), s.NextID-1, mark.events)
	if err != nil {
		return "", err
	}
	return l.Tip(), nil
}

// restoreBranches gives each open proposal its branch again, since one without
// would count as denied. A branch that was not pushed is rebuilt from its patch, if the ledger has that.
func (s *Setup) restoreBranches(
	ctx context.Context, repo *gitops.Repo, batch *gitops.Batch, tip gitops.Hash, local map[string]gitops.Branch,
) ([]gitops.Move, error) {
	l, err := ledger.At(batch, tip)
	if err != nil {
		return nil, err
	}
	if err := s.checkNotStale(ctx, repo, l); err != nil {
		return nil, err
	}
	var moves []gitops.Move
	for _, id := range l.Open() {
		s.Open++
		r, err := l.Record(id)
		if err != nil {
			return nil, err
		}
		if _, ok := local[r.Branch]; ok {
			continue
		}
		commit, err := repo.RemoteBranch(ctx, r.Branch)
		if err == nil && commit == "" && r.IsOutline() {
			s.Open, s.Lost = s.Open-1, append(s.Lost, id)
			continue
		} else if err == nil && commit == "" {
			commit, err = rebuild(batch, l, r)
		}
		if err != nil {
			return nil, fmt.Errorf("restoring proposal %d: %w; "+
				"push %s from the old home, fetch, and run init again", id, err, r.Branch)
		}
		moves = append(moves, gitops.Move{Branch: r.Branch, New: commit})
	}
	return moves, nil
}

// checkNotStale refuses a ledger that was pushed before main was, since it would
// hand out numbers that main already has.
func (s *Setup) checkNotStale(ctx context.Context, repo *gitops.Repo, l *ledger.Ledger) error {
	tip, err := repo.Resolve(gitops.Ref(s.Branch))
	if err != nil {
		return err
	}
	commits, err := repo.Since(ctx, l.Root(), tip)
	for _, c := range commits {
		for _, claim := range ledger.Claims(c) {
			if claim.ID > l.LastID() && l.MayOwn(claim) && c.Author == gitops.Assent {
				return fmt.Errorf("%s has proposal %d and this copy of the ledger ends at %d; "+
					"push %s from the old home, fetch, and run init again. "+
					"If that is lost, `git branch -r -d origin/%[4]s` lets init start a new ledger",
					s.Branch, claim.ID, l.LastID(), ledger.Branch)
			}
		}
	}
	return err
}

func rebuild(batch *gitops.Batch, l *ledger.Ledger, r *ledger.Record) (gitops.Hash, error) {
	patch, err := l.Patch(r.ID)
	if err != nil {
		return "", err
	}
	changes, err := batch.ParsePatch(patch)
	if err != nil {
		return "", err
	}
	return batch.NewCommit(r.Base, changes, r.Message(), time.Now())
}

// IsClone reports whether a repository has fetched a ledger from a remote.
func IsClone(ctx context.Context, repo *gitops.Repo) bool {
	tip, _ := repo.RemoteBranch(ctx, ledger.Branch)
	return tip != ""
}
