package main

import (
	"context"
	"errors"
	"fmt"

	"assent/cmd/assent/terminal"
	"assent/daemon"
	"assent/daemon/assistant/memory/reflection"
	"assent/daemon/gate/proposals"

	"github.com/spf13/cobra"
)

func (c *console) reflectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "reflect", Short: "Propose what your recent conversations teach", Args: cobra.NoArgs,
		Long: `Read what you have said since the last reflection, and make up to three proposals: a rule
for a correction that you made twice, a skill for steps that worked, or a tidier memory.
Each shows your words that led to it, and waits for your yes. While one waits, nothing is read.

It runs only when you ask. To have it run by itself, add a schedule whose message is /reflect.`,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = c.changingHome(assisted(func(ctx context.Context, d *daemon.Assistant, _ []string) error {
		report, err := d.Reflector.Run(ctx, c.progress)
		if c.progress(0, 0); err != nil && len(report.Proposals) == 0 {
			return err
		} else if *asJSON {
			return errors.Join(err, c.printJSON(report))
		}
		for _, p := range report.Proposals {
			c.printProposal(p, c.quotesOf(ctx, d.Daemon, p)...)
			c.printf("\n")
		}
		if c.notef("%s", report); len(report.Proposals)+len(report.Waiting) > 0 {
			c.notef("`assent approve` goes through what waits.")
		}
		return err
	}))
	return cmd
}

// quotesOf returns the owner's words behind a proposal, if reflection made it.
func (c *console) quotesOf(ctx context.Context, d *daemon.Daemon, p *proposals.Proposal) []reflection.Quote {
	quotes, err := d.Quotes(ctx, p)
	if err != nil {
		c.notef("warning: your words behind proposal %d cannot be shown: %v", p.ID, err)
	}
	return quotes
}

func (c *console) printQuotes(quotes []reflection.Quote) {
	for _, q := range quotes {
		c.printField(terminal.Plain, "you said", fmt.Sprintf("\"%s\"\non %s, in conversation %s",
			q.Text, q.Time.Local().Format("2 January"), q.Conversation))
	}
}
