package main

import (
	"cmp"
	"context"
	"strings"

	"assent/daemon/assistant/skills"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) skillCommand() *cobra.Command {
	list := c.withJSON(&cobra.Command{
		Use: "list", Short: "List the skills, and where each came from", Args: cobra.NoArgs,
		RunE: c.inHome(assistants, withImporter(func(_ context.Context, i *skills.Importer, _ []string) error {
			return c.printResult(map[string]any{"skills": i.List()}, func() { c.printSkills(i.List()) })
		})),
	})
	return commandGroup("skill", "List, update and remove skills", "say list, update or remove",
		list, c.skillUpdateCommand(), c.skillRemoveCommand())
}

func (c *console) printSkills(list []skills.Installed) {
	if len(list) == 0 {
		c.notef("There are no skills. `assent import` brings some in.")
		return
	}
	rows := [][]any{{"NAME", "SCRIPTS", "SOURCE", "DESCRIPTION"}}
	for _, s := range list {
		source := cmp.Or(texts.OneLine(s.Source), "-")
		if s.Commit != "" {
			source += " at " + s.Commit.Short()
		}
		if s.Edited {
			source += ", edited"
		}
		name := texts.OneLine(strings.TrimPrefix(s.Path, "skills/"))
		rows = append(rows, []any{name, len(s.Scripts), source, texts.Shorten(texts.OneLine(s.Description), 50)})
	}
	c.printTable(1, rows)
	for _, s := range list {
		if s.Problem != "" {
			c.notef("warning: %s", texts.OneLine(s.Name+": "+s.Problem))
		}
	}
}

func (c *console) skillUpdateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "update [NAME]", Short: "Propose what has changed in the source of a skill, or of each",
		Long: `Fetch the source of an imported skill, or of each, and propose what has changed there.
Your own edits are kept, and where the two conflict yours stands. Exits 0 if every
source could be read, and every proposal ends up pending.`,
		Args: cobra.MaximumNArgs(1),
	}
	return c.planCommand(cmd, func(ctx context.Context, i *skills.Importer, args []string) error {
		if len(args) == 1 && args[0] == "" {
			return usagef("the name is empty; leave it out to update every skill")
		}
		compared, err := i.Update(ctx, strings.Join(args, ""))
		if err != nil {
			return err
		}
		err = c.submitPlan(ctx, i)
		switch {
		case c.asJSON || len(i.Files) > 0:
		case len(compared) > 0 && len(i.Kept)+len(i.LeftOut) > 0:
			c.printf("There is nothing else to take for %s.\n", texts.SomeOf(compared))
		case len(compared) > 0:
			c.printf("Up to date: %s.\n", texts.SomeOf(compared))
		case len(i.Failed) == 0:
			c.printf("No skill has a record of its source, so there is nothing to update.\n")
		}
		if len(i.NoRecord) > 0 && !c.asJSON {
			c.notef("Skipped, with no record of a source: %s. `assent skill update NAME` says how to add one.",
				texts.SomeOf(i.NoRecord))
		}
		return err
	})
}

func (c *console) skillRemoveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "remove NAME", Short: "Propose to delete a skill", Args: cobra.ExactArgs(1)}
	return c.planCommand(cmd, func(ctx context.Context, i *skills.Importer, args []string) error {
		if err := i.Remove(args[0]); err != nil {
			return err
		}
		return c.submitPlan(ctx, i)
	})
}
