package main

import (
	"context"
	"errors"

	"assent/daemon"
	"assent/daemon/guard"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) revertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "revert N | PATH",
		Short: "Undo an applied proposal, or a change that came without a yes",
		Long: `Undo an applied proposal with a new one, and apply that. Given a PATH where an agent works,
take out the changes that assent status lists there, or else the latest that was no
proposal. What came later is kept. It needs no model. On a terminal it shows the diff and
asks first; elsewhere it needs --yes.`,
		Args: cobra.ExactArgs(1),
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !*yes && !isTerminal(c.in) {
			return usagef("there is no terminal to ask on; pass --yes")
		} else if namesProposal().MatchString(args[0]) || !isThere(guard.HomeDir(userHome())) {
			revert := func(ctx context.Context, d *daemon.Daemon, id int) error { return c.revert(ctx, d, id, !*yes) }
			return c.inHome(homeOfProposal, c.thenSync(onProposal(revert)))(cmd, args)
		}
		return c.inGuardsHome(func(ctx context.Context, d *daemon.Daemon, args []string) error {
			return c.revertPath(ctx, guard.Of(d.Gate), args[0], !*yes)
		})(cmd, args)
	}
	return cmd
}

var (
	namesProposal      = texts.Pattern(`^(?:#?g?\d+|(?:refs/heads/)?proposal/.*|\d+-[a-z0-9-]*)$`)
	errNothingReverted = errors.New("nothing was reverted")
)

func (c *console) revert(ctx context.Context, d *daemon.Daemon, id int, ask bool) (err error) {
	answer, number := c.yes(""), d.Home.Number(id)
	if ask {
		var diff string
		if diff, answer.Digest, err = d.Gate.PlanRevert(ctx, id); err != nil {
			return err
		} else if c.printDiff(diff); !c.confirm(ctx, "\nRevert proposal "+number+"?") {
			return errNothingReverted
		}
	}
	p, err := d.Gate.Revert(ctx, id, answer)
	if err == nil {
		c.printf("Reverted proposal %s with proposal %s, %s.\n", number, p.Number(), c.whereApplied(p))
	}
	return err
}

func (c *console) revertPath(ctx context.Context, g *guard.Guard, path string, ask bool) error {
	undoing, err := g.PlanRevert(ctx, c.homes.Dir, path)
	if err != nil {
		return err
	} else if ask {
		if c.printDiff(undoing.Diff); !c.confirm(ctx, "\nMake this change?") {
			return errNothingReverted
		}
	}
	p, err := g.Revert(ctx, undoing, c.yes(""))
	switch {
	case err != nil:
	case p == nil:
		c.printf("Took the change out of %s. What was there is kept, and `assent status` names it.\n", path)
	default:
		c.printf("Took the change out of %s. `assent revert %s` brings it back.\n", path, p.Number())
	}
	return err
}
