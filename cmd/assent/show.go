package main

import (
	"context"
	"fmt"
	"math"
	"strings"

	"assent/cmd/assent/terminal"
	"assent/critic"
	"assent/daemon"
	"assent/daemon/assistant/memory/reflection"
	"assent/daemon/gate/lifecycle"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	"github.com/spf13/cobra"
)

func (c *console) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "show N", Short: "Show a proposal with its verdicts and its diff", Args: cobra.ExactArgs(1),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = c.inHome(func(ctx context.Context, d *daemon.Daemon, args []string) error {
		p, err := find(ctx, d, args[0])
		if err != nil {
			return err
		}
		quotes := c.quotesOf(ctx, d, p)
		if *asJSON {
			return c.printJSON(struct {
				*proposals.Proposal
				Quotes []reflection.Quote `json:"quotes,omitempty"`
			}{p, quotes})
		}
		c.printProposal(p, quotes...)
		c.printAdvice(&p.Summary)
		return nil
	})
	return cmd
}

// printField indents what follows a value's first line, so that a model's words
// cannot pass for another field.
func (c *console) printField(style terminal.Style, name, value string) {
	if value == "" {
		return
	}
	c.printLabelled(terminal.Faint.Of("  "+name).Pad(13), style.Of(value))
}

func (c *console) printLabelled(label, text terminal.Line) {
	width := math.MaxInt
	if isTerminal(c.display()) {
		width = max(c.width()-label.Width(), 20)
	}
	c.print(terminal.Indent(label, terminal.Line{}.Pad(label.Width()), text.Wrap(width))...)
}

// printHeading shows where a proposal stands, and why.
func (c *console) printHeading(p *ledger.Summary) {
	c.print(terminal.Join(terminal.Bold.Of(p.Name()+" is "), coloured(p.State), terminal.Bold.Of(": "+p.Title)))
	if p.State.IsOpen() {
		c.printField(terminal.Plain, "branch", p.Branch)
	}
	if p.Tool == ledger.GuardTool {
		c.printField(terminal.Plain, "by", p.Author)
	}
	if p.Tool == ledger.GuardTool || p.Tool == ledger.CaptureTool || p.Reverts != 0 {
		c.printField(terminal.Plain, "target", p.Target)
	}
	if p.Source != nil {
		c.printField(terminal.Plain, "made from", p.Source.Branch)
	}
	c.printField(stateStyle(p.Stakes), "stakes", p.Stakes)
	for _, b := range p.Banners {
		text := fmt.Sprintf("%s: this change %s", b, critic.Banner(b).Info().Meaning)
		c.printField(terminal.Yellow.And(terminal.Bold), "banner", text)
	}
	for _, f := range p.Findings {
		c.printField(terminal.Severity(f), f.Severity, f.Place()+": "+f.Message)
	}
	c.printField(terminal.Yellow, "pages", strings.Join(p.URLs, "\n"))
	for _, v := range p.Verdicts {
		c.printVerdict(v)
	}
	if p.State != ledger.Vetoed { // the verdict has said it
		c.printField(terminal.Yellow, "reason", p.Reason)
	}
	if a := p.Approval; a != nil && p.State == ledger.Applied {
		c.printField(terminal.Yellow, "override", a.Override)
		c.printField(terminal.Plain, "approved",
			fmt.Sprintf("by %s via %s, as commit %s", a.By, a.Via, p.Commit.Short()))
		c.printField(terminal.Plain, "signed by", a.SignedBy)
	}
	if p.Revises != 0 {
		c.printField(terminal.Plain, "edited", fmt.Sprintf("by %s, from proposal %d", p.Author, p.Revises))
	}
	if p.RevertedBy != 0 {
		c.printField(terminal.Yellow, "reverted", fmt.Sprintf("by proposal %d", p.RevertedBy))
	}
	if p.RestoredBy != 0 {
		c.printField(terminal.Plain, "restored", fmt.Sprintf("by proposal %d", p.RestoredBy))
	}
}

func (c *console) printVerdict(v ledger.Verdict) {
	stage, colour, text := strings.Replace(v.By, ledger.Precheck, "pre-check", 1), terminal.Red, "vetoed"
	if v.Approve {
		colour, text = terminal.Green, "passed"
	}
	if detail := v.Rule + v.Model; detail != "" {
		text += " (" + detail + ")"
	}
	if v.Reason != "" {
		text += ": " + v.Reason
	}
	c.printField(colour, stage, text)
}

// printProposal shows all that the owner decides on.
func (c *console) printProposal(p *proposals.Proposal, quotes ...reflection.Quote) {
	if c.printAccount(p, quotes...); p.Diff != "" {
		c.printf("\n")
		c.printDiff(p.Diff, p.Findings...)
	}
}

// printAccount shows all of that but the diff.
func (c *console) printAccount(p *proposals.Proposal, quotes ...reflection.Quote) {
	c.printHeading(&p.Summary)
	c.printField(terminal.Plain, "why", p.Justification)
	c.printQuotes(quotes)
	c.printField(terminal.Plain, "digest", p.Digest)
	for _, f := range p.Fields {
		switch {
		case f.Name == critic.ActivePlaybook:
			c.printField(terminal.Yellow, "activates", f.Path+", which reads:\n\n"+f.After)
		case f.Name == critic.Schedule:
			c.printField(terminal.Yellow, "runs", f.After)
		case f.Path == "":
			c.printField(terminal.Plain, "setting", fmt.Sprintf("%s: %q -> %q", f.Name, f.Before, f.After))
		}
	}
	if p.Diff == "" {
		for _, f := range p.Files {
			c.printField(terminal.Plain, f.Status, f.Path+" (its content was kept out of git)")
		}
	}
}

// printDiff lays a diff out for a person, and leaves it as it is for a program.
func (c *console) printDiff(diff string, findings ...ledger.Finding) {
	if isTerminal(c.display()) {
		c.print(terminal.Diff(diff, findings...)...)
	} else {
		c.printf("%s", diff)
	}
}

func (c *console) printAdvice(p *ledger.Summary) {
	if advice := lifecycle.Advice(p); advice != "" {
		c.notef("\n%s", advice)
	}
}
