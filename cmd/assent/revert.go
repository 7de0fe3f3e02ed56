package main

import (
	"context"
	"errors"
	"fmt"

	"assent/daemon"

	"github.com/spf13/cobra"
)

func (c *console) revertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "revert N",
		Short: "Undo an applied proposal, and keep what came after it",
		Long: `Undo an applied proposal with a new one, and apply that. It needs no model. On a
terminal it shows the diff and asks first; elsewhere it needs --yes.`,
		Args: cobra.ExactArgs(1),
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	cmd.RunE = c.inHomeThenSync(func(ctx context.Context, d *daemon.Daemon, args []string) error {
		if !*yes && !isTerminal(c.in) {
			return usagef("there is no terminal to ask on; pass --yes")
		}
		id, err := d.Audit.Find(ctx, args[0])
		if err != nil {
			return err
		}
		answer := c.yes("")
		if !*yes {
			var diff string
			if diff, answer.Digest, err = d.Gate.PlanRevert(ctx, id); err != nil {
				return err
			}
			c.printDiff(diff)
			if !c.confirm(ctx, fmt.Sprintf("\nRevert proposal %d?", id)) {
				return errors.New("nothing was reverted")
			}
		}
		p, err := d.Gate.Revert(ctx, id, answer)
		if err == nil {
			c.printf("Reverted proposal %d with proposal %d, as %s.\n", id, p.ID, p.Commit.Short())
		}
		return err
	})
	return cmd
}
