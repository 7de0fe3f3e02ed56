package main

import (
	"context"
	"errors"
	"fmt"

	"assent/cmd/assent/terminal"
	"assent/configs"
	"assent/daemon/gate/audit"
	"assent/daemon/home"
	"assent/gitops"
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
It also works in a plain clone, on the branch checked out there.`,
		Args: cobra.NoArgs,
	}
	required := cmd.Flags().Bool("require-approval", false, "also fail on your own commits, if no approver signed them")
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
	c.printf("Signed by an approver of the time: %s. Not signed: %d.\n",
		texts.Count(len(r.Approvals.Signed), "change"), len(r.Approvals.Gaps))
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
			if report, err := auditClone(ctx, repo, !isInPlace); !isInPlace || !errors.Is(err, errNothingToVerify) {
				return report, err
			}
		}
	}
	d, err := c.open(ctx, homeHere, c.plainLogs(false))
	if err != nil {
		return nil, err
	}
	defer d.Close()
	return d.Audit.Verify(ctx)
}

var errNothingToVerify = errors.New("is not a home and has no branch " + ledger.Branch + ", and no approvers; " +
	"fetch that branch, or name a home with --home")

func auditClone(ctx context.Context, repo *gitops.Repo, withLedger bool) (*audit.Report, error) {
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
	if err == nil && !report.HasLedger && report.Approvals == nil {
		return nil, fmt.Errorf("%s %w", repo.Dir(), errNothingToVerify)
	}
	return report, err
}
