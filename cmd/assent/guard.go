package main

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/daemon"
	"assent/daemon/guard"
	"assent/daemon/guard/hooks"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) guardCommand() *cobra.Command {
	cmd := commandGroup("guard", "Have another agent's edits of its own instructions wait for your yes",
		"say install or uninstall", c.installCommand(), c.uninstallCommand(), c.hookCommand())
	cmd.Long = `Have another agent's edits of its own instructions and settings wait for your yes.
It needs no daemon, model or key. The agents are ` + strings.Join(hooks.Names(), ", ") + "."
	cmd.Example = "  assent guard install\n  assent approve"
	return cmd
}

// withAdapters returns a command's RunE, which looks up the agents that the arguments name and passes them to run.
func withAdapters(run func(*cobra.Command, []*hooks.Adapter) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, names []string) error {
		var agents []*hooks.Adapter
		for _, name := range names {
			a := hooks.Named(name)
			if a == nil {
				return usagef("%q is not an agent that assent knows; they are %s",
					name, strings.Join(hooks.Names(), ", "))
			} else if !slices.Contains(agents, a) {
				agents = append(agents, a)
			}
		}
		return run(cmd, agents)
	}
}

// namedHome returns the value of --home, or "". It ignores ASSENT_HOME, since a hook must guard its own repository.
func (c *console) namedHome(cmd *cobra.Command) string {
	if cmd.Flags().Changed("home") {
		return c.home
	}
	return ""
}

func (c *console) installCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install [AGENT...]",
		Short: "Guard the repository you are in, or an agent's own folder",
		Long: `Add a hook to each agent's settings, and commit that. With no AGENT, it takes those that
the repository shows signs of. It adds no other file to the repository.
In an agent's own folder, such as ~/.claude, only the files that steer it enter git.`,
		ValidArgs: hooks.Names(),
		RunE: withAdapters(func(cmd *cobra.Command, agents []*hooks.Adapter) error {
			return c.install(cmd.Context(), cmp.Or(c.namedHome(cmd), "."), agents)
		}),
	}
}

func (c *console) install(ctx context.Context, dir string, agents []*hooks.Adapter) error {
	setup, err := guard.Install(ctx, dir, agents)
	if err != nil {
		return err
	}
	if !setup.Home.WasHome {
		c.printf("assent now keeps proposals for %s, whose main branch is %s.\n", setup.Dir, setup.Home.Branch)
	} else if setup.Home.NextID > 0 {
		c.printNewLedger(setup.Home)
	}
	c.printSetup(setup, "Added the hook to")
	for _, path := range setup.LeftOut {
		c.printf("Left %s out of git, since it seems to hold a secret. An agent's edit of it is refused.\n", path)
	}
	if len(setup.Unsettled) > 0 {
		c.printf("Commit %s. An agent's edit of uncommitted lines is refused, and cannot be a proposal.\n",
			texts.SomeOf(setup.Unsettled))
	}
	return c.printInForce(ctx, setup.Dir)
}

// printInForce prints which agents are guarded, and fails if the hook cannot work.
func (c *console) printInForce(ctx context.Context, dir string) error {
	d, err := daemon.Open(ctx, dir, io.Discard)
	if err != nil {
		return err
	}
	defer d.Close()
	if err := guard.Check(ctx, d.Gate); err != nil {
		return err
	}
	if v, err := d.Gate.View(ctx); err == nil && v.NeedsSignature() {
		c.printf("Approvals here are signed, so a commit that adds the hook needs an approver's `assent sign`.\n")
	}
	agents, err := guard.Agents(ctx, dir)
	c.printAgents(agents)
	if !slices.ContainsFunc(agents, func(a guard.AgentStatus) bool { return a.InForce }) {
		c.notef("\nNo agent is guarded yet. Check again with: assent status")
		return err
	}
	c.notef("\nA guarded agent's edit of the files that steer it now waits for you. See it with: assent approve")
	if other := os.Getenv("ASSENT_HOME"); other != "" {
		c.notef("ASSENT_HOME is set, so add: --home %s", texts.ShellWord(dir))
	}
	return err
}

func (c *console) printSetup(setup *guard.Setup, verb string) {
	for _, name := range setup.Changed {
		c.printf("%s %s.\n", verb, strings.TrimPrefix(name, setup.Dir+string(filepath.Separator)))
	}
	if len(setup.Committed) > 0 {
		c.printf("Committed %s.\n", texts.SomeOf(setup.Committed))
	}
	why := "which has uncommitted work of yours"
	if setup.IsDetached {
		why = "since no branch is checked out"
	}
	for _, path := range setup.Uncommitted {
		c.printf("Did not commit %s, %s.\n", path, why)
	}
}

func (c *console) uninstallCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "uninstall [AGENT...]",
		Short: "Take the hooks out again",
		Long: "Take assent's lines out of the agents' settings, and commit that. " +
			"The proposals and the ledger stay.",
		ValidArgs: hooks.Names(),
		RunE: withAdapters(func(cmd *cobra.Command, agents []*hooks.Adapter) error {
			setup, err := guard.Uninstall(cmd.Context(), cmp.Or(c.namedHome(cmd), "."), agents)
			if err != nil {
				return err
			}
			c.printSetup(setup, "Took the hook out of")
			if len(setup.Changed) == 0 {
				c.printf("%s has no hook to take out.\n", setup.Dir)
			}
			return nil
		}),
	}
}

func (c *console) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hook AGENT",
		Short: "Answer one call of an agent's hook",
		Long:  "Answer one call of an agent's hook, which comes as JSON on standard input. A refusal exits 0 too.",
		Args:  cobra.ExactArgs(1),
		RunE: withAdapters(func(cmd *cobra.Command, agents []*hooks.Adapter) error {
			input, _ := io.ReadAll(c.in) // truncated input does not parse, so the hook refuses it
			reply := guard.Hook(cmd.Context(), daemon.OpenForHook, agents[0], c.namedHome(cmd), input)
			return json.NewEncoder(c.out).Encode(reply)
		}),
	}
}
