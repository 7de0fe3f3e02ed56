package main

import (
	"context"
	"slices"
	"strings"

	"assent/cmd/assent/terminal"
	"assent/critic"
	"assent/daemon"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) listCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the open proposals, newest first", Args: cobra.NoArgs}
	all := cmd.Flags().Bool("all", false, "list the closed ones too")
	page := pageFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		q, none := audit.Query{Page: page(), Brief: !c.asJSON}, "No proposals."
		if !*all {
			q.States, none = audit.OpenStates, "No open proposals."
		}
		lists, count := map[string][]*proposals.Proposal{}, 0
		err := c.inEachHome(func(ctx context.Context, d *daemon.Daemon, _ []string) error {
			unsent, _ := d.Gate.Unsent(ctx) // List reports any error
			for _, branch := range unsent {
				c.notef("%s has not yet gone to the leading home; `assent sync` sends it.", branch)
			}
			list, err := d.Audit.List(ctx, q)
			if c.asJSON {
				d.Gate.AddAsked(list...)
			}
			if d.IsGuards() && c.homes.HasBoth() {
				lists["guard"] = list
			} else {
				lists["proposals"] = list
			}
			if count += len(list); len(list) > 0 && !c.asJSON {
				c.printList(list, d.IsGuards(), count > len(list))
			}
			return err
		})(cmd, nil)
		if err == nil && c.asJSON {
			return c.printJSON(lists)
		} else if err == nil && count == 0 {
			c.notef("%s", none)
		}
		return err
	}
	return c.withJSON(cmd)
}

// printList prints a table of one home's proposals. In the guard's, the place tells them apart, and the stakes do not.
func (c *console) printList(list []*proposals.Proposal, isGuards, followsAnother bool) {
	rows := [][]any{{"N", "STATE", "STAKES", "TITLE"}}
	for _, p := range list {
		title, third, marks := terminal.Plain.Of(p.Title), coloured(p.Stakes), p.Banners
		if isGuards {
			rows[0][2], third = "PLACE", terminal.Plain.Of(texts.HomePath(p.Place))
			marks = slices.DeleteFunc(marks, func(name string) bool { return name == string(critic.Unreviewed) })
		}
		if len(p.Findings) > 0 {
			marks = append([]string{p.Findings[0].Severity}, marks...) // findings are sorted by severity
		}
		if p.Tool == ledger.GuardTool {
			marks = append([]string{p.Author}, marks...)
		}
		if len(marks) > 0 {
			title = terminal.Join(title, terminal.Yellow.Of("  ["+strings.Join(marks, ", ")+"]"))
		}
		rows = append(rows, []any{p.Number(), coloured(p.State), third, title})
	}
	if followsAnother {
		c.printf("\n")
	}
	c.printTable(1, rows)
}

func pageFlags(cmd *cobra.Command) func() audit.Page {
	limit := cmd.Flags().UintP("limit", "n", 0, "show at most this many")
	before := cmd.Flags().Uint("before", 0, "show only those with a lower id")
	return func() audit.Page { return audit.Page{Limit: int(*limit), Before: int(*before)} }
}
