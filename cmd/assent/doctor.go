package main

import (
	"cmp"

	"assent/cmd/assent/terminal"
	"assent/daemon/doctor"
	"assent/daemon/llm"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
)

func (c *console) doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check git, the home, the models and this machine",
		Long: `Check all that assent needs, and say how to fix what is wrong. It makes three short
calls to your models. Exits 1 if a change could not go from a chat to the main branch.`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (result error) {
		ctx := cmd.Context()
		d, noHome := c.open(ctx, c.plainLogs(false))
		if noHome == nil {
			defer d.Close()
		}
		models := llm.NewPool(zerolog.New(c.plainLogs(false)))
		defer models.Close()
		var checks []doctor.Check
		report := func(check doctor.Check) {
			if checks = append(checks, check); check.Status == doctor.Failed {
				result = errReported
			}
			if !*asJSON {
				label := terminal.Join(coloured(check.Status).Pad(9), terminal.Bold.Of(check.Name).Pad(12))
				c.printLabelled(label, terminal.Plain.Of(check.Detail))
			}
		}
		if noHome == nil {
			models.Habits = d.Models.Habits
		}
		if doctor.Run(ctx, d, noHome, models, report); noHome == nil {
			checkTelegram(ctx, d, report)
		}
		if *asJSON {
			result = cmp.Or(c.printJSON(map[string]any{"checks": checks}), result)
		}
		return cmp.Or(ctx.Err(), result)
	}
	return cmd
}
