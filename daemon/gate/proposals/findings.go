package proposals

import (
	"slices"

	"assent/critic"
	"assent/critic/findings"
	"assent/gitops"
	"assent/gitops/ledger"
)

// ForLedger converts the pre-check's findings to the ledger's type. Neither package imports the other.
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

// criticFindings returns p's findings that came with the critic's verdict. They are kept as long as that verdict is.
func (p *proposal) criticFindings() []findings.Finding {
	return slices.DeleteFunc(p.findings(), func(f findings.Finding) bool { return f.Rule != critic.DoubtRule })
}

// moveFindings updates the line numbers of p's findings, before p's change is replaced by its rebased version to.
func (p *proposal) moveFindings(to []gitops.Change) {
	if len(p.Findings) > 0 {
		p.Findings = ForLedger(findings.Relocate(p.findings(), ForGate(p.changes), ForGate(to)))
	}
}
