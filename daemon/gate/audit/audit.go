// Package audit answers questions about proposals and the ledger: what waits, what
// happened, why a line is there, and whether main and the ledger agree. Nothing here
// can propose or decide.
package audit

import (
	"context"
	"strconv"
	"strings"

	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A Reader reads the proposals and the ledger of one home. It is safe for concurrent use.
type Reader struct{ gate *proposals.Service }

// New returns the reader of what a gate records.
func New(gate *proposals.Service) *Reader { return &Reader{gate} }

// Changed returns a channel that is closed once there may be something new to read.
// Take it before reading the state that you wait on.
func (r *Reader) Changed() <-chan struct{} { return r.gate.Changed() }

// Get returns a proposal.
func (r *Reader) Get(ctx context.Context, id int) (*proposals.Proposal, error) {
	v, err := r.gate.View(ctx)
	if err != nil {
		return nil, err
	}
	return v.Get(ctx, id)
}

// Summaries returns the records of those proposals that the ledger has.
func (r *Reader) Summaries(ctx context.Context, ids []int) (found []*ledger.Summary, err error) {
	v, err := r.gate.View(ctx)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if record, err := v.Ledger.Record(id); err == nil {
			found = append(found, &record.Summary)
		}
	}
	return found, nil
}

// Find returns the number of the proposal that name means: a number, its
// branch, or the branch of someone else's that it was made from.
func (r *Reader) Find(ctx context.Context, name string) (int, error) {
	if id, err := strconv.Atoi(strings.TrimPrefix(name, "#")); err == nil {
		return id, nil
	}
	v, err := r.gate.View(ctx)
	if err != nil {
		return 0, err
	}
	const prefix = home.ProposalBranches + "/"
	branch := prefix + strings.TrimPrefix(strings.TrimPrefix(name, gitops.Ref("")), prefix)
	if tip := v.Branches[branch].Tip; tip != "" {
		if record, err := v.Ledger.Linked(ledger.BySource, string(tip)); err != nil {
			return 0, err
		} else if record != nil {
			return record.ID, nil
		}
	}
	if record, err := v.Ledger.Record(proposals.BranchNumber(branch)); err == nil && record.Branch == branch {
		return record.ID, nil
	}
	return 0, proposals.Refuse(proposals.ErrNotFound,
		"%.100q is neither a proposal's number nor its branch; `assent list --all` shows them", name)
}
