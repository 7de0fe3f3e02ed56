package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"assent/chatapi"
	"assent/chatapi/telegram"
	"assent/configs"
	"assent/daemon"
	"assent/daemon/assistant/schedule"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops/ledger"

	"github.com/spf13/cobra"
)

func (c *console) scheduleCommand() *cobra.Command {
	list := c.withJSON(&cobra.Command{
		Use: "list", Short: "List the schedules, with the next and the last run of each", Args: cobra.NoArgs,
		RunE: c.inHome(assistants, assisted(c.listSchedules)),
	})
	run := c.withJSON(&cobra.Command{
		Use: "run NAME", Short: "Run a schedule once, now", Args: cobra.ExactArgs(1),
		Long: `Run a schedule once, now, with the tools that it would have. Its reply is printed, and is
also sent as any run's is. Its times stay as they are. If it works, a paused schedule goes on.`,
		RunE: c.inHome(assistants, c.thenSync(assisted(c.runSchedule))),
	})
	const short = "See and run the messages that the assistant gets at set times"
	return commandGroup("schedule", short, "say list or run", list, run)
}

func (c *console) listSchedules(ctx context.Context, d *daemon.Assistant, _ []string) error {
	list, err := d.Schedules.List(ctx)
	if err != nil {
		return err
	}
	for _, e := range list {
		if e.State == schedule.StateBroken {
			c.notef("warning: this does not load, and is not run: %s", e.Problem)
		}
	}
	if c.asJSON {
		return c.printJSON(map[string]any{"schedules": list})
	} else if len(list) == 0 {
		c.notef(`There are no schedules. Ask for one in a chat, as in "remind me tomorrow at nine to call the bank".`)
		return nil
	}
	const layout = "Mon 2 Jan 15:04"
	rows := [][]any{{"NAME", "WHEN", "NEXT", "LAST"}}
	for _, e := range list {
		next, last := string(e.State), "never"
		switch e.State {
		case schedule.StateScheduled:
			next = e.Next.Format(layout)
		case schedule.StateDue:
			next += " since " + e.Next.Format(layout)
		}
		if e.Last != nil {
			last = fmt.Sprint(e.Last.Started.Format(layout), ", ", e.Last.Status)
			if e.Last.IsLate {
				last += ", late"
			}
		}
		rows = append(rows, []any{e.Name, e.When, next, last})
	}
	c.printTable(1, rows)
	for _, e := range list {
		switch {
		case e.Paused:
			c.notef("%s It last failed because %s", e.Problem, e.Last.Error)
		case e.State == schedule.StateDone && e.Problem != "":
			c.notef("%s: %s", e.Name, e.Problem)
		case e.Last != nil && e.Last.Error != "":
			c.notef("The last run of %s: %s", e.Name, e.Last.Error)
		}
		if e.Undelivered != "" {
			c.notef("The last reply of %s is %s", e.Name, e.Undelivered)
		}
	}
	return nil
}

func (c *console) runSchedule(ctx context.Context, d *daemon.Assistant, args []string) error {
	telegram.NewBot(ctx, d.Daemon) // this opens the bot's queue, so that the reply is also sent to Telegram
	run, reply, err := d.Schedules.RunNow(ctx, args[0])
	reply = d.Home.Mask(reply)
	switch {
	case err != nil:
		return err
	case c.asJSON:
		err = c.printJSON(map[string]any{"run": run, "reply": reply})
	case run.Status == schedule.Silent:
		c.notef("It had nothing to say.")
	case reply != "":
		c.printf("%s\n", reply)
	}
	if err := errors.Join(err, deliver(ctx, d, run)); run.Error == "" {
		return err
	}
	return errors.New(run.Error)
}

// deliver sends what is in the outbox, in case no daemon is running. It returns an error if a run's reply stays there.
func deliver(ctx context.Context, d *daemon.Assistant, run schedule.Run) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	d.Outbox.Flush(ctx)
	if why := d.Outbox.Undelivered()[run.Conversation]; why != "" {
		return errors.New("its reply is " + why)
	}
	return nil
}

// warnIfNothingRuns says so if a proposal has added a schedule, and no daemon is there to run it.
func (c *console) warnIfNothingRuns(ctx context.Context, h *home.Home, p *proposals.Proposal) {
	addsSchedule := slices.ContainsFunc(p.Files, func(f ledger.FileStat) bool {
		_, isSchedule := configs.ScheduleName(f.Path)
		return isSchedule && f.Status != "deleted"
	})
	if !addsSchedule || p.Place != "" {
		return
	}
	if _, isRunning := chatapi.Running(ctx, h); !isRunning {
		c.notef("warning: schedules run only while `assent serve` does, and it is not running")
	}
}
