package proposals

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"time"

	"assent/gitops"
	"assent/gitops/ledger"
)

// A tx is a transaction: a view of the home, and writes that stay in memory until commit stores all of them or none.
type tx struct {
	*View
	gate *Service
	lock *gitops.Lock
	now  time.Time

	stored      map[string]gitops.Branch // the branches on disk; View.Branches includes pending moves
	settled     settled
	writingMark io.Closer                          // the lock that markWriting took, or nil
	searched    map[[2]gitops.Hash][]gitops.Commit // the cache of [tx.since], by base and tip
	merges      map[int]Merge                      // by proposal, the merged pull requests that main has just got
	signing     *signing                           // set if the transaction approves proposals
}

// A work is the body of a transaction, and may run more than once. Its context is never cancelled, so that a client
// that disconnects does not leave a step half done.
type work func(context.Context, *tx) error

// maxAttempts limits how often a transaction restarts because another git process moved a ref first.
const maxAttempts = 20

// transact takes the repository's lock, reconciles, runs do and commits its writes. It returns the resulting view.
func (s *Service) transact(ctx context.Context, do work) (*View, error) {
	lock, err := s.home.Repo.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer lock.Unlock()
	for attempt := 1; ; attempt++ {
		t := &tx{gate: s, lock: lock, settled: s.readSettled()}
		if err := t.run(context.WithoutCancel(ctx), do); !errors.Is(err, gitops.ErrMoved) || attempt == maxAttempts {
			return t.View, err
		}
	}
}

// A proposalWork is the body of a transaction on one proposal.
type proposalWork func(context.Context, *tx, *proposal) error

// onProposal returns work that loads a proposal and calls do.
func onProposal(id int, do proposalWork) work {
	return func(ctx context.Context, t *tx) error {
		if t.IsFollower() {
			return errFollower
		}
		p, err := t.load(id)
		if err != nil {
			return err
		}
		return do(ctx, t, p)
	}
}

// update runs do as a transaction on one proposal, and returns the resulting view and proposal.
func (s *Service) update(ctx context.Context, id int, do proposalWork) (v *View, p *proposal, err error) {
	v, err = s.transact(ctx, onProposal(id, func(ctx context.Context, t *tx, loaded *proposal) error {
		p = loaded
		return do(ctx, t, p)
	}))
	return v, p, err
}

// Reconcile records in the ledger what was done with plain git, and returns the view after that. It needs to write.
func (s *Service) Reconcile(ctx context.Context) (*View, error) {
	return s.transact(ctx, func(context.Context, *tx) error { return nil })
}

func (t *tx) run(ctx context.Context, do work) error {
	if err := t.refresh(ctx); err != nil {
		return err
	}
	t.gate.writeSettled(t.settled)
	err := do(ctx, t)
	if err == nil {
		err = t.commit(ctx)
	}
	if t.writingMark != nil {
		_ = t.writingMark.Close() // the lock is released even if Close fails
	}
	if t.writingMark != nil && err == nil { // after a failure, the next command reconciles in full
		t.gate.writeSettled(t.settled)
	}
	return err
}

// refresh rereads the home and reconciles the ledger with it.
func (t *tx) refresh(ctx context.Context) error {
	v, err := t.gate.read(ctx)
	if err != nil {
		return err
	}
	t.View, t.now, t.stored, t.searched = v, time.Now(), maps.Clone(v.Branches), map[[2]gitops.Hash][]gitops.Commit{}
	if t.settled.ledger != t.Ledger.Tip() {
		t.settled = settled{} // the ledger may have proposals that main has not been searched for
	}
	if t.sum() != t.settled.sum && !t.IsFollower() {
		if err := t.reconcile(ctx); err != nil {
			return err
		}
	}
	return t.store(ctx, t.moves())
}

// move sets where a branch will be after commit. An empty tip deletes it.
func (t *tx) move(name string, tip gitops.Hash) {
	b := t.Branches[name]
	b.Name, b.Tip = name, tip
	t.Branches[name] = b
	if tip == "" {
		delete(t.Branches, name)
	}
}

func (t *tx) moves() (moves []gitops.Move) {
	t.move(ledger.Branch, t.Ledger.Tip())
	for name, b := range t.Branches {
		if old := t.stored[name].Tip; old != b.Tip {
			moves = append(moves, gitops.Move{Branch: name, Old: old, New: b.Tip})
		}
	}
	for name, b := range t.stored {
		if _, kept := t.Branches[name]; !kept {
			moves = append(moves, gitops.Move{Branch: name, Old: b.Tip})
		}
	}
	return moves
}

// commit stores what the work has written so far.
func (t *tx) commit(ctx context.Context) error {
	moves := t.moves()
	if len(moves) == 0 {
		return nil
	}
	t.markWriting(ctx)
	return t.store(ctx, moves)
}

// fastForward moves main and the work tree to a commit. The next refresh records that in the ledger.
func (t *tx) fastForward(ctx context.Context, to gitops.Hash) error {
	t.markWriting(ctx)
	t.settled.sum = "" // even if main stays where it is, there may be an approval to withdraw
	return t.lock.FastForward(ctx, t.Main, to)
}

// advanceMain moves main to a commit that needs no approval, and then stores the rest of what the work has written.
func (t *tx) advanceMain(ctx context.Context, to gitops.Hash) error {
	if to != t.Main.Tip {
		if err := t.lock.Update(ctx, t.Batch); err != nil {
			return err
		} else if err := t.fastForward(ctx, to); err != nil {
			return err
		}
	}
	if err := t.commit(ctx); err != nil {
		return err
	}
	t.settled = settled{} // storing has marked the old main as settled
	return t.refresh(ctx)
}

// markWriting tells readers that assent itself is moving refs, so that they need not reconcile. See [settled].
func (t *tx) markWriting(ctx context.Context) {
	if t.writingMark == nil {
		t.gate.writeSettled(settled{})
		t.writingMark = io.NopCloser(nil)
		if file, err := gitops.LockFile(ctx, t.gate.settledFile()); err == nil {
			t.writingMark = file
		}
	}
}

func (t *tx) store(ctx context.Context, moves []gitops.Move) error {
	if b := t.stored[ledger.Branch]; b.InUse() && b.Tip != t.Ledger.Tip() {
		return fmt.Errorf("%w: %s is checked out in %s; switch away from it, or look at it with `git switch --detach`",
			gitops.ErrNotWritable, b.Name, b.Worktree)
	}
	if len(moves) > 0 {
		if err := t.lock.Update(ctx, t.Batch, moves...); err != nil {
			return err
		}
		t.stored = maps.Clone(t.Branches)
	}
	t.gate.home.MarkLedger(t.Ledger)
	t.Ledger.DropDecided()
	t.settled = settled{sum: t.sum()}
	if !t.IsFollower() { // a follower never searches main
		t.settled.main, t.settled.ledger = t.Main.Tip, t.Ledger.Tip()
	}
	t.gate.announce(t.settled.sum)
	return nil
}
