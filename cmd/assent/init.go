package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"assent/configs"
	"assent/daemon"
	"assent/daemon/guard"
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
		dir, err := c.homeDir(cmd.Context())
		if err != nil {
			return err
		}
		if _, err := os.Stat(filepath.Join(dir, configs.SettingsPath)); err != nil && guard.FolderAt(dir) != "" {
			return c.install(cmd.Context(), dir, nil)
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
			c.notef("Proposal %d changed the memory, so only its branch held it, and that was not pushed. "+
				"It counts as denied here; ask for it again.", id)
		}
		if len(setup.Committed) > 0 {
			c.printf("Committed %s.\n", strings.Join(setup.Committed, ", "))
		}
		c.home = setup.Dir
		return c.inHome(func(context.Context, *daemon.Daemon, []string) error {
			next := "serve"
			if setup.Guards != "" {
				next = "guard install"
			}
			c.notef("Next: assent %s --home %s", next, texts.ShellWord(setup.Dir))
			return nil
		})(cmd, nil)
	}
	return cmd
}

func (c *console) printNewLedger(setup home.Setup) {
	c.printf("%s had lost its ledger, and has a new one. The next proposal is %d.\n", setup.Dir, setup.NextID)
}
