package proposals

import (
	"slices"

	"assent/critic"
	"assent/critic/findings"
	"assent/gitops"
	"assent/gitops/ledger"
)

// The ledger and the gate know nothing of each other, so each has its own type for a finding.

// ForLedger restates the gate's findings.
func ForLedger(found []findings.Finding) []ledger.Finding {
	stored := make([]ledger.Finding, len(found))
	for i, f := range found {
		stored[i] = ledger.Finding(f)
	}
	return stored
}

func (p *proposal) findings() (found []findings.Finding) {
	for _, f := range p.Findings {
		found = append(found, findings.Finding(f))
	}
	return found
}

func (p *proposal) addFindings(more []findings.Finding) {
	all := append(p.findings(), more...)
	findings.Sort(all)
	p.Findings = ForLedger(all)
}

// doubts returns the findings that came with the critic's verdict, and last as long as that does.
func (p *proposal) doubts() []findings.Finding {
	return slices.DeleteFunc(p.findings(), func(f findings.Finding) bool { return f.Rule != critic.DoubtRule })
}

func (p *proposal) findingRules() (rules []string) {
	for _, f := range p.Findings {
		if !slices.Contains(rules, f.Rule) {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

// moveFindings keeps each finding on its line when the change is rebuilt.
func (p *proposal) moveFindings(to []gitops.Change) {
	if len(p.Findings) > 0 {
		p.Findings = ForLedger(findings.Relocate(p.findings(), ForGate(p.changes), ForGate(to)))
	}
}
