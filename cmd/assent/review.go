package main

import (
	"context"

	"assent/daemon"

	"github.com/spf13/cobra"
)

func (c *console) reviewCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use:   "review N",
		Short: "Run the gate on a proposal again",
		Long: `Run the gate on a proposal again, as after a critic that could not answer. The
critic's veto stands, without a call, unless the change or the charter differs.
Exits 0 if the proposal ends up pending.`,
		Args: cobra.ExactArgs(1),
		RunE: c.inHome(homeOfProposal, c.thenSync(onProposal(func(ctx context.Context, d *daemon.Daemon, id int) error {
			return c.printGateResult(d.Gate.Review(ctx, id))
		}))),
	})
}
