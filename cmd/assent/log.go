package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"assent/daemon"
	"assent/daemon/gate/audit"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) logCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "log [N]", Short: "Print the ledger's events, newest first", Args: cobra.MaximumNArgs(1)}
	page := pageFlags(cmd)
	text := cmd.Flags().String("grep", "",
		"show only events with this `text` in a title, a reason, a path or a changed line")
	cmd.RunE = c.inHome(func(ctx context.Context, d *daemon.Daemon, args []string) error {
		q := audit.EventQuery{Page: page(), Text: *text}
		if len(args) == 1 {
			p, err := find(ctx, d, args[0])
			if err != nil {
				return err
			}
			q.Proposal = p.ID
		}
		events, err := d.Audit.Events(ctx, q)
		switch {
		case err != nil:
			return err
		case c.asJSON:
			return c.printJSON(map[string]any{"events": events})
		case len(events) == 0:
			c.notef("No events.")
			return nil
		}
		rows := [][]any{{"TIME", "N", "EVENT", "ACTOR", "DETAIL"}}
		for _, e := range events {
			when := e.Time.Local().Format(time.DateTime)
			rows = append(rows, []any{when, e.Proposal, coloured(e.Kind), e.ActorName(), eventDetail(e)})
		}
		c.printTable(1, rows)
		return nil
	})
	return c.withJSON(cmd)
}

func eventDetail(e ledger.Event) string {
	detail := texts.OneLine(e.Reason)
	if e.Via != "" {
		detail += " via " + e.Via
	}
	if e.Kind == ledger.EventApplied {
		detail += fmt.Sprintf(", as %s", e.Commit.Short())
	}
	return strings.TrimSpace(detail)
}
