package proposals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"time"

	"assent/gitops"
	"assent/gitops/ledger"
)

// A tx is a transaction: a view of the home, and the writes that are made to it. They
// gather in memory, and commit stores all of them or none.
type tx struct {
	*View
	gate *Service
	lock *gitops.Lock
	now  time.Time

	stored   map[string]gitops.Branch // as on disk; View.Branches has the moves too
	settled  settled
	unmark   io.Closer                          // set while readers are told of a write
	searched map[[2]gitops.Hash][]gitops.Commit // the commits between a base and a tip
	merges   map[int]Merge                      // what GitHub says of the move that main has just made
	signing  *signing                           // set if the work approves
}

// work is the body of a transaction. It may be run more than once. Its context cannot
// be cancelled, so that a client that leaves does not leave half a step behind.
type work func(context.Context, *tx) error

// attempts bounds how often a write starts over because the owner's git got in first.
const attempts = 20

// transact runs work under the lock, on a reconciled home. It commits what the work
// wrote, and returns the home as that leaves it.
func (s *Service) transact(ctx context.Context, do work) (*View, error) {
	lock, err := s.home.Repo.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer lock.Unlock()
	for attempt := 1; ; attempt++ {
		t := &tx{gate: s, lock: lock, settled: s.readSettled()}
		if err := t.run(context.WithoutCancel(ctx), do); !errors.Is(err, gitops.ErrMoved) || attempt == attempts {
			return t.View, err
		}
	}
}

// proposalWork is [work] on one proposal.
type proposalWork func(context.Context, *tx, *proposal) error

// onProposal loads a proposal for its work, and turns the transaction to its target.
func onProposal(id int, do proposalWork) work {
	return func(ctx context.Context, t *tx) error {
		if t.IsFollower() {
			return errFollower
		}
		p, err := t.loadAndAim(ctx, id)
		if err != nil {
			return err
		}
		return do(ctx, t, p)
	}
}

// update is a transaction on one proposal, and returns that too.
func (s *Service) update(ctx context.Context, id int, do proposalWork) (v *View, p *proposal, err error) {
	v, err = s.transact(ctx, onProposal(id, func(ctx context.Context, t *tx, loaded *proposal) error {
		p = loaded
		return do(ctx, t, p)
	}))
	return v, p, err
}

// Reconcile takes the lock, records what has been done with plain git, and returns the
// home as that leaves it. It fails if nothing can be recorded.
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
	if t.unmark != nil {
		_ = t.unmark.Close() // which releases the file either way
	}
	if t.unmark != nil && err == nil { // after a failure, the next command looks at everything
		t.gate.writeSettled(t.settled)
	}
	return err
}

// refresh reads the home anew, and brings the ledger up to date with it. It leaves the transaction turned to main.
func (t *tx) refresh(ctx context.Context) error {
	v, err := t.gate.read(ctx)
	if err != nil {
		return err
	}
	t.View, t.now, t.stored, t.searched = v, time.Now(), maps.Clone(v.Branches), map[[2]gitops.Hash][]gitops.Commit{}
	if t.settled.ledger != t.Ledger.Tip() {
		t.settled = settled{} // it may have proposals that nobody has searched main for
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
	if t.Branches[name] = b; tip == "" {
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

// fastForward moves main and the work tree. The ledger learns of it in the next refresh.
func (t *tx) fastForward(ctx context.Context, to gitops.Hash) error {
	t.markWriting(ctx)
	t.settled.sum = "" // even if main stays where it is, there may be an approval to withdraw
	return t.lock.FastForward(ctx, t.Main, to)
}

// markWriting tells readers that the refs are moving for assent's own reasons. See [settled].
func (t *tx) markWriting(ctx context.Context) {
	if t.unmark == nil {
		t.gate.writeSettled(settled{})
		t.unmark = io.NopCloser(nil)
		if file, err := gitops.LockFile(ctx, t.gate.settledFile()); err == nil {
			t.unmark = file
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
	if t.settled = (settled{sum: t.sum()}); !t.IsFollower() { // which searches nothing
		t.settled.main, t.settled.ledger = cmp.Or(t.trunk, t.View).Main.Tip, t.Ledger.Tip()
	}
	t.gate.announce(t.settled.sum)
	return nil
}
