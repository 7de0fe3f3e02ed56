package main

import (
	"fmt"
	"strings"

	"assent/chatapi"
	"assent/cmd/assent/terminal"
	"assent/daemon"
	"assent/daemon/assistant/agent"

	"github.com/spf13/cobra"
)

func (c *console) tryCommand() *cobra.Command {
	return c.withJSON(&cobra.Command{
		Use:   "try N MESSAGE",
		Short: "Answer a message under main and under a proposal, side by side",
		Long: `Answer a message twice: as the assistant is, and as it would be with a proposal.
It can read files and use no other tool, and nothing is kept.`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return withAssistant(ctx, c.open, func(d *daemon.Assistant) error {
				id, err := d.Audit.Find(ctx, args[0])
				if err != nil {
					return err
				}
				var trial agent.Trial
				body := map[string]string{"message": strings.Join(args[1:], " ")}
				err = withClient(ctx, d, func(client chatapi.Remote) error {
					return client.Call(ctx, fmt.Sprintf("POST /proposals/%d/try", id), body, &trial)
				})
				if err != nil {
					return err
				}
				return c.printResult(trial, func() {
					c.printSideBySide("Now", trial.Before, fmt.Sprintf("With proposal %d", id), trial.After)
				})
			})
		},
	})
}

func (c *console) printSideBySide(leftTitle, left, rightTitle, right string) {
	width := (c.width() - 3) / 2
	sides := [2][]terminal.Line{
		append([]terminal.Line{terminal.Bold.Of(leftTitle).Pad(width), {}}, terminal.Markdown(left, width)...),
		append([]terminal.Line{terminal.Bold.Of(rightTitle), {}}, terminal.Markdown(right, width)...),
	}
	rows := make([][]terminal.Line, max(len(sides[0]), len(sides[1])))
	for i := range rows {
		rows[i] = make([]terminal.Line, 2)
		for side, lines := range sides {
			if i < len(lines) {
				rows[i][side] = lines[i]
			}
		}
	}
	c.print(terminal.Columns(rows, terminal.Faint.Of(" │ "))...)
}
