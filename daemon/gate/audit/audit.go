// Package audit answers questions about proposals and the ledger: what is open, what happened, why a line is there, and
// whether main and the ledger agree. It cannot propose or decide.
package audit

import (
	"context"
	"strconv"
	"strings"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A Reader reads the proposals and the ledger of one home. It is safe for concurrent use.
type Reader struct{ gate *proposals.Service }

// New returns a Reader of the gate's home.
func New(gate *proposals.Service) *Reader { return &Reader{gate} }

// Changed is [proposals.Service.Changed].
func (r *Reader) Changed() <-chan struct{} { return r.gate.Changed() }

// Get returns a proposal.
func (r *Reader) Get(ctx context.Context, id int) (*proposals.Proposal, error) {
	v, err := r.gate.Refresh(ctx, id)
	if err != nil {
		return nil, err
	}
	return v.Get(ctx, id)
}

// Summaries returns the summaries of the proposals with these numbers, and skips any that the ledger lacks.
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

// Find returns the number of a proposal, given as a number, its branch, or the branch that it was adopted from.
func (r *Reader) Find(ctx context.Context, name string) (int, error) {
	if id, err := strconv.Atoi(r.withoutPrefix(strings.TrimPrefix(name, "#"))); err == nil {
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

// withoutPrefix removes the g of g3, in the guard's home.
func (r *Reader) withoutPrefix(number string) string {
	if r.gate.Home().Guards == configs.Machine {
		return strings.TrimPrefix(number, home.GuardPrefix)
	}
	return number
}
