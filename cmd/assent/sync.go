package main

import (
	"context"
	"errors"
	"math"
	"time"

	"assent/chatapi"
	"assent/configs"
	"assent/daemon"

	"github.com/spf13/cobra"
)

func (c *console) syncCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sync",
		Short: "Bring the home and its remote into step, once",
		Long: `Do once what a daemon does every remote.poll: follow the remote's main branch or
lead it, and open, update and settle pull requests.`,
		Args: cobra.NoArgs,
		RunE: c.inHome(mainHome, func(ctx context.Context, d *daemon.Daemon, _ []string) error {
			if _, err := d.Home.Current(ctx); err != nil {
				return err
			} else if !hasRemote(ctx, d) {
				return errors.New("this home neither leads nor follows a remote; " +
					"set github.repo, remote.lead or remote.follow")
			}
			if err := d.Remote.Sync(ctx); err != nil {
				return err
			}
			news, err := d.Audit.NewsAfter(ctx, math.MaxInt)
			for _, id := range news.Reviewing { // the sync may have just adopted these from the remote
				if _, err := d.Gate.FinishReview(ctx, id); err != nil {
					return err
				}
			}
			if err == nil && len(news.Reviewing) > 0 {
				err = d.Remote.Sync(ctx)
			}
			if err == nil {
				c.printf("The home is in step with its remote.\n")
			}
			return err
		}),
	}
}

func hasRemote(ctx context.Context, d *daemon.Daemon) bool {
	version, err := d.Home.Current(ctx)
	return err == nil && version.Config.Settings.Role() != configs.Alone
}

// thenSync adapts work that may change a home, so that [console.syncUnlessServed] follows it.
func (c *console) thenSync(work homeWork) homeWork {
	return func(ctx context.Context, d *daemon.Daemon, args []string) error {
		result := work(ctx, d, args)
		if _, wrongCall := errors.AsType[usageError](result); !wrongCall {
			c.syncUnlessServed(ctx, d)
		}
		return result
	}
}

// syncUnlessServed syncs a home that has a remote, unless a running daemon will do that. A failure is only a warning.
func (c *console) syncUnlessServed(ctx context.Context, d *daemon.Daemon) {
	if ctx.Err() != nil || !hasRemote(ctx, d) {
		return
	}
	if _, running := chatapi.Running(ctx, d.Home); running {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := d.Remote.Sync(ctx); err != nil {
		c.notef("warning: the remote is not in step, and `assent sync` tries again: %v", err)
	}
}
