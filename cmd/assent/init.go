package main

import (
	"context"
	"strings"

	"assent/daemon"
	"assent/daemon/home"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Create a home, or make a repository one",
		Long: `Create a home in DIR, or make the repository there one. Only the starter files
that it lacks are added and committed. The branch that is checked out becomes the
main branch. In a clone of a home, the ledger and the open proposals come along.
In another agent's own folder, it does what guard install does.`,
		Args: cobra.MaximumNArgs(1),
	}
	source := cmd.Flags().String("source", "", "clone this `URL` first")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 {
			c.home = args[0]
		}
		homes, err := c.findHomes(cmd.Context())
		if err != nil {
			return err
		}
		dir := homes.Assistant
		if agents := newGuard().AgentsAt(dir); len(agents) > 0 {
			return c.install(cmd.Context(), agents, false)
		}
		setup, err := daemon.Init(cmd.Context(), dir, *source)
		if err != nil {
			return err
		}
		switch {
		case setup.Restored:
			c.printf("%s is a home on the branch %s, with its ledger and %s.\n",
				setup.Dir, setup.Branch, texts.Count(setup.Open, "open proposal"))
		case setup.WasHome && setup.NextID > 0:
			c.printNewLedger(setup)
		case setup.WasHome:
			c.printf("%s is already a home, on the branch %s.\n", setup.Dir, setup.Branch)
		default:
			c.printf("%s is now a home, on the branch %s.\n", setup.Dir, setup.Branch)
		}
		for _, id := range setup.Lost {
			c.notef("Proposal %d had a memory or a password, so only its branch held it, which was not pushed. "+
				"It counts as denied here; ask for it again.", id)
		}
		if len(setup.Committed) > 0 {
			c.printf("Committed %s.\n", strings.Join(setup.Committed, ", "))
		}
		return c.workIn(cmd.Context(), setup.Dir, nil, func(context.Context, *daemon.Daemon, []string) error {
			c.notef("Next: assent serve --home %s", texts.ShellWord(setup.Dir))
			return nil
		})
	}
	return cmd
}

func (c *console) printNewLedger(setup home.Setup) {
	c.printf("%s had lost its ledger, and has a new one. The next proposal is %d.\n", setup.Dir, setup.NextID)
}
