package critic

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"assent/critic/findings"
	"assent/critic/precheck"
)

// A Report is everything that the gate can find out about a change without a model.
type Report struct {
	Stakes   Stakes
	Banners  []Banner
	Findings []findings.Finding
	Veto     *precheck.Veto // the pre-check's first veto, or nil
	// Basis is a hash of the critic's inputs other than the change. A verdict stays valid while Basis is the same.
	Basis string
}

// NeedsReview reports whether the change must be sent to the critic's model, with [Review].
func (r Report) NeedsReview() bool {
	return r.Veto == nil && r.Stakes == High && !slices.Contains(r.Banners, Unreviewed)
}

// Evaluate runs the pre-check on a change, and works out its stakes, banners and findings, by main's settings.
func Evaluate(p *precheck.Proposal) Report {
	r := Report{Stakes: Low, Veto: precheck.Check(p)}
	if r.Veto == nil || !r.Veto.MustStayOutOfGit() || p.IsRange { // else a finding could quote a secret
		r.Findings = findings.Find(p)
	}
	if len(r.Findings) > 0 || slices.ContainsFunc(p.Edits(), func(e *precheck.Edit) bool { return !isLow(p, e) }) {
		r.Stakes = High
	}
	for _, b := range banners {
		if b.applies != nil && b.applies(p) {
			r.Banners = append(r.Banners, b.name)
		}
	}
	basis := []string{string(r.Stakes)}
	if r.Stakes == High {
		basis = append(basis, p.Rules.Charter)
	}
	if r.NeedsReview() && !p.Rules.Settings.Critic.Enabled && !p.IsRevert {
		r.Banners, basis = append(r.Banners, Unreviewed), append(basis, "no critic")
	}
	if active := newlyActive(p); active != nil {
		basis = append(basis, active.Instructions)
	}
	r.Basis = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", basis)))
	return r
}
