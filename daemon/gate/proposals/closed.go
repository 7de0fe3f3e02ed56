package proposals

import (
	"errors"

	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/gitops/ledger"
)

// lookBack bounds the search for closed proposals that were merged all the same.
const lookBack = 50

// landClosed records a merge of a vetoed or denied proposal, made from a copy of
// its commit or from the branch of someone else's that it came from. It looks
// back only as far as the last commit that the ledger accounts for, or that was searched before.
func (t *tx) landClosed() error {
	for at, n := t.Main.Tip, 0; at != "" && at != t.Ledger.Root() && at != t.settled.main && n < lookBack; n++ {
		merger, err := t.Batch.Commit(at)
		if errors.Is(err, gitops.ErrMissing) { // the edge of a shallow clone
			return nil
		} else if err != nil {
			return err
		}
		c := merger
		if len(merger.Parents) > 1 {
			if c, err = t.Batch.Commit(merger.Parents[1]); err != nil {
				return err
			}
		}
		if known, err := t.Ledger.AppliedBy(c.Hash); err != nil || known != nil {
			return err
		}
		if r, err := t.closedAs(c, merger); err != nil {
			return err
		} else if r != nil {
			if err := t.land(&proposal{Record: r}, &landing{commit: c, merger: merger}); err != nil {
				return err
			}
		}
		at = merger.Parent()
	}
	return nil
}

// closedAs returns the vetoed or denied proposal whose very change c is, if any.
func (t *tx) closedAs(c, merger gitops.Commit) (*ledger.Record, error) {
	r, err := t.Ledger.Linked(ledger.BySource, string(c.Hash))
	if err != nil {
		return nil, err
	}
	for id, merge := range t.merges {
		if merge.Commit == merger.Hash {
			r, _ = t.Ledger.Record(id)
		}
	}
	if r == nil {
		if r, _ = t.Ledger.Record(t.Ledger.Claim(c)); r == nil { // most commits claim nothing
			return nil, nil
		}
		if same, err := change.CommitHasDigest(t.Repo, c, r.Digest); !same {
			return nil, err
		}
	}
	if r.State != ledger.Vetoed && r.State != ledger.Denied {
		return nil, nil
	}
	return r, nil
}
