package main

import (
	"context"
	"fmt"
	"strings"

	"assent/critic"
	"assent/daemon"
	"assent/daemon/proposals"
	"assent/gitops/ledger"

	"github.com/spf13/cobra"
)

func (c *console) showCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show N", Short: "Show a proposal with its verdicts and its diff", Args: cobra.ExactArgs(1)}
	asJSON := jsonFlag(cmd)
	cmd.RunE = c.inHome(func(ctx context.Context, d *daemon.Daemon, args []string) error {
		p, err := find(ctx, d, args[0])
		if err != nil {
			return err
		}
		if *asJSON {
			return c.printJSON(p)
		}
		c.printProposal(p)
		c.printAdvice(&p.Summary)
		return nil
	})
	return cmd
}

// printField indents what follows a value's first line, so that a model's words
// cannot pass for another field.
func (c *console) printField(colour, name, value string) {
	if value != "" {
		c.printLine(colour, fmt.Sprintf("  %-10s %s", name, strings.ReplaceAll(value, "\n", "\n"+strings.Repeat(" ", 13))))
	}
}

// printHeading shows where a proposal stands, and why.
func (c *console) printHeading(p *ledger.Summary) {
	c.printLine(bold, fmt.Sprintf("Proposal %d is %s: %s", p.ID, p.State, p.Title))
	if p.State.IsOpen() {
		c.printField("", "branch", p.Branch)
	}
	if p.Source != nil {
		c.printField("", "made from", p.Source.Branch)
	}
	c.printField("", "stakes", p.Stakes)
	for _, b := range p.Banners {
		c.printField(yellow, "banner", fmt.Sprintf("%s: this change %s", b, critic.Banner(b).Meaning()))
	}
	c.printField(yellow, "pages", strings.Join(p.URLs, "\n"))
	for _, v := range p.Verdicts {
		c.printVerdict(v)
	}
	if p.State != ledger.Vetoed { // the verdict has said it
		c.printField(yellow, "reason", p.Reason)
	}
	if a := p.Approval; a != nil && p.State == ledger.Applied {
		c.printField(yellow, "override", a.Override)
		c.printField("", "approved", fmt.Sprintf("by %s via %s, as commit %s", a.By, a.Via, p.Commit.Short()))
	}
	if p.RevertedBy != 0 {
		c.printField(yellow, "reverted", fmt.Sprintf("by proposal %d", p.RevertedBy))
	}
}

func (c *console) printVerdict(v ledger.Verdict) {
	stage, colour, text := strings.Replace(v.By, ledger.Precheck, "pre-check", 1), red, "vetoed"
	if v.Approve {
		colour, text = green, "passed"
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
func (c *console) printProposal(p *proposals.Proposal) {
	c.printHeading(&p.Summary)
	c.printField("", "why", p.Justification)
	c.printField("", "digest", p.Digest)
	for _, f := range p.Fields {
		switch {
		case f.Name == critic.ActivePlaybook:
			c.printField(yellow, "activates", f.Path+", which reads:\n\n"+f.After)
		case f.Path == "":
			c.printField("", "setting", fmt.Sprintf("%s: %q -> %q", f.Name, f.Before, f.After))
		}
	}
	if p.Diff == "" {
		for _, f := range p.Files {
			c.printField("", f.Status, f.Path+" (its content was kept out of git)")
		}
		return
	}
	c.printf("\n")
	c.printDiff(p.Diff)
}

func (c *console) printDiff(diff string) {
	inHeader := false
	for line := range strings.Lines(diff) {
		colour := map[byte]string{'+': green, '-': red, '@': cyan}[line[0]]
		if inHeader = line[0] == 'd' || inHeader && line[0] != '@'; inHeader {
			colour = bold
		}
		c.printLine(colour, strings.TrimSuffix(line, "\n"))
	}
}

func (c *console) printAdvice(p *ledger.Summary) {
	if advice := proposals.Advice(p); advice != "" {
		c.notef("\n%s", advice)
	}
}
