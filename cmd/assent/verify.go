package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"assent/cmd/assent/terminal"
	"assent/configs"
	"assent/critic/secret"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/check"
	"assent/daemon/gate/proof"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/github"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check the main branch against the ledger, and its signatures",
		Long: `Check that every commit which claims to be a proposal was approved as it is, and
that every applied proposal is still on the main branch. Your own commits are not
faults. Where there are approvers, it checks each signature by the keys of its time.
It also works in a plain clone, on the branch checked out there.

A review on GitHub leaves no trace in git. To have reviews count, set GITHUB_TOKEN and
GITHUB_REPOSITORY.`,
		Args: cobra.NoArgs,
	}
	required := cmd.Flags().Bool("require-approval", false,
		"also fail on your own commits, if no approver signed or approved them")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		report, err := c.audit(cmd.Context())
		if err != nil {
			return err
		} else if *required && report.Approvals == nil {
			return errors.New("assent.yaml has never listed approvers, so nothing is signed")
		}
		err = c.printResult(report, func() { c.printAudit(report) })
		if err == nil && (len(report.Faults) > 0 || *required && len(report.Approvals.Gaps) > 0) {
			return errReported
		}
		return err
	}
	return c.withJSON(cmd)
}

func (c *console) printAudit(r *audit.Report) {
	for _, f := range r.Faults {
		c.printLine(terminal.Red, fmt.Sprintf("%s %s", f.Commit, texts.OneLine(f.Reason)))
	}
	if len(r.Faults) == 0 && r.HasLedger {
		c.printf("The main branch agrees with the ledger: %s, %s.\n",
			texts.Count(r.Commits, "commit"), texts.Count(r.Applied, "applied proposal"))
	}
	if r.Others > 0 {
		c.printf("Proposals of other clones, which this ledger has no record of: %s.\n",
			texts.Count(r.Others, "commit"))
	}
	if r.Approvals == nil {
		return
	}
	reviewed := slices.DeleteFunc(slices.Clone(r.Approvals.Signed), func(s proof.Signed) bool { return s.Review == "" })
	for _, s := range reviewed {
		c.printField(terminal.Plain, s.Covers[0].Short(), texts.OneLine(s.Path+": approved by "+s.By+" in "+s.Review))
	}
	c.printf("Signed by an approver of the time: %s. Not signed or approved: %d.\n",
		texts.Count(len(r.Approvals.Signed)-len(reviewed), "change"), len(r.Approvals.Gaps))
	for _, gap := range r.Approvals.Gaps {
		c.printField(terminal.Yellow, gap.Commit.Short(), texts.OneLine(gap.Path)+": "+gap.Reason)
	}
}

func (c *console) audit(ctx context.Context) (*audit.Report, error) {
	homes, err := c.findHomes(ctx)
	if err != nil {
		return nil, err
	}
	if repo, err := c.repository(ctx); err == nil {
		defer repo.Close()
		// Check this clone, since a report on ~/.assent instead would mislead. In a place, that is for its signatures.
		isInPlace := homes.Here() == homes.Guard
		if guards, _ := home.GuardsOf(ctx, repo, configs.Project); guards != "" && guards != configs.Machine {
			if report, err := c.auditClone(ctx, repo, !isInPlace); !isInPlace || !errors.Is(err, errNothingToVerify) {
				return report, err
			}
		}
	}
	d, err := c.open(ctx, homeHere, c.plainLogs(false))
	if err != nil {
		return nil, err
	}
	defer d.Close()
	report, err := d.Audit.Verify(ctx)
	if err != nil {
		return nil, err
	}
	return report, c.addReviews(ctx, d.Home.Repo, gitops.Ref(d.Home.Branch), report)
}

// addReviews updates the report on a branch with the changes that were approved by a review on GitHub.
func (c *console) addReviews(ctx context.Context, repo *gitops.Repo, branch string, r *audit.Report) error {
	if r.Approvals == nil {
		return nil
	}
	job, err := github.JobFromEnv()
	if errors.Is(err, github.ErrNoJob) {
		if slices.ContainsFunc(r.Approvals.Gaps, proof.Gap.MayBeReviewed) {
			c.notef("No review was read, since %v.", err)
		}
		return nil
	} else if err != nil {
		return err
	}
	tip, err := repo.Resolve(branch)
	if err != nil {
		return err
	}
	secrets := secret.NewScanner(github.JobToken())
	notices, err := check.AcceptReviews(ctx, repo, job, tip, r.Approvals)
	if err != nil {
		return errors.New("GitHub's reviews could not be read: " + secrets.Mask(err.Error()))
	}
	for _, notice := range notices {
		c.notef("%s", texts.OneLine(secrets.Mask(notice)))
	}
	// A signature that no longer fits its commit is no fault, if the commit was reviewed as it is.
	r.Faults = slices.DeleteFunc(r.Faults, func(f audit.Fault) bool {
		isReviewed := func(s proof.Signed) bool { return s.Review != "" && slices.Contains(s.Covers, f.Commit) }
		return f.Proposal == 0 && slices.ContainsFunc(r.Approvals.Signed, isReviewed)
	})
	return nil
}

var errNothingToVerify = errors.New("is not a home and has no branch " + ledger.Branch + ", and no approvers; " +
	"fetch that branch, or name a home with --home")

func (c *console) auditClone(ctx context.Context, repo *gitops.Repo, withLedger bool) (*audit.Report, error) {
	tip, err := repo.Resolve(gitops.Ref(ledger.Branch))
	if errors.Is(err, gitops.ErrMissing) {
		tip, err = repo.RemoteBranch(ctx, ledger.Branch)
	}
	if err != nil {
		return nil, err
	} else if !withLedger {
		tip = ""
	}
	head, err := repo.Resolve("HEAD")
	if errors.Is(err, gitops.ErrMissing) {
		return nil, fmt.Errorf("%s %w", repo.Dir(), errNothingToVerify)
	} else if err != nil {
		return nil, err
	}
	report, err := audit.Verify(ctx, repo, head, tip, "")
	if err != nil {
		return nil, err
	} else if !report.HasLedger && report.Approvals == nil {
		return nil, fmt.Errorf("%s %w", repo.Dir(), errNothingToVerify)
	}
	return report, c.addReviews(ctx, repo, "HEAD", report)
}
