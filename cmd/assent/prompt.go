package main

import (
	"context"
	"time"

	"assent/daemon"

	"github.com/spf13/cobra"
)

func (c *console) promptCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: "prompt", Short: "Print the system prompt in force, and the size of each part", Args: cobra.NoArgs,
		RunE: c.inHome(assistants, assisted(func(ctx context.Context, d *daemon.Assistant, _ []string) error {
			version, err := d.Home.Current(ctx)
			if err != nil {
				return err
			}
			if err := version.Usable(); err != nil {
				return err
			}
			brief, cancel := context.WithTimeout(ctx, 3*time.Second) // it does not wait for a model to load
			defer cancel()
			prompt := d.Agent.Prompt(brief, version)
			withoutFault := *version // inHome reports the fault, as for every command
			withoutFault.Fault = nil
			for _, notice := range d.Home.Notices(ctx, &withoutFault) {
				c.notef("warning: %s", notice)
			}
			if c.asJSON {
				return c.printJSON(map[string]any{"commit": version.Commit, "prompt": prompt.String(), "parts": prompt})
			}
			c.printf("%s\n\n---\n", prompt)
			for _, part := range prompt {
				c.printf("%7d bytes  %s\n", part.Bytes, part.Name)
				if part.Warning != "" {
					c.notef("warning: %s", part.Warning)
				}
			}
			c.printf("%7d bytes  in all, from commit %s\n", len(prompt.String()), version.Commit.Short())
			return nil
		})),
	})
}
