package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"assent/cmd/assent/terminal"
	"assent/daemon"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/card"

	"github.com/spf13/cobra"
)

func (c *console) whyCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use:   "why PATH:LINE | TEXT",
		Short: "Say which proposal or commit brought a line",
		Long: fmt.Sprintf(`Say which proposal brought a line of the main branch, or of a file that steers
an agent, with its justification,
verdicts and approver, or that it is your own commit. Given text, it explains up to
%d lines that contain it or, if none does any more, the change that removed it.`, audit.MaxOrigins),
		Example: `  assent why playbooks/main.md:21
  assent why bullet points
  assent why -- "- text that starts with a dash"`,
		Args: cobra.MinimumNArgs(1),
		RunE: c.inHome(homeHere, func(ctx context.Context, d *daemon.Daemon, args []string) error {
			origins, err := d.Why(ctx, c.homes.Dir, strings.Join(args, " "), func(text string) string { return text })
			if err != nil {
				return err
			}
			return c.printResult(map[string]any{"origins": origins}, func() {
				for i, o := range origins {
					if i > 0 {
						c.printf("\n")
					}
					c.printOrigin(o)
				}
			})
		}),
	})
}

func (c *console) printOrigin(o audit.Origin) {
	if o.Place != "" {
		o.Path = c.shown(filepath.Join(o.Place, o.Path))
	}
	if o.Removed {
		c.printLine(terminal.Cyan, fmt.Sprintf("No line has %q any more. It was removed by:", o.Text))
	} else {
		c.printLine(terminal.Cyan, fmt.Sprintf("%s:%d: %s", o.Path, o.Line, o.Text))
	}
	if o.Proposal != nil {
		c.printRows(o.Proposal, card.Of(card.Proposal{Summary: o.Proposal}).Rows)
	} else if o.Commit != "" {
		what := "not a proposal"
		if o.Elsewhere {
			what = "a proposal of another clone"
		}
		c.printLine(terminal.Bold, fmt.Sprintf("Commit %s, %s: %s", o.Commit.Short(), what, o.Subject))
		c.printField(terminal.Plain, "author", o.Author)
		c.printField(terminal.Plain, "signed by", strings.Join(o.SignedBy, "\n"))
	}
	if o.Way != "" {
		c.printLine(terminal.Bold, ways[o.Way])
	}
	if !o.Time.IsZero() {
		c.printField(terminal.Plain, "when", o.Time.Local().Format(time.DateTime))
	}
}

// ways has a sentence for each [audit.Origin.Way].
var ways = map[string]string{
	"seen":        "No agent's command was running when this line came, so it counts as your own.",
	"unclaimed":   "This line came while an agent's command may have been running, and had no yes.",
	"uncommitted": "No proposal and no commit has this line, and the guard has no record of its coming.",
}
