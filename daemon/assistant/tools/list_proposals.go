package tools

import (
	"context"
	"fmt"
	"time"

	"assent/daemon/assistant/consent"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
	"assent/texts"
)

var listProposals = Tool{
	Name:        "list_proposals",
	Description: "List the open proposals and the latest closed ones, with the reason for each veto and denial.",
	schema:      fixed(`{"type":"object","properties":{}}`),
	Kind:        consent.Reads,
	run:         runListProposals,
}

func runListProposals(ctx context.Context, c *Call) (Result, error) {
	if err := c.decode(&struct{}{}); err != nil {
		return Result{}, err
	}
	forgotten, err := c.Recall.Forgotten(ctx, c.Version, time.Time{})
	if err != nil {
		return Result{}, err
	}
	closed := []ledger.State{ledger.Applied, ledger.Vetoed, ledger.Denied, ledger.Superseded}
	var lines []string
	for _, q := range []audit.Query{{States: audit.OpenStates}, {States: closed, Page: audit.Page{Limit: 10}}} {
		q.Brief = true
		list, err := c.Audit.List(ctx, q)
		if err != nil {
			return Result{}, err
		}
		for _, p := range list {
			title := forgotten.Without(p.Title, "")
			if p.Tool == proposals.RememberTool && p.State == ledger.Denied {
				title = ledger.PrivateTitle // an older ledger has the fact
			}
			line := fmt.Sprintf("%d %s: %s", p.ID, p.State, title)
			if p.Reason != "" {
				line += fmt.Sprintf(" (%.300s)", texts.OneLine(p.Reason))
			}
			lines = append(lines, line+"\n")
		}
	}
	return c.listing(lines, "There are no proposals."), nil
}
