// Package check runs the gate on commits where there is no home, as in a CI job or a pre-commit hook. It judges only
// the files that steer an agent, and by the base's settings and charter, so a branch cannot loosen its own rules.
// Only [SignOff.Sign] changes a ref or a file.
package check

import (
	"context"
	"fmt"
	"slices"

	"assent/configs"
	"assent/critic"
	"assent/critic/findings"
	"assent/critic/precheck"
	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A Report is the result of a check.
type Report struct {
	Passed   bool             `json:"passed"`
	Files    []string         `json:"files"`   // the paths that were judged
	Skipped  []string         `json:"skipped"` // the paths that steer no agent, or are not text
	Findings []ledger.Finding `json:"findings"`
	Stakes   critic.Stakes    `json:"stakes"`
	Banners  []critic.Banner  `json:"banners"`
	Verdicts []ledger.Verdict `json:"verdicts"`
	Notices  []string         `json:"notices"`
	// Approvals is set if the base lists approvers, if an approval is required, or if reviews were read.
	Approvals       *proof.Result `json:"approvals,omitempty"`
	RequireApproval bool          `json:"require_approval,omitempty"`
	Advice          string        `json:"advice,omitempty"`    // how to get the approval that is missing
	Reviewers       []string      `json:"reviewers,omitempty"` // the approvers of whom one has yet to review

	approvers    proof.Approvers
	author       string // of the pull request, if that is known
	awaitsReview bool   // the gaps are left to a pull request, and fail nothing yet
}

// untrustedKeyEnv is the only environment variable that is sent as an API key to a server named in a repository's own
// settings. Otherwise, running check in a stranger's clone could send them any variable.
const untrustedKeyEnv = "ASSENT_API_KEY"

// Run judges a change. It asks the critic only if the base's settings or the ASSENT_ variables name a model.
func Run(
	ctx context.Context, repo *gitops.Repo, t Target, requireApproval bool, critics func(configs.Endpoint) critic.Model,
) (*Report, error) {
	p, err := t.Subject(repo)
	if err != nil {
		return nil, err
	}
	r := &Report{
		Files: []string{}, Skipped: []string{}, Verdicts: []ledger.Verdict{}, Notices: []string{},
		RequireApproval: requireApproval,
	}
	if err := r.readApprovals(ctx, repo, t, p); err != nil {
		return nil, err
	}
	gate := critic.Evaluate(p)
	r.Findings, r.Stakes = proposals.ForLedger(gate.Findings), gate.Stakes
	r.Banners = append([]critic.Banner{}, gate.Banners...)
	r.Passed = !slices.ContainsFunc(r.Findings, r.isUnsignedDanger) && len(r.missingApprovals()) == 0
	defer r.setAdvice(t)
	for _, c := range p.Changes {
		r.Files = append(r.Files, p.Secrets.Mask(c.Path))
	}
	for _, c := range p.Alongside {
		r.Skipped = append(r.Skipped, p.Secrets.Mask(c.Path))
	}
	if len(p.Changes) == 0 {
		return r, nil
	}
	for _, problem := range p.Rules.Problems {
		if isSettingsFault(problem) {
			r.Notices = append(r.Notices,
				"the base's settings do not load, so a default stands in: "+p.Secrets.Mask(problem.Error()))
		}
	}
	for _, v := range precheck.CheckEach(p) {
		r.Passed = false
		r.Verdicts = append(r.Verdicts, ledger.Verdict{
			By: ledger.Precheck, Rule: v.Rule, Path: v.Path, Line: v.Line, Reason: v.Reason,
		})
	}
	if len(r.Verdicts) > 0 {
		return r, nil
	}
	r.Verdicts = append(r.Verdicts, ledger.Verdict{By: ledger.Precheck, Approve: true})
	if gate.NeedsReview() && len(p.Signed) < len(p.Changes) { // a signature overrules the critic anyway
		judged := slices.DeleteFunc(slices.Clone(t.changes), func(c gitops.Change) bool { return !p.Touches(c.Path) })
		r.review(ctx, p, gitops.Patch(judged), gate.Findings, critics, home.IsHome(ctx, repo))
	}
	return r, ctx.Err()
}

func (r *Report) review(
	ctx context.Context, p *precheck.Proposal, diff string, found []findings.Finding,
	critics func(configs.Endpoint) critic.Model, isHome bool,
) {
	settings := p.Rules.Settings
	endpoint := settings.CriticEndpoint()
	if !endpoint.IsNamed() {
		r.Notices = append(r.Notices, "no critic is configured, so only the pre-check ran; "+
			"set ASSENT_CRITIC_BASE_URL and ASSENT_CRITIC_NAME to add one")
		return
	}
	fromEnv := func(key string) bool {
		return settings.Overridden("critic."+key) ||
			settings.Overridden("model."+key) && settings.Value("critic."+key) == ""
	}
	if !isHome && endpoint.BaseURL != "" && !fromEnv("base_url") && !fromEnv("api_key_env") {
		endpoint.APIKeyEnv = untrustedKeyEnv
	}
	// The pre-check has seen every message. The critic needs room for the diff.
	p.Justification = fmt.Sprintf("%.4000s", p.Secrets.Mask(p.Justification))
	v, err := critic.Review(ctx, critics(endpoint), p, diff, found)
	if err != nil {
		r.Passed = r.Passed && settings.Critic.OnError == "open"
		r.Notices = append(r.Notices, "the critic gave no answer: "+err.Error())
		return
	}
	r.Passed, r.Findings = r.Passed && v.Approve, append(r.Findings, proposals.ForLedger(v.Doubts)...)
	r.Verdicts = append(r.Verdicts, ledger.Verdict{
		By: ledger.Critic, Approve: v.Approve, Reason: v.Reason, Model: v.Model,
	})
}
