package main

import (
	"context"

	"assent/daemon"

	"github.com/spf13/cobra"
)

func (c *console) tokenCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "token", Short: "Print the owner's token for the HTTP API", Args: cobra.NoArgs}
	agent := cmd.Flags().Bool("agent", false, "print the token that can propose and read, and never approve")
	cmd.RunE = c.inHome(func(_ context.Context, d *daemon.Daemon, _ []string) error {
		token := d.Home.Tokens.Owner
		if *agent {
			token = d.Home.Tokens.Agent
		}
		c.printf("%s\n", token)
		return nil
	})
	return cmd
}
