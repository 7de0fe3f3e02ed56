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

// readApprovals notes which files are signed, in the report and in what the gate will judge.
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

// missing returns the approvals that the check fails for want of.
func (r *Report) missing() []proof.Gap {
	if !r.RequireApproval {
		return nil
	}
	return r.Approvals.Gaps
}

// isOpenDanger reports a danger that no approver has signed for.
func (r *Report) isOpenDanger(f ledger.Finding) bool {
	return f.Severity == findings.Danger && (r.Approvals == nil || !r.Approvals.Covers(f.Path))
}

// advise says how to get a signature, if that is what the check fails for.
func (r *Report) advise(t Target) {
	isSettledByAYes := func(v ledger.Verdict) bool {
		return !v.Approve && (v.By == ledger.Critic || v.Rule == "protected" || v.Rule == "destruction")
	}
	switch {
	case len(r.missing()) == 0 && !slices.ContainsFunc(r.Findings, r.isOpenDanger) &&
		!slices.ContainsFunc(r.Verdicts, isSettledByAYes):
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
