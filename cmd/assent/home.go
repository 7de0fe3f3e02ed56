package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"assent/daemon"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard"
	"assent/daemon/home"
	"assent/gitops"

	"github.com/spf13/cobra"
)

// findHomes finds the homes that a command can use, once.
func (c *console) findHomes(ctx context.Context) (daemon.Homes, error) {
	if c.homes == nil {
		homes, err := daemon.FindHomes(ctx, c.home, c.isHomeNamed)
		if err != nil {
			return homes, err
		}
		c.homes = &homes
	}
	return *c.homes, nil
}

// A homeChoice says which home a command uses, given its arguments.
type homeChoice func(homes daemon.Homes, args []string) string

// The assistant's commands never use the guard's home.
func assistants(homes daemon.Homes, _ []string) string { return homes.Assistant }

// Those that any home has use the guard's only if there is no other.
func mainHome(homes daemon.Homes, _ []string) string { return homes.Main() }

// Those that look at files use it in a place too.
func homeHere(homes daemon.Homes, _ []string) string { return homes.Here() }

// A proposal's number never depends on the folder.
func homeOfProposal(homes daemon.Homes, args []string) string {
	if len(args) == 0 {
		return homes.Here()
	}
	return homes.Of(args[0])
}

func (c *console) open(ctx context.Context, choose homeChoice, logs io.Writer) (*daemon.Daemon, error) {
	homes, err := c.findHomes(ctx)
	if err != nil {
		return nil, err
	}
	d, err := daemon.Open(ctx, choose(homes, nil), logs)
	if errors.Is(err, home.ErrNotHome) && c.home == "" && !isThere(homes.Assistant) && homes.Guard == "" {
		return nil, fmt.Errorf("%w. To guard another agent, run `assent guard install`", err)
	} else if err == nil && d.IsGuards() && homes.HasBoth() {
		d.Home.Prefix = home.GuardPrefix
	}
	return d, err
}

func isThere(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

// openOrCreate opens a home, and first creates an assistant's if its folder is missing or empty.
func (c *console) openOrCreate(ctx context.Context, choose homeChoice, logs io.Writer) (*daemon.Daemon, error) {
	homes, err := c.findHomes(ctx)
	if err != nil {
		return nil, err
	}
	if files, _ := os.ReadDir(choose(homes, nil)); len(files) == 0 {
		if _, err := home.Init(ctx, choose(homes, nil), ""); err != nil {
			return nil, err
		}
	}
	return c.open(ctx, choose, logs)
}

type homeWork func(ctx context.Context, d *daemon.Daemon, args []string) error

// inHome returns a command's RunE, which opens a home and runs work.
func (c *console) inHome(choose homeChoice, work homeWork) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		homes, err := c.findHomes(cmd.Context())
		if err != nil {
			return err
		}
		return c.workIn(cmd.Context(), choose(homes, args), args, work)
	}
}

// inEachHome is [console.inHome] for a command that covers both homes. Each gets the proposals' names that are its own,
// and is left out if names are given and none is.
func (c *console) inEachHome(work homeWork) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, names []string) error {
		homes, err := c.findHomes(cmd.Context())
		if err != nil {
			return err
		}
		var result error
		for _, dir := range homes.All() {
			own := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return homes.Of(name) != dir })
			if len(own) == 0 && len(names) > 0 {
				continue
			}
			err := c.workIn(cmd.Context(), dir, own, work)
			if result != nil && err != nil && !errors.Is(err, errReported) {
				c.complain(err)
			}
			result = cmp.Or(result, err)
		}
		return result
	}
}

// inGuardsHome is [console.inHome] for a command that only the guard's home has.
func (c *console) inGuardsHome(work homeWork) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		homes, err := c.findHomes(cmd.Context())
		if err != nil {
			return err
		}
		dir := cmp.Or(homes.Guard, guard.HomeDir(userHome()))
		if !isThere(dir) {
			return errors.New("this machine has no guard; `assent guard install` sets one up")
		}
		return c.workIn(cmd.Context(), dir, args, work)
	}
}

func (c *console) workIn(ctx context.Context, dir string, args []string, work homeWork) error {
	ctx = proposals.WithProgress(ctx, func(step string) { c.notef("verify: %s", step) })
	d, err := c.open(ctx, func(daemon.Homes, []string) string { return dir }, c.plainLogs(false))
	if err != nil {
		return err
	}
	defer d.Close()
	unwritten, _ := d.Gate.WriteApplied(ctx) // left by a crash or a merge by hand; the work reports a broken home
	for _, id := range slices.Sorted(maps.Keys(unwritten)) {
		c.notef("warning: %v", unwritten[id])
	}
	if d.IsGuards() {
		if err := guard.Of(d.Gate).FollowQuestions(ctx); err != nil {
			c.notef("warning: what you answered in an agent is not yet on record: %v", err)
		}
	}
	err = work(ctx, d, args)
	// Warn of a broken home only after the work, which may have fixed it.
	if version, _ := d.Home.Current(ctx); version != nil && version.Fault != nil && !errors.Is(err, version.Fault) {
		c.notef("warning: %v", version.Fault)
	}
	return err
}

// withAssistant opens a home for a command that chats, and runs work. Nothing is logged, since what the owner needs
// to know comes as events.
func withAssistant(
	ctx context.Context, open func(context.Context, homeChoice, io.Writer) (*daemon.Daemon, error),
	work func(*daemon.Assistant) error,
) error {
	d, err := open(ctx, assistants, io.Discard)
	if err != nil {
		return err
	}
	defer d.Close()
	a, err := d.Assistant()
	if err != nil {
		return err
	}
	return work(a)
}

// assisted adapts work that needs the home's assistant.
func assisted(work func(context.Context, *daemon.Assistant, []string) error) homeWork {
	return func(ctx context.Context, d *daemon.Daemon, args []string) error {
		a, err := d.Assistant()
		if err != nil {
			return err
		}
		return work(ctx, a, args)
	}
}

// repository opens the repository that --home names, or else the working directory's. It need not be a home.
func (c *console) repository(ctx context.Context) (*gitops.Repo, error) {
	return gitops.Open(ctx, cmp.Or(c.home, "."))
}

// find returns the proposal that an argument names.
func find(ctx context.Context, d *daemon.Daemon, name string) (*proposals.Proposal, error) {
	id, err := d.Audit.Find(ctx, name)
	if err != nil {
		return nil, err
	}
	return d.Audit.Get(ctx, id)
}

// onProposal adapts work that needs the number of the proposal that the first argument names.
func onProposal(work func(context.Context, *daemon.Daemon, int) error) homeWork {
	return func(ctx context.Context, d *daemon.Daemon, args []string) error {
		id, err := d.Audit.Find(ctx, args[0])
		if err != nil {
			return err
		}
		return work(ctx, d, id)
	}
}

// commandGroup returns a command that only holds subcommands. Run alone, it fails with the hint.
func commandGroup(name, short, hint string, subcommands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use: name, Short: short, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usagef("%s", hint) },
	}
	cmd.AddCommand(subcommands...)
	return cmd
}
