package main

import (
	"context"
	"errors"

	"assent/daemon"
	"assent/daemon/guard"

	"github.com/spf13/cobra"
)

func (c *console) keepCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "keep PATH...",
		Short: "Accept a change that came without a yes",
		Long: `Accept the changes that assent status lists at or under each PATH, so that they are listed
no more. An unclaimed one goes on record as approved.`,
		Args: cobra.MinimumNArgs(1),
		RunE: c.inGuardsHome(func(ctx context.Context, d *daemon.Daemon, paths []string) (result error) {
			for _, path := range paths {
				files, err := guard.Of(d.Gate).Keep(ctx, c.homes.Dir, path, c.yes(""))
				result = errors.Join(result, err)
				for _, name := range files {
					c.printf("Kept %s as it is.\n", c.shown(name))
				}
			}
			return result
		}),
	}
}

// shown returns an absolute path as the owner would type it here.
func (c *console) shown(name string) string { return guard.Shown(c.homes.Dir, name) }
