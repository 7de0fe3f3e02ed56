package main

import (
	"context"
	"errors"
	"time"

	"assent/chatapi"
	"assent/daemon"

	"github.com/spf13/cobra"
)

func (c *console) tokenCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "token", Short: "Print the owner's token for the HTTP API", Args: cobra.NoArgs}
	agent := cmd.Flags().Bool("agent", false, "print the token that can propose and read, and never approve")
	link := cmd.Flags().Bool("link", false, "print a link that signs one browser in, within the hour")
	rotate := cmd.Flags().Bool("rotate", false, "replace the token first; the old one stops working at once")
	cmd.MarkFlagsMutuallyExclusive("agent", "link")
	cmd.RunE = c.inHome(mainHome, func(ctx context.Context, d *daemon.Daemon, _ []string) error {
		if *rotate {
			if err := d.Home.Rotate(*agent); err != nil {
				return err
			}
		}
		tokens := d.Home.Tokens()
		switch {
		case *link:
			base, err := pageURL(ctx, d)
			if err != nil {
				return err
			}
			c.printf("%s\n", tokens.SignInLink(base, time.Now()))
		case *agent:
			c.printf("%s\n", tokens.Agent)
		default:
			c.printf("%s\n", tokens.Owner)
		}
		return nil
	})
	return cmd
}

// pageURL returns where the owner reaches the web page.
func pageURL(ctx context.Context, d *daemon.Daemon) (string, error) {
	version, err := d.Home.Current(ctx)
	if err != nil {
		return "", err
	}
	settings := version.Config.Settings
	client, running := chatapi.Running(ctx, d.Home)
	if !running && settings.PublicURL == "" {
		return "", errors.New("no daemon is running; `assent serve` starts one, and prints a link")
	}
	return settings.PageURL(client.URL), nil
}
