package main

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"assent/daemon"
	"assent/daemon/guard"

	"github.com/spf13/cobra"
)

func (c *console) allowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "allow PATH...",
		Short: "Let agents change some steering files unasked, for a while",
		Long: `Let agents change the steering files at or under each PATH without asking you, as when one drafts
a skill. A change with a finding still needs your yes. Each change is recorded, and can be reverted.
When the time is over, you get one summary.`,
		Example: "  assent guard allow .claude/skills/deploy\n  assent guard allow skills --for 30d\n" +
			"  assent guard allow skills --for 0",
		Args: cobra.MinimumNArgs(1),
	}
	howLong := cmd.Flags().String("for", "1h", "how long, such as 20m, 8h or 30d; 0 ends it")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		d, err := parseDuration(*howLong)
		if err != nil {
			return usagef("--for is %q; give a time such as 20m, 8h or 30d, or 0 to end it", *howLong)
		}
		return c.inGuardsHome(func(ctx context.Context, home *daemon.Daemon, paths []string) error {
			return c.allow(ctx, guard.Of(home.Gate), paths, d)
		})(cmd, paths)
	}
	return cmd
}

func (c *console) allow(ctx context.Context, g *guard.Guard, paths []string, d time.Duration) (result error) {
	for _, path := range paths {
		if d == 0 {
			result = errors.Join(result, g.EndAllowances(ctx, c.homes.Dir, path))
			continue
		}
		allowance, err := g.Allow(ctx, c.homes.Dir, path, d)
		if result = errors.Join(result, err); err == nil {
			c.printf("Agents may change %s, unless a change has a finding.\n", c.allowed(allowance))
		}
	}
	summaries, err := g.TakeSummaries(ctx, c.homes.Dir)
	for _, summary := range summaries {
		c.printf("%s\n", summary)
	}
	return errors.Join(result, err)
}

// allowed says what an allowance covers, and until when.
func (c *console) allowed(a guard.Allowance) string {
	layout := "15:04 on 2 January 2006"
	if a.Until.Local().Format(time.DateOnly) == time.Now().Format(time.DateOnly) {
		layout = "15:04"
	}
	return c.shown(a.Path) + " until " + a.Until.Local().Format(layout)
}

// parseDuration is [time.ParseDuration] with whole days too, and without negative times.
func parseDuration(text string) (time.Duration, error) {
	if count, ok := strings.CutSuffix(text, "d"); ok {
		days, err := strconv.ParseUint(count, 10, 16)
		return time.Duration(days) * 24 * time.Hour, err
	}
	d, err := time.ParseDuration(text)
	if d < 0 {
		return 0, errors.New("it is negative")
	}
	return d, err
}
