package main

import (
	"context"
	"strings"

	"assent/cmd/assent/terminal"
	"assent/daemon"
	"assent/daemon/gate/audit"
	"assent/gitops/ledger"

	"github.com/spf13/cobra"
)

func (c *console) listCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the open proposals, newest first", Args: cobra.NoArgs}
	all := cmd.Flags().Bool("all", false, "list the closed ones too")
	page := pageFlags(cmd)
	cmd.RunE = c.inHome(func(ctx context.Context, d *daemon.Daemon, _ []string) error {
		q, none := audit.Query{Page: page(), Brief: !c.asJSON}, "No proposals."
		if !*all {
			q.States, none = audit.OpenStates, "No open proposals."
		}
		unsent, _ := d.Gate.Unsent(ctx) // List reports any error
		for _, branch := range unsent {
			c.notef("%s has not yet gone to the leading home; `assent sync` sends it.", branch)
		}
		list, err := d.Audit.List(ctx, q)
		switch {
		case err != nil:
			return err
		case c.asJSON:
			return c.printJSON(map[string]any{"proposals": list})
		case len(list) == 0:
			c.notef("%s", none)
			return nil
		}
		rows := [][]any{{"N", "STATE", "STAKES", "TITLE"}}
		for _, p := range list {
			title := terminal.Plain.Of(p.Title)
			marks := p.Banners
			if len(p.Findings) > 0 {
				marks = append([]string{p.Findings[0].Severity}, marks...) // findings are sorted by severity
			}
			if p.Tool == ledger.GuardTool {
				marks = append([]string{p.Author}, marks...)
			}
			if len(marks) > 0 {
				title = terminal.Join(title, terminal.Yellow.Of("  ["+strings.Join(marks, ", ")+"]"))
			}
			rows = append(rows, []any{p.ID, coloured(p.State), coloured(p.Stakes), title})
		}
		c.printTable(1, rows)
		return nil
	})
	return c.withJSON(cmd)
}

func pageFlags(cmd *cobra.Command) func() audit.Page {
	limit := cmd.Flags().UintP("limit", "n", 0, "show at most this many")
	before := cmd.Flags().Uint("before", 0, "show only those with a lower id")
	return func() audit.Page { return audit.Page{Limit: int(*limit), Before: int(*before)} }
}
