package main

import (
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"

	"assent/daemon"
	"assent/daemon/guard"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/shell"

	"github.com/spf13/cobra"
)

func (c *console) guardCommand() *cobra.Command {
	cmd := commandGroup("guard", "Have another agent's edits of its own instructions wait for your yes",
		"say install, uninstall, allow, keep or tidy",
		c.installCommand(), c.uninstallCommand(), c.allowCommand(), c.keepCommand(), c.tidyCommand(), c.hookCommand())
	cmd.Long = `Have another agent's edits of its own instructions, settings and memory wait for your yes,
in every project. It needs no daemon, model or key.
The agents are ` + strings.Join(hooks.Names(), ", ") + "."
	cmd.Example = "  assent guard install\n  assent approve"
	return cmd
}

func userHome() string {
	dir, _ := os.UserHomeDir() // a user with no home folder has no guard either
	return dir
}

// newGuard returns the user's guard, whatever --home says. The caller closes it.
func newGuard() *guard.Guard { return guard.New(userHome(), daemon.OpenGate) }

func hasOnlyGuard() bool { return isThere(guard.HomeDir(userHome())) && guard.Prefix(userHome()) == "" }

// checkCaller refuses a command of the owner's in a process that an agent's command has started, as through a script.
func checkCaller(cmd *cobra.Command) error {
	words := strings.Fields(cmd.CommandPath())
	if !slices.Contains(shell.OwnersCommands, words[1]) || cmd.Name() == "hook" {
		return nil
	}
	return newGuard().CheckCaller()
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

// namedHome returns the value of --home, or "". It ignores ASSENT_HOME, since a git hook must check its own repository.
func (c *console) namedHome() string {
	if c.isHomeNamed {
		return c.home
	}
	return ""
}

func (c *console) hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hook AGENT",
		Short: "Answer one call of an agent's hook",
		Long:  "Answer one call of an agent's hook, which comes as JSON on standard input. A refusal exits 0 too.",
		Args:  cobra.ExactArgs(1),
		RunE: withAdapters(func(cmd *cobra.Command, agents []*hooks.Adapter) error {
			input, _ := io.ReadAll(c.in) // truncated input does not parse, so the hook refuses it
			forgetSettingsInEnvironment()
			g := newGuard()
			defer g.Close()
			return json.NewEncoder(c.out).Encode(g.Hook(cmd.Context(), agents[0], input))
		}),
	}
}

// forgetSettingsInEnvironment unsets the variables that override settings, since a project can set those for its hooks.
func forgetSettingsInEnvironment() {
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "ASSENT_") && name != "ASSENT_HOME" {
			_ = os.Unsetenv(name)
		}
	}
}
