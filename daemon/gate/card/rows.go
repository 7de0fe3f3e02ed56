package card

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"assent/critic"
	"assent/gitops/ledger"
	"assent/texts"
)

// add appends a row, unless it has nothing to show.
func (c *Card) add(kind Kind, r Row) {
	if r.Text != "" || r.Change != nil || r.Proposal != 0 {
		r.Kind = kind
		c.Rows = append(c.Rows, r)
	}
}

// addLink appends a row that names the proposal id, unless that is 0.
func (c *Card) addLink(kind Kind, r Row, id int) {
	if id != 0 {
		r.Proposal, r.prefix = id, c.prefix
		c.add(kind, r)
	}
}

// stages names the stages of the gate, as a label and within a sentence.
var stages = map[string]struct{ label, name string }{
	ledger.Precheck: {"pre-check", "the pre-check"},
	ledger.Critic:   {"critic", "the critic"},
	ledger.Verify:   {"verify", "verify"},
}

func (c *Card) addOutcome(p Proposal) {
	state := string(p.State)
	switch {
	case p.State == ledger.Reviewing:
		c.add(Outcome, Row{Label: "waiting", Text: "for the gate's verdict", Tone: Working})
	case p.State == ledger.Vetoed:
		for _, v := range p.Verdicts {
			if !v.Approve {
				text := strings.TrimSuffix("by "+stages[v.By].name+": "+v.Reason, ": ")
				c.add(Outcome, Row{Label: state, Text: text, Tone: Bad})
			}
		}
		if p.Conflict != "" && p.RevisedBy == 0 {
			other := map[bool]string{true: "main", false: "another edit"}[p.Place == ""]
			c.add(Outcome, Row{Label: other, Text: "has since changed the same lines of " + p.Conflict, Tone: Warn})
		}
	case p.State == ledger.Applied:
		c.addApproval(p)
	case p.RevisedBy == 0:
		c.add(Outcome, Row{Label: "reason", Title: texts.Capitalize(state) + ":", Text: p.Reason, Tone: Warn})
	}
	c.addLink(Outcome, Row{Label: "revised", Text: "by its owner, as"}, p.RevisedBy)
	c.addLink(Outcome, Row{Label: "reverted", Text: "by", Tone: Warn}, p.RevertedBy)
	c.addLink(Outcome, Row{Label: "restored", Text: "after a revert, by"}, p.RestoredBy)
}

func (c *Card) addApproval(p Proposal) {
	applied := Row{Label: "applied", Text: "as commit " + p.Commit.Short(), Tone: Good}
	if p.Place != "" { // the commit is in the guard's home, and not in the owner's repository
		applied.Text = "in " + texts.HomePath(p.Place)
	}
	if p.RevertedBy != 0 || len(p.Overridden) > 0 {
		applied.Tone = ""
	}
	a := cmp.Or(p.Approval, &ledger.Approval{})
	if a.By != "" {
		applied.Text += fmt.Sprintf(", approved by %s via %s", nameOf(a.By), a.Via)
	}
	c.add(Outcome, applied)
	c.add(Outcome, Row{Label: "override", Title: "Overridden:", Text: a.Override, Tone: Warn})
	c.add(Outcome, Row{Label: "signed by", Text: a.SignedBy})
}

func (c *Card) addWarnings(p Proposal) {
	for _, f := range p.Findings {
		c.add(Warning, FindingRow(f))
	}
	for _, name := range p.Banners {
		if name == string(critic.Unreviewed) && p.hasNoCritic() {
			continue
		}
		info := critic.Banner(name).Info()
		c.add(Warning, Row{
			Label: "banner", Title: info.Title, Code: name, Tone: warningTone(info.IsGrave),
			Text: "this change " + info.Meaning, IsBanner: true,
		})
	}
	c.add(Warning, Row{Label: "pages", Title: "Pages that were read", Text: strings.Join(p.URLs, "\n"), Tone: Warn})
}

// FindingRow returns the row that shows a finding.
func FindingRow(f ledger.Finding) Row {
	tone := warningTone(f.Severity == "danger")
	return Row{Kind: Warning, Label: f.Severity, Code: f.Place(), Text: f.Message, Tone: tone}
}

func warningTone(isGrave bool) Tone {
	if isGrave {
		return Bad
	}
	return Warn
}

// addReason adds the justification, without a first line that only repeats the title. Another agent gives no reason,
// so the justification of its proposal is a fact.
func (c *Card) addReason(p Proposal) {
	if p.Tool == ledger.GuardTool {
		return
	}
	why := p.Justification
	if first, rest, _ := strings.Cut(why, "\n"); strings.TrimSuffix(first, ".") == p.Title {
		why = strings.TrimSpace(rest)
	}
	c.add(Reason, Row{Label: "why", Text: why})
}

// addEffects adds changed settings, schedules and a newly active playbook. Other playbook edits are clearer in the
// diff.
func (c *Card) addEffects(p Proposal) {
	for _, f := range p.Fields {
		change := &Change{f.Before, f.After}
		switch {
		case f.Name == critic.ActivePlaybook:
			c.add(Effect, Row{
				Label: "activates", Code: f.Path, Text: f.After, Tone: Warn, IsExact: true, Change: change,
			})
		case f.Name == critic.Schedule:
			c.add(Effect, Row{Label: "runs", Code: f.Path, Text: f.After, Tone: Warn, IsExact: true})
		case f.Path == "":
			text := fmt.Sprintf("%q -> %q", f.Before, f.After)
			c.add(Effect, Row{Label: "setting", Code: f.Name, Text: text, Change: change})
		}
	}
	if p.Place != "" {
		c.add(Effect, Row{Label: "file", Text: strings.Join(filesOf(p), "\n")})
	}
	if p.LacksChange {
		for _, f := range p.Files {
			c.add(Effect, Row{Label: f.Status, Code: f.Path, Text: "its content was kept out of git"})
		}
	}
}

// filesOf returns the whole path of each file that p changes in its place, as the owner knows it.
func filesOf(p Proposal) (names []string) {
	for _, f := range p.Files {
		names = append(names, texts.HomePath(filepath.Join(p.Place, f.Path)))
	}
	return names
}

func (c *Card) addFacts(p Proposal) {
	c.add(Fact, Row{Label: "by", Text: nameOf(p.Author)})
	if p.Tool == ledger.GuardTool {
		c.add(Fact, Row{Label: "how", Text: p.Justification})
	}
	c.addLink(Fact, Row{Label: "edited", Text: "from"}, p.Revises)
	c.addLink(Fact, Row{Label: "undoes"}, p.Reverts)
	if p.Place != "" {
		c.add(Fact, Row{Label: "made on", Text: p.Target})
	} else if p.Reverts != 0 {
		c.add(Fact, Row{Label: "target", Text: p.Target})
	}
	if p.Source != nil {
		c.add(Fact, Row{Label: "made from", Text: p.Source.Branch})
	}
	stakes := Row{Label: "stakes", Text: p.Stakes}
	if p.Stakes == "high" {
		stakes.Tone = Warn
	} else if p.Stakes == "low" && !slices.ContainsFunc(p.Verdicts, isFromCritic) {
		stakes.Text += ", so the critic is not asked"
	}
	if p.Place == "" { // in a place they are always high
		c.add(Fact, stakes)
	}
	for _, v := range p.Verdicts {
		c.add(Fact, verdictRow(v, p.State))
	}
	if p.hasNoCritic() {
		c.add(Fact, Row{Label: "critic", Text: "none is set up"})
	}
}

// hasNoCritic reports whether p passed in a guard's home that has no critic. That is the usual case there, so a warning
// about it would be on every card.
func (p Proposal) hasNoCritic() bool {
	return p.Place != "" && (p.Reason == "" || p.State != ledger.Pending) &&
		slices.Contains(p.Banners, string(critic.Unreviewed))
}

func isFromCritic(v ledger.Verdict) bool { return v.By == ledger.Critic }

func verdictRow(v ledger.Verdict, state ledger.State) Row {
	r := Row{Label: stages[v.By].label, Text: "vetoed", Tone: Bad}
	if v.Approve {
		r.Text, r.Tone = "passed", Good
	}
	if detail := v.Rule + v.Model; detail != "" {
		r.Text += " (" + detail + ")"
	}
	if isInOutcome := !v.Approve && state == ledger.Vetoed; v.Reason != "" && !isInOutcome {
		r.Text += ": " + v.Reason
	}
	return r
}

// nameOf returns an actor's name without the email address, since a pull request may be public.
func nameOf(actor string) string { return ledger.Event{Actor: actor}.ActorName() }
