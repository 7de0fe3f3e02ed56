package main

import (
	"context"

	"assent/daemon"
	"assent/daemon/assistant/memory/reflection"
	"assent/daemon/gate/proposals"

	"github.com/spf13/cobra"
)

func (c *console) showCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: "show N", Short: "Show a proposal with its verdicts and its diff", Args: cobra.ExactArgs(1),
		RunE: c.inHome(homeOfProposal, c.show),
	})
}

func (c *console) show(ctx context.Context, d *daemon.Daemon, args []string) error {
	p, err := find(ctx, d, args[0])
	if err != nil {
		return err
	}
	if c.asJSON {
		d.Gate.AddAsked(p)
		quotes, err := d.Quotes(ctx, p)
		c.warnOfQuotes(p, err)
		return c.printJSON(struct {
			*proposals.Proposal
			Quotes []reflection.Quote `json:"quotes,omitempty"`
		}{p, quotes})
	}
	c.printProposal(c.withQuotes(ctx, d, p))
	if p.Card.Advice != "" {
		c.notef("\n%s", p.Card.Advice)
	}
	return nil
}
