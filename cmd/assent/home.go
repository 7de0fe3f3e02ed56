package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"assent/daemon"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"

	"github.com/spf13/cobra"
)

func (c *console) homeDir(ctx context.Context) (string, error) {
	if c.home != "" {
		return c.home, nil
	}
	return daemon.DefaultHome(ctx)
}

func (c *console) open(ctx context.Context, logs io.Writer) (*daemon.Daemon, error) {
	dir, err := c.homeDir(ctx)
	if err != nil {
		return nil, err
	}
	return daemon.Open(ctx, dir, logs)
}

// openOrCreate opens the home, and first creates it if its folder is missing or empty.
func (c *console) openOrCreate(ctx context.Context, logs io.Writer) (*daemon.Daemon, error) {
	dir, err := c.homeDir(ctx)
	if files, _ := os.ReadDir(dir); err == nil && len(files) == 0 {
		_, err = home.Init(ctx, dir, "")
	}
	if err != nil {
		return nil, err
	}
	return daemon.Open(ctx, dir, logs)
}

type homeWork func(ctx context.Context, d *daemon.Daemon, args []string) error

// inHome returns a command's RunE, which opens the home and runs work.
func (c *console) inHome(work homeWork) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx := proposals.WithProgress(cmd.Context(), func(step string) { c.notef("verify: %s", step) })
		d, err := c.open(ctx, c.plainLogs(false))
		if err != nil {
			return err
		}
		defer d.Close()
		err = work(ctx, d, args)
		// Warn of a broken home only after the work, which may have fixed it.
		if version, _ := d.Home.Current(ctx); version != nil && version.Fault != nil && !errors.Is(err, version.Fault) {
			c.notef("warning: %v", version.Fault)
		}
		return err
	}
}

// withAssistant opens a home for a command that chats, and runs work. Nothing is logged, since what the owner needs
// to know comes as events.
func withAssistant(
	ctx context.Context, open func(context.Context, io.Writer) (*daemon.Daemon, error),
	work func(*daemon.Assistant) error,
) error {
	d, err := open(ctx, io.Discard)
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
