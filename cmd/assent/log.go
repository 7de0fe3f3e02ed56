package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/cmd/assent/terminal"
	"assent/daemon"
	"assent/daemon/gate/audit"
	"assent/daemon/guard"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) logCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "log [N]", Short: "Print the ledger's events, newest first", Args: cobra.MaximumNArgs(1)}
	page := pageFlags(cmd)
	text := cmd.Flags().String("grep", "",
		"show only events with this `text` in a title, a reason, a path or a changed line")
	cmd.RunE = c.inHome(homeOfProposal, func(ctx context.Context, d *daemon.Daemon, args []string) error {
		q := audit.EventQuery{Page: page(), Text: *text}
		if len(args) == 1 {
			p, err := find(ctx, d, args[0])
			if err != nil {
				return err
			}
			q.Proposal = p.ID
		}
		events, err := d.Audit.Events(ctx, q)
		result := map[string]any{"events": events}
		var changes []guard.Change
		if err == nil && d.IsGuards() && q.Proposal == 0 && q.Before == 0 {
			changes, err = c.changesFor(ctx, d, q)
			result["changes"] = changes
		}
		if err != nil {
			return err
		}
		return c.printResult(result, func() { c.printLog(d, events, changes, q.Limit) })
	})
	return c.withJSON(cmd)
}

// changesFor returns the changes that were no proposal and that a query selects, newest first.
func (c *console) changesFor(ctx context.Context, d *daemon.Daemon, q audit.EventQuery) ([]guard.Change, error) {
	changes, err := guard.Of(d.Gate).History(ctx, c.homes.Dir)
	changes = slices.DeleteFunc(changes, func(change guard.Change) bool {
		return !strings.Contains(strings.ToLower(change.File), strings.ToLower(q.Text))
	})
	return changes[:min(len(changes), cmp.Or(q.Limit, len(changes)))], err
}

// printLog prints a table of events and changes, each sorted newest first. A limit of 0 is none.
func (c *console) printLog(d *daemon.Daemon, events []ledger.Event, changes []guard.Change, limit int) {
	if len(events)+len(changes) == 0 {
		c.notef("No events.")
		return
	}
	var rows [][]any
	add := func(when, number string, what terminal.Line, actor, place, detail string) {
		if d.IsGuards() {
			rows = append(rows, []any{when, number, what, actor, texts.HomePath(place), detail})
		} else {
			rows = append(rows, []any{when, number, what, actor, detail})
		}
	}
	local := func(t time.Time) string { return t.Local().Format(time.DateTime) }
	add("TIME", "N", terminal.Plain.Of("EVENT"), "ACTOR", "PLACE", "DETAIL")
	for len(events)+len(changes) > 0 && (limit == 0 || len(rows) <= limit) {
		if len(changes) == 0 || len(events) > 0 && !events[0].Time.Before(changes[0].Time) {
			e := events[0]
			add(local(e.Time), d.Home.Number(e.Proposal), coloured(e.Kind), e.ActorName(), e.Place, eventDetail(e))
			events = events[1:]
		} else {
			one := changes[0]
			add(local(one.Time), "", coloured(one.Way), "", one.Place, gitops.Folder(one.Place).Inside(one.File))
			changes = changes[1:]
		}
	}
	c.printTable(1, rows)
}

func eventDetail(e ledger.Event) string {
	detail := texts.OneLine(e.Reason)
	if e.Via != "" {
		detail += " via " + e.Via
	}
	if e.Place != "" && (e.Kind == ledger.EventProposed || e.Kind == ledger.EventApplied) {
		return e.Title
	} else if e.Kind == ledger.EventApplied {
		detail += fmt.Sprintf(", as %s", e.Commit.Short())
	}
	return strings.TrimSpace(detail)
}
