package main

import (
	"cmp"
	"context"
	"errors"

	"assent/cmd/assent/terminal"
	"assent/daemon"
	"assent/daemon/assistant/skills"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import DIR | GIT-URL",
		Short: "Bring in skills, or an OpenClaw or Hermes workspace, through the gate",
		Long: `Propose a skill, a folder or a repository of skills, or another assistant's
workspace. Each skill is a proposal of its own. On a terminal you are asked which
to take; elsewhere all are taken, unless --skill names some. What cannot come is
left out and listed. Exits 0 if every proposal ends up pending.`,
		Example: "  assent import ~/.openclaw/workspace --dry-run\n" +
			"  assent import ./collection --skill pdf --skill csv",
		Args: cobra.ExactArgs(1),
	}
	names := cmd.Flags().StringSlice("skill", nil, "take only the skill with this `NAME` or folder; may be repeated")
	all := cmd.Flags().Bool("all", false, "take every skill, without asking")
	list := cmd.Flags().Bool("list", false, "list the source's skills, and propose nothing")
	cmd.MarkFlagsMutuallyExclusive("skill", "all", "list")
	return c.planCommand(cmd, func(ctx context.Context, i *skills.Importer, args []string) error {
		if cmd.Flags().Changed("skill") && len(*names) == 0 {
			return usagef("--skill needs a name")
		}
		source, err := skills.Open(ctx, args[0])
		if err != nil {
			return err
		}
		defer source.Close()
		switch {
		case *list:
			available := i.Available(source)
			return c.printResult(map[string]any{"skills": available}, func() { c.printAvailable(available) })
		case len(*names) > 0:
			err = i.ImportSkills(ctx, source, *names)
		case *all || c.asJSON || c.dryRun || !isTerminal(c.in) || !isTerminal(c.display()):
			err = i.Import(ctx, source)
		default:
			err = c.importChosen(ctx, i, source)
		}
		if err == nil {
			err = c.submitPlan(ctx, i)
		}
		if err == nil && len(i.Files) == 0 {
			return errors.New("there is nothing to import")
		}
		return err
	})
}

type importerWork func(ctx context.Context, i *skills.Importer, args []string) error

// withImporter adapts work that needs a new importer.
func withImporter(work importerWork) homeWork {
	return assisted(func(ctx context.Context, a *daemon.Assistant, args []string) error {
		i, err := skills.New(ctx, a.Gate)
		if err != nil {
			return err
		}
		return work(ctx, i, args)
	})
}

// planCommand completes a command that plans changes to skills, with the flags --dry-run and --json.
func (c *console) planCommand(cmd *cobra.Command, work importerWork) *cobra.Command {
	cmd.Flags().BoolVar(&c.dryRun, "dry-run", false, "say what would be proposed, and write nothing")
	cmd.RunE = c.inHome(assistants, c.thenSync(withImporter(work)))
	return c.withJSON(cmd)
}

// submitPlan prints the importer's plan and, unless --dry-run is set, submits its proposals. It fails unless all of
// them end up pending.
func (c *console) submitPlan(ctx context.Context, i *skills.Importer) (result error) {
	if !c.asJSON {
		c.printPlan(&i.Plan)
	}
	if len(i.Failed) > 0 {
		result = errReported
	}
	made := []*proposals.Proposal{}
	report := func(p *proposals.Proposal) {
		made = append(made, p)
		if p.State != ledger.Pending {
			result = errReported
		}
		if !c.asJSON {
			c.printf("\n")
			c.printCard(p)
			c.printAdvice(p)
		}
	}
	if !c.dryRun {
		if err := i.Submit(ctx, report); err != nil {
			return err
		}
	}
	if c.asJSON {
		return cmp.Or(c.printJSON(struct {
			*skills.Plan
			Proposals []*proposals.Proposal `json:"proposals"`
		}{&i.Plan, made}), result)
	}
	return result
}

func (c *console) printPlan(plan *skills.Plan) {
	for _, f := range plan.Files {
		verb, text := "write", f.To
		switch {
		case f.Deleted:
			verb = "delete"
		case f.Appended:
			verb = "append"
		case f.Merged:
			verb = "merge"
		case f.Replaces:
			verb = "replace"
		}
		if f.From != "" && !f.Deleted {
			text += ", from " + f.From
		}
		c.printField(terminal.Plain, verb, text)
	}
	list := func(style terminal.Style, label string, omissions []skills.Omission) {
		for _, o := range omissions {
			c.printField(style, label, texts.OneLine(o.Path+": "+o.Reason))
		}
	}
	list(terminal.Yellow, "left out", plan.LeftOut)
	list(terminal.Yellow, "kept", plan.Kept)
	list(terminal.Red, "failed", plan.Failed)
}
