package main

import (
	"context"

	"assent/daemon"
	"assent/daemon/gate/proposals"

	"github.com/spf13/cobra"
)

func (c *console) denyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "deny N...", Short: "Close proposals without applying them", Args: cobra.MinimumNArgs(1)}
	reason := cmd.Flags().StringP("message", "m", "", "the `reason`, for the ledger and the assistant")
	cmd.RunE = c.inEachHome(c.thenSync(func(ctx context.Context, d *daemon.Daemon, names []string) error {
		batch, err := findAll(ctx, d, names)
		if err != nil {
			return err
		}
		var result error
		for _, p := range batch {
			if err := c.deny(ctx, d, p, *reason); ctx.Err() != nil && err != nil {
				return err
			} else if err != nil {
				c.complain(err)
				result = errReported
			}
		}
		return result
	}))
	return cmd
}

func (c *console) deny(ctx context.Context, d *daemon.Daemon, p *proposals.Proposal, reason string) error {
	_, err := d.Gate.Deny(ctx, p.ID, reason, "cli")
	if err == nil {
		c.printf("Denied proposal %s: %s\n", p.Number(), p.Title)
	}
	return err
}
