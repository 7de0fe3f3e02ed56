package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"assent/cmd/assent/terminal"
	"assent/configs"
	"assent/daemon/gate/card"
	"assent/daemon/gate/check"
	"assent/daemon/gate/proof"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/texts"

	"github.com/spf13/cobra"
)

func (c *console) signer() proof.Signer { return proof.Signer{In: c.in, Err: c.err} }

// yes returns the approval of the person who runs the command. It is signed if the home lists approvers.
func (c *console) yes(override string) proposals.Yes {
	return proposals.Yes{Via: "cli", Override: override, Signer: new(c.signer())}
}

func (c *console) signCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sign [BASE]",
		Short: "Sign for the changes to steering files that were committed by hand",
		Long: `Show the changes to steering files on this branch that no approver has signed, and sign
them with your SSH key. BASE is the branch that it is to be merged into: by default
origin's main branch. It needs no home.

The approval goes into the latest commit's message if no other branch has that commit.
Otherwise it is a new commit, so that an ordinary push takes it.`,
		Args: cobra.MaximumNArgs(1),
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	amend := cmd.Flags().Bool("amend", false, "put it into the latest commit, even if that is pushed")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !*yes && !isTerminal(c.in) {
			return usagef("there is no terminal to ask on; pass --yes")
		}
		c.home = c.namedHome()
		ctx := cmd.Context()
		repo, err := c.repository(ctx)
		if err != nil {
			return err
		}
		defer repo.Close()
		if len(args) == 0 {
			args = []string{defaultBase(ctx, repo)}
		}
		return c.sign(ctx, repo, args[0], !*yes, *amend)
	}
	return cmd
}

// defaultBase returns the name of origin's main branch, or else of the local one.
func defaultBase(ctx context.Context, repo *gitops.Repo) string {
	main := cmp.Or(repo.DefaultBranch(ctx), "main")
	for _, name := range []string{"origin/HEAD", "origin/" + main, main} {
		if _, err := repo.Resolve(name); err == nil {
			return name
		}
	}
	return "HEAD"
}

func (c *console) sign(ctx context.Context, repo *gitops.Repo, base string, ask, amend bool) error {
	guards, err := home.GuardsOf(ctx, repo, configs.Project)
	if err != nil {
		return err
	}
	s, err := check.PlanSignOff(ctx, repo, base, guards)
	if errors.Is(err, check.ErrNothingToSign) {
		c.printf("There is nothing to sign: no committed change to a steering file lacks an approval.\n")
		return nil
	} else if err != nil {
		return err
	}
	c.printLine(terminal.Bold, "No approver has signed what these commits do to the steering files:")
	for _, commit := range s.Commits {
		c.printField(terminal.Plain, commit.Hash.Short(), commit.Subject()+" ("+commit.Author.Name+")")
	}
	for _, f := range s.Findings {
		c.printRow(card.FindingRow(f))
	}
	c.printf("\n")
	changes := slices.DeleteFunc(slices.Clone(s.Changes), func(c gitops.Change) bool { return c.Old.Equal(c.New) })
	if len(changes) == 0 {
		c.printf("Together they leave the files as they were.\n")
	}
	c.printDiff(gitops.Patch(changes), s.Findings...)
	if ask && !c.confirm(ctx, "\nSign for this?") {
		return errors.New("nothing was signed")
	}
	amend = amend || repo.IsHeadUnshared(ctx) && !s.IsOnBase
	by, err := s.Sign(ctx, c.signer(), amend)
	if err != nil {
		return err
	}
	if amend {
		c.printf("Signed as %s, in the latest commit's message.\n", by)
	} else {
		c.printf("Signed as %s, in a new commit.\n", by)
	}
	if !amend && !s.IsOnBase {
		c.notef("GitHub's Rebase and merge would drop it, since it changes no file. If you merge that way, run " +
			"`git reset --soft HEAD~`, then `assent sign --amend`, and push by force.")
	}
	if left, err := check.PlanSignOff(ctx, repo, base, guards); err == nil {
		return fmt.Errorf("that does not count for %s; "+
			"a change to the settings needs one who was an approver before it",
			texts.SomeOf(gitops.Paths(left.Changes)))
	}
	return nil
}
