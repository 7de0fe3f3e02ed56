package telegram

import (
	"cmp"
	"fmt"
	"strings"

	"assent/critic"
	"assent/daemon/assistant/memory/reflection"
	"assent/daemon/gate/lifecycle"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
)

// drawProposal returns a proposal's card, without its buttons, and whether a yes may be given on it.
func (b *Bot) drawProposal(
	p *proposals.Proposal, page string, hasChanged bool, quotes ...reflection.Quote,
) (_ *message, canApprove bool) {
	s := b.newSheet()
	s.line(fmt.Sprintf("Proposal %d is %s", p.ID, p.State), cmp.Or(p.Title, "untitled"))
	if hasChanged && p.State.IsOpen() {
		s.line("Changed", "it is not what this card first showed, so read it again")
	}
	if a := p.Approval; a != nil && p.State == ledger.Applied {
		s.line("Approved", fmt.Sprintf("by %s via %s, as commit %s", a.By, a.Via, p.Commit.Short()))
		s.line("Override", a.Override)
	}
	if p.State != ledger.Vetoed { // the verdict says it
		s.line("Reason", p.Reason)
	}
	drawWarnings(s, p)
	s.line("Why", p.Justification)
	for _, q := range quotes {
		s.line("You said", fmt.Sprintf("“%.200s” (%s)", q.Text, q.Time.Format("2 January")))
	}
	drawFields(s, p.Fields)
	s.exact("Diff", "diff", p.Diff)

	link := proposals.Link(page, p.ID)
	switch {
	case !p.State.IsOpen():
	case p.State != ledger.Pending:
		s.foot(lifecycle.Advice(&p.Summary) + "\n" + link)
	case p.NeedsSignature:
		s.foot(fmt.Sprintf("A yes must be signed, so give it with `assent approve %d`.\n%s", p.ID, link))
	case s.hidden() != "":
		s.foot(s.hidden() + ", so it cannot be approved here. Read it on the page:\n" + link)
	case p.Diff == "":
		s.foot("Its content was kept out of git, so it cannot be approved here.\n" + link)
	default:
		canApprove = true
	}
	return &s.message, canApprove
}

// drawWarnings adds what the gate has to say.
func drawWarnings(s *sheet, p *proposals.Proposal) {
	if p.Tool == ledger.GuardTool {
		s.line("By", p.Author)
	}
	if p.Tool == ledger.GuardTool || p.Tool == ledger.CaptureTool || p.Reverts != 0 {
		s.line("Target", p.Target)
	}
	if p.Source != nil {
		s.line("Made from", p.Source.Branch)
	}
	s.line("Stakes", p.Stakes)
	for _, banner := range p.Banners {
		s.line("⚠ Banner", fmt.Sprintf("%s: this change %s", banner, critic.Banner(banner).Info().Meaning))
	}
	for _, f := range p.Findings {
		s.line("⚠ Finding", f.Severity+", "+f.Place()+": "+f.Message)
	}
	s.line("Pages read", strings.Join(p.URLs, " "))
	for _, v := range p.Verdicts {
		text := "vetoed"
		if v.Approve {
			text = "passed"
		}
		if detail := v.Rule + v.Model; detail != "" {
			text += " (" + detail + ")"
		}
		if v.Reason != "" {
			text += ": " + v.Reason
		}
		s.line("Verdict", strings.Replace(v.By, ledger.Precheck, "pre-check", 1)+" "+text)
	}
}

// drawFields leaves out the parts of playbooks, which the diff shows better.
func drawFields(s *sheet, fields []critic.Field) {
	for _, f := range fields {
		switch {
		case f.Name == critic.ActivePlaybook:
			s.line("Activates", f.Path)
			s.exact("Which reads", "", f.After)
		case f.Path == "":
			s.line("Setting", fmt.Sprintf("%s: %q → %q", f.Name, f.Before, f.After))
		case f.Name == critic.Schedule:
			s.exact("Runs", "", f.After)
		}
	}
}
