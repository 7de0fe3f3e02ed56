package check

import (
	"context"
	"errors"
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/findings"
	"assent/critic/precheck"
	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/gitops/github"
	"assent/gitops/ledger"
)

// readApprovals checks the target's signatures and reviews, and stores the result in r.Approvals and p.Signed.
func (r *Report) readApprovals(ctx context.Context, repo *gitops.Repo, t Target, p *precheck.Proposal) (err error) {
	r.approvers, err = proof.ApproversAt(ctx, repo, t.rules)
	if err != nil {
		return err
	}
	takesReviews := t.GitHub != nil && len(t.commits) > 0 && r.couldUseReview(p)
	if !r.RequireApproval && !takesReviews && (len(r.approvers) == 0 || len(t.commits) == 0) {
		return nil
	}
	result, err := t.approvals(ctx, repo, p)
	if errors.Is(err, gitops.ErrShallow) && !r.RequireApproval {
		r.Notices = append(r.Notices, "no signature was checked: "+err.Error())
		return nil
	} else if err != nil {
		return err
	}
	r.Approvals = &result
	if takesReviews && len(result.Gaps) > 0 {
		r.readReviews(ctx, repo, t, p)
	}
	r.awaitsReview = t.precedesPull && len(r.approvers.Logins()) > 0 && len(result.Gaps) > 0
	for _, c := range p.Changes {
		// Write access alone does not waive the pre-check or the critic.
		if len(r.approvers) > 0 && result.Covers(c.Path) || r.awaitsReview {
			p.Signed = append(p.Signed, c.Path)
		}
	}
	for i, gap := range result.Gaps {
		result.Gaps[i].Path = p.Secrets.Mask(gap.Path)
	}
	return nil
}

// couldUseReview reports whether a review could change the result. With no approvers, anyone with write access can
// give one, unless a fault in the base's settings may be hiding a list.
func (r *Report) couldUseReview(p *precheck.Proposal) bool {
	if len(r.approvers) > 0 {
		return len(r.approvers.Logins()) > 0
	}
	isDanger := func(f findings.Finding) bool { return f.Severity == findings.Danger }
	return !slices.ContainsFunc(p.Rules.Problems, isSettingsFault) &&
		(r.RequireApproval || slices.ContainsFunc(findings.Find(p), isDanger))
}

// isSettingsFault reports whether a line of the settings does not load. A problem with no line only says that there is
// no playbook.
func isSettingsFault(p configs.Problem) bool { return p.Path == configs.SettingsPath && p.Line > 0 }

// readReviews closes the gaps that a review has approved. If GitHub gives no answer they stay open, and r says why.
func (r *Report) readReviews(ctx context.Context, repo *gitops.Repo, t Target, p *precheck.Proposal) {
	reviews := reviewReader{repo: repo, job: t.GitHub, result: r.Approvals}
	if err := reviews.readRange(ctx, t); err != nil {
		reviews.notices = append(reviews.notices, "GitHub's reviews could not be read, so none counts: "+err.Error())
	}
	r.author = reviews.author
	for _, notice := range reviews.notices {
		r.Notices = append(r.Notices, p.Secrets.Mask(notice))
	}
}

// missingApprovals returns the unsigned changes that fail the check. There are none unless approval is required.
func (r *Report) missingApprovals() []proof.Gap {
	if !r.RequireApproval || r.awaitsReview {
		return nil
	}
	return r.Approvals.Gaps
}

// isUnsignedDanger reports whether f is a danger in a file that lacks the approval that it needs.
func (r *Report) isUnsignedDanger(f ledger.Finding) bool {
	return f.Severity == findings.Danger && !r.awaitsReview && (r.Approvals == nil || !r.Approvals.Covers(f.Path))
}

// setAdvice says how to get an approval, and from whom, if one would resolve a failure of the check.
func (r *Report) setAdvice(t Target) {
	isWaivedByApproval := func(v ledger.Verdict) bool {
		return !v.Approve && (v.By == ledger.Critic || v.Rule == "protected" || v.Rule == "destruction")
	}
	isVetoed := slices.ContainsFunc(r.Verdicts, isWaivedByApproval)
	if !isVetoed && !r.awaitsReview && len(r.missingApprovals()) == 0 &&
		!slices.ContainsFunc(r.Findings, r.isUnsignedDanger) {
		return
	}
	isAuthor := func(login string) bool { return strings.EqualFold(login, "@"+r.author) }
	r.Reviewers = slices.DeleteFunc(r.approvers.Logins(), isAuthor)

	var ways []string
	if len(r.Reviewers) > 0 {
		ways = append(ways, "have "+anyOf(r.Reviewers)+" approve the pull request")
	} else if len(r.approvers) == 0 && !isVetoed {
		ways = append(ways, "have someone else with write access approve the pull request")
	}
	takesReview := len(ways) > 0
	switch {
	case len(r.approvers) == 0:
		ways = append(ways, "list GitHub logins or SSH public keys under approvers in assent.yaml, "+
			"and merge that first, without this check, since the base has no approvers")
	case r.approvers.HasKeys() && len(t.commits) == 0:
		ways = append(ways, "run `assent sign`")
	case r.approvers.HasKeys():
		ways = append(ways, "have an approver with an SSH key check the branch out, run `assent sign`, and push")
	case !takesReview:
		ways = append(ways, "have someone else open the pull request, since its author is the only approver")
	}
	opening := "If this is meant, "
	if r.awaitsReview {
		opening = "Before this can be merged, "
	} else if len(t.commits) == 0 {
		opening += "commit it with `git commit --no-verify`, and then "
	}
	r.Advice = opening + strings.Join(ways, ". Or ") + "."
	if takesReview && t.GitHub == nil && len(t.commits) > 0 && !t.precedesPull {
		r.Advice += " No review was read here, since " + github.ErrNoJob.Error() + "."
	}
}

func anyOf(logins []string) string { return strings.Join(logins, " or ") }
