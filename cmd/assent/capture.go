package main

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"assent/daemon"
	"assent/daemon/guard"
	"assent/gitops/ledger"

	"github.com/spf13/cobra"
)

func (c *console) captureCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "capture [PATH...] -m WHY",
		Short: "Make a proposal of uncommitted edits to steering files",
		Long: `Make a proposal of the uncommitted edits to the files that steer an agent, and then put
those files back, which removes a new one until you approve. What may not enter git
is kept in a private file, which is named.
With --commit, it takes that commit's changes to such files out, and proposes them.
In a project it commits nothing. Exits 0 if the proposal ends up pending.`,
	}
	why := cmd.Flags().StringP("message", "m", "", "the justification")
	commit := cmd.Flags().String("commit", "", "capture what this `commit` did")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if strings.TrimSpace(*why) == "" {
			return usagef("say why, with -m")
		} else if *commit != "" && len(paths) > 0 {
			return usagef("give either paths or --commit")
		}
		return c.inHome(homeHere, c.thenSync(func(ctx context.Context, d *daemon.Daemon, _ []string) (err error) {
			for i := range paths {
				if paths[i], err = filepath.Abs(paths[i]); err != nil {
					return err
				}
			}
			var o guard.Outcome
			capture := guard.Capture{Dir: c.homes.Dir, Paths: paths, Commit: *commit, Why: *why}
			if d.IsGuards() {
				o, err = guard.Of(d.Gate).Capture(ctx, capture)
			} else {
				o, err = guard.CaptureInHome(ctx, d.Gate, capture)
			}
			if err != nil {
				return err
			}
			return c.printCaptured(ctx, d, o)
		}))(cmd, nil)
	}
	return c.withJSON(cmd)
}

func (c *console) printCaptured(ctx context.Context, d *daemon.Daemon, o guard.Outcome) (err error) {
	if len(o.PutBack) > 0 {
		c.notef("Put back: %s", strings.Join(o.PutBack, ", "))
	}
	if len(o.Removed) > 0 {
		c.notef("Removed, since it is new: %s", strings.Join(o.Removed, ", "))
	}
	for _, path := range o.Left {
		c.notef("Left %s alone, since it has assent's hook. Commit it.", path)
	}
	for _, name := range o.Kept {
		c.notef("Kept out of git, in %s", name)
	}
	if o.Proposal == nil {
		return errors.New("no proposal was made: " + o.Why)
	} else if o.Why != "" {
		c.notef("That is not in the proposal: %s.", o.Why)
	}
	if o.Proposal.State == ledger.Reviewing {
		o.Proposal, err = d.Gate.FinishReview(ctx, o.Proposal.ID)
		if err != nil {
			return err
		}
	}
	if o.Proposal.State.IsOpen() {
		c.notef("Approving proposal %s brings its changes back.", o.Proposal.Number())
	}
	return c.printGateResult(o.Proposal, nil)
}
