package main

import (
	"context"

	"assent/configs"
	"assent/daemon"
	"assent/gitops/ledger"

	"github.com/spf13/cobra"
)

func (c *console) skillCommand() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "List the skills", Args: cobra.NoArgs}
	list.RunE = c.inHome(func(ctx context.Context, d *daemon.Daemon, _ []string) error {
		version, err := d.Home.Current(ctx)
		if err != nil {
			return err
		}
		rows := [][]any{{"NAME", "DESCRIPTION"}}
		for _, s := range version.Config.Skills() {
			p, _ := configs.ReadPlaybook(version.Config.FS, s.Path(configs.SkillFile))
			rows = append(rows, []any{s.Name, ledger.OneLine(version.Secrets.Mask(p.Description))})
		}
		c.printTable(1, rows)
		return nil
	})
	cmd := &cobra.Command{
		Use: "skill", Short: "See the skills", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usagef("say list") },
	}
	cmd.AddCommand(list)
	return cmd
}
