package main

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"assent/daemon/guard"
	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) installCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install [AGENT...]",
		Short: "Guard your agents in every project",
		Long: `Add a hook to your own settings for each agent, and create ~/.assent-guard, where the
proposals wait. Run it once, from anywhere. It changes no project.
With no AGENT, it takes those that have a folder in your home or are on your PATH.`,
		ValidArgs: hooks.Names(),
	}
	project := cmd.Flags().Bool("project", false, "also add the hook to this project's settings, for teammates")
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "show what it would write, and write nothing")
	cmd.RunE = withAdapters(func(cmd *cobra.Command, agents []*hooks.Adapter) error {
		return c.install(cmd.Context(), agents, *project)
	})
	return cmd
}

// here returns the folder that --home names, or else the working directory. For a project that is not wanted it is "".
func (c *console) here(isWanted bool) string {
	if !isWanted {
		return ""
	}
	dir, _ := filepath.Abs(c.namedHome())
	return dir
}

func (c *console) install(ctx context.Context, agents []*hooks.Adapter, inProject bool) error {
	g := newGuard()
	defer g.Close()
	setup, err := g.PlanInstall(ctx, agents, c.here(inProject))
	if err != nil {
		return err
	}
	isNew := !g.HasHome()
	if c.dryRun {
		if c.printDiff(setup.Diff()); isNew {
			c.notef("It would also create %s.", texts.HomePath(g.Home()))
		} else if len(setup.Changes) == 0 {
			c.notef("It would change nothing.")
		}
		return nil
	} else if err := g.Install(ctx, setup, c.here(true)); err != nil {
		return err
	}
	if isNew {
		c.printf("Created %s, where the proposals of every project wait.\n", texts.HomePath(g.Home()))
	}
	c.printChanged("Added the hook to", gitops.Paths(setup.Changes))
	if inProject {
		c.printf("Nothing is committed. Commit the project's files, so that your teammates get the hook.\n")
	}
	all := g.Agents(ctx)
	c.printAgents(all)
	if slices.ContainsFunc(all, func(a guard.AgentStatus) bool { return a.InForce }) {
		c.notef("\nAn agent's edit of the files that steer it now needs your yes.\n" +
			"Claude Code and Gemini CLI ask you. To see what waits: assent approve")
	} else {
		c.notef("\nNo agent is guarded yet. Check again with: assent status")
	}
	if former := g.Former(ctx); len(former) > 0 {
		c.printf("\nThe proposals and history of %s are now in the guard's home.\n",
			texts.SomeOf(texts.HomePaths(former)))
		return c.offerToTidy(ctx, g, former)
	}
	return nil
}

func (c *console) printChanged(verb string, names []string) {
	for _, name := range texts.HomePaths(names) {
		c.printf("%s %s.\n", verb, name)
	}
}

func (c *console) uninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "uninstall [AGENT...]",
		Short:     "Take the hooks out again",
		Long:      "Take out what the same install put in. The proposals and the ledger stay in ~/.assent-guard.",
		ValidArgs: hooks.Names(),
	}
	project := cmd.Flags().Bool("project", false, "also take the hook out of this project's settings")
	cmd.RunE = withAdapters(func(cmd *cobra.Command, agents []*hooks.Adapter) error {
		ctx, g := cmd.Context(), newGuard()
		defer g.Close()
		if err := g.MoveFormer(ctx, c.here(true)); err != nil { // which has the files' originals
			return err
		}
		setup, err := g.PlanUninstall(ctx, agents, c.here(*project))
		if err == nil {
			err = g.Uninstall(ctx, setup)
		}
		if err != nil {
			return err
		}
		if c.printChanged("Took the hook out of", gitops.Paths(setup.Changes)); len(setup.Changes) == 0 {
			c.printf("There is no hook to take out.\n")
		}
		if left, _ := g.PlanUninstall(ctx, agents, c.here(true)); left != nil && len(left.Changes) > 0 {
			c.printf("This project still has a hook of its own, which --project takes out.\n")
		}
		if g.HasHome() {
			c.printf("The proposals and their history stay in %s, until you delete that.\n", texts.HomePath(g.Home()))
		}
		return nil
	})
	return cmd
}

func (c *console) tidyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tidy",
		Short: "Remove what an earlier assent kept in your projects",
		Long: `An earlier assent kept each project's proposals in that project. Once they are in the
guard's home, this removes its branches, its settings in git and its private files. It also
takes out a project's hook if your own settings have one, and commits nothing.`,
		Args: cobra.NoArgs,
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, g := cmd.Context(), newGuard()
		defer g.Close()
		if err := g.MoveFormer(ctx, c.here(true)); err != nil {
			return err
		}
		switch former := g.Former(ctx); {
		case len(former) == 0:
			c.printf("No project that the guard knows has anything of assent's left in it.\n")
			return nil
		case *yes:
			return c.tidy(ctx, g, former)
		case !isTerminal(c.in):
			return usagef("there is no terminal to ask on about %s; pass --yes", texts.SomeOf(texts.HomePaths(former)))
		default:
			return c.offerToTidy(ctx, g, former)
		}
	}
	return cmd
}

func (c *console) offerToTidy(ctx context.Context, g *guard.Guard, former []string) error {
	question := "Remove assent's branches, hooks and private files from " + texts.SomeOf(texts.HomePaths(former)) + "?"
	if isTerminal(c.in) && c.confirm(ctx, question) {
		return c.tidy(ctx, g, former)
	}
	c.notef("To remove what assent left there, run: assent guard tidy")
	return nil
}

func (c *console) tidy(ctx context.Context, g *guard.Guard, former []string) (result error) {
	for _, dir := range former {
		changed, err := g.Tidy(ctx, dir)
		if result = errors.Join(result, err); err != nil {
			continue
		}
		c.printf("Removed assent's branches and private files from %s.\n", texts.HomePath(dir))
		if c.printChanged("Took the hook out of", changed); len(changed) > 0 {
			c.notef("That is not committed. If teammates need the hook, `assent guard install --project` puts it back.")
		}
	}
	return result
}
