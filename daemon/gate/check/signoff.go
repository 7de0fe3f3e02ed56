package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"assent/configs"
	"assent/critic/findings"
	"assent/critic/precheck"
	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A SignOff is one approval for all the unsigned changes to steering files on the branch that is checked out.
type SignOff struct {
	Commits  []gitops.Commit // the commits that made the changes
	Changes  []gitops.Change
	Findings []ledger.Finding
	IsOnBase bool // the branch has nothing that the base lacks

	head    gitops.Hash
	request proof.Request
}

// ErrNothingToSign reports a branch on which nothing lacks an approval.
var ErrNothingToSign = errors.New("nothing to sign")

// PlanSignOff finds the unsigned changes that HEAD adds to base. If HEAD adds no commits, it searches all history.
func PlanSignOff(ctx context.Context, repo *gitops.Repo, base string, guards configs.Guards) (*SignOff, error) {
	t, err := Range(ctx, repo, base+"..HEAD")
	if err != nil {
		return nil, err
	}
	p, err := t.Subject(repo)
	if err != nil {
		return nil, err
	}
	approvers, err := proof.ApproversAt(ctx, repo, t.rules)
	switch {
	case err != nil:
		return nil, err
	case len(approvers) == 0:
		return nil, fmt.Errorf("%s has no approvers, so no signature would count; "+
			"list their SSH public keys under approvers in assent.yaml there", base)
	case !approvers.HasKeys():
		return nil, fmt.Errorf("the approvers of %s have no SSH key, so no signature would count; "+
			"open a pull request, and have %s approve it", base, anyOf(approvers))
	}
	head, result := t.head(), &proof.Result{}
	if len(t.commits) == 0 {
		result, err = proof.History(ctx, repo, head, guards)
	} else {
		*result, err = t.approvals(ctx, repo, p)
	}
	if err != nil {
		return nil, err
	} else if result == nil || len(result.Gaps) == 0 {
		return nil, ErrNothingToSign
	}
	statement, earlier, err := proof.StatementFor(repo, head, result.Gaps)
	if err != nil {
		return nil, err
	}
	main, _ := repo.Resolve(repo.DefaultBranch(ctx)) // there may be none
	s := &SignOff{Changes: statement.Changes, IsOnBase: len(t.commits) == 0, head: head, request: proof.Request{
		Repo: repo, Approvers: append(earlier, approvers...), After: []gitops.Hash{head, t.rules, main},
		Base: t.rules, Statements: []proof.Statement{statement},
	}}
	for _, gap := range result.Gaps {
		c, err := repo.Commit(gap.Commit)
		if err != nil {
			return nil, err
		} else if !slices.ContainsFunc(s.Commits, func(other gitops.Commit) bool { return other.Hash == c.Hash }) {
			s.Commits = append(s.Commits, c)
		}
	}
	s.Findings = proposals.ForLedger(findings.Find(&precheck.Proposal{
		Before: p.Before, Rules: p.Rules, Changes: proposals.ForGate(s.Changes), Secrets: p.Secrets, IsRange: true,
	}))
	return s, nil
}

// Sign signs the changes and returns the signer's name. It adds the approval to the latest commit's message if amend is
// set, and otherwise in a new, empty commit.
func (s *SignOff) Sign(ctx context.Context, signer proof.Signer, amend bool) (by string, err error) {
	signatures, err := signer.Sign(ctx, s.request)
	if err != nil {
		return "", err
	}
	const subject = "Approve the changes to the steering files"
	return signatures[0].By, s.request.Repo.AddTrailers(ctx, s.head, subject, signatures[0].Trailers, amend)
}
