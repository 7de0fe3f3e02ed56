package audit

import (
	"context"
	"slices"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
)

// A Page selects part of a list that is sorted newest first.
type Page struct {
	Limit  int // 0 for all
	Before int // only IDs below this, if it is set
}

func (pg Page) includes(id int) bool { return pg.Before == 0 || id < pg.Before }
func (pg Page) isFull(n int) bool    { return pg.Limit > 0 && n >= pg.Limit }

// A Query selects proposals.
type Query struct {
	Page
	States []ledger.State // all of them if empty
	Brief  bool           // fill in only the Summary
}

// OpenStates are the states for which [ledger.State.IsOpen] is true.
var OpenStates = slices.DeleteFunc(slices.Clone(ledger.States), isClosed)

func isClosed(s ledger.State) bool { return !s.IsOpen() }

// List returns proposals, newest first and without their diffs.
func (r *Reader) List(ctx context.Context, q Query) ([]*proposals.Proposal, error) {
	v, err := r.gate.View(ctx)
	if err == nil && r.gate.Home().Guards == configs.Machine {
		v, err = r.gate.Refresh(ctx, v.Ledger.Open()...)
	}
	if err != nil {
		return nil, err
	}
	ids := v.Ledger.Open()
	if len(q.States) == 0 || slices.ContainsFunc(q.States, isClosed) {
		ids = v.Ledger.IDs()
	}
	list := []*proposals.Proposal{}
	for _, id := range slices.Backward(ids) {
		if q.isFull(len(list)) {
			break
		}
		if !q.includes(id) {
			continue
		}
		record, err := v.Ledger.Record(id)
		if err != nil {
			return nil, err
		}
		if len(q.States) > 0 && !slices.Contains(q.States, record.State) {
			continue
		}
		p := &proposals.Proposal{Summary: record.Summary}
		if !q.Brief {
			if p, err = v.Get(ctx, id); err != nil {
				return nil, err
			}
		}
		list = append(list, p)
	}
	if !q.Brief {
		markSimilar(list)
	}
	for _, p := range list {
		p.Diff = ""
	}
	return list, nil
}
