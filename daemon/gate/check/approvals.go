package check

import (
	"context"
	"errors"
	"slices"

	"assent/critic/findings"
	"assent/critic/precheck"
	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/gitops/ledger"
)

// readApprovals checks the target's signatures, and stores the result in r.Approvals and p.Signed.
func (r *Report) readApprovals(ctx context.Context, repo *gitops.Repo, t Target, p *precheck.Proposal) error {
	approvers, err := proof.ApproversAt(ctx, repo, t.rules)
	r.hasApprovers = len(approvers) > 0
	if err != nil || !r.RequireApproval && (!r.hasApprovers || len(t.commits) == 0) {
		return err
	}
	result, err := t.approvals(ctx, repo, p)
	if errors.Is(err, gitops.ErrShallow) && !r.RequireApproval {
		r.Notices = append(r.Notices, "no signature was checked: "+err.Error())
		return nil
	}
	for _, c := range p.Changes {
		if result.Covers(c.Path) {
			p.Signed = append(p.Signed, c.Path)
		}
	}
	for i, gap := range result.Gaps {
		result.Gaps[i].Path = p.Secrets.Mask(gap.Path)
	}
	r.Approvals = &result
	return err
}

// missingApprovals returns the unsigned changes that fail the check. There are none unless approval is required.
func (r *Report) missingApprovals() []proof.Gap {
	if !r.RequireApproval {
		return nil
	}
	return r.Approvals.Gaps
}

// isUnsignedDanger reports whether f is a danger in a file that no approver has signed.
func (r *Report) isUnsignedDanger(f ledger.Finding) bool {
	return f.Severity == findings.Danger && (r.Approvals == nil || !r.Approvals.Covers(f.Path))
}

// setAdvice sets r.Advice to say how to get a signature, if a signature would resolve a failure of the check.
func (r *Report) setAdvice(t Target) {
	isWaivedBySignature := func(v ledger.Verdict) bool {
		return !v.Approve && (v.By == ledger.Critic || v.Rule == "protected" || v.Rule == "destruction")
	}
	switch {
	case len(r.missingApprovals()) == 0 && !slices.ContainsFunc(r.Findings, r.isUnsignedDanger) &&
		!slices.ContainsFunc(r.Verdicts, isWaivedBySignature):
	case !r.hasApprovers:
		r.Advice = "If this is meant, an approver's signature lets it through, but the base has no approvers. " +
			"List their SSH public keys under approvers in assent.yaml, and merge that first, without this check."
	case len(t.commits) == 0:
		r.Advice = "If this is meant, commit it with `git commit --no-verify`, and then run `assent sign`."
	default:
		r.Advice = "If this is meant, one of the approvers in assent.yaml checks the branch out, runs `assent sign`, " +
			"and pushes."
	}
}
