package main

import (
	"context"
	"errors"

	"assent/daemon"

	"github.com/spf13/cobra"
)

func (c *console) reflectCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use: "reflect", Short: "Propose what your recent conversations teach", Args: cobra.NoArgs,
		Long: `Read what you have said since the last reflection, and make up to three proposals: a rule
for a correction that you made twice, a skill for steps that worked, or a tidier memory.
Each shows your words that led to it, and waits for your yes. While one waits, nothing is read.

It runs only when you ask. To have it run by itself, add a schedule whose message is /reflect.`,
		RunE: c.inHome(assistants, c.thenSync(assisted(c.reflect))),
	})
}

func (c *console) reflect(ctx context.Context, d *daemon.Assistant, _ []string) error {
	report, err := d.Reflector.Run(ctx, c.progress)
	c.clearProgress()
	if err != nil && len(report.Proposals) == 0 {
		return err
	} else if c.asJSON {
		return errors.Join(err, c.printJSON(report))
	}
	for _, p := range report.Proposals {
		c.printProposal(c.withQuotes(ctx, d.Daemon, p))
		c.printf("\n")
	}
	c.notef("%s", report)
	if len(report.Proposals)+len(report.Waiting) > 0 {
		c.notef("`assent approve` goes through what waits.")
	}
	return err
}
