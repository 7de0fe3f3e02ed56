package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assent/daemon"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard"
	"assent/texts"
)

// This file is the part of approve that only the guard's proposals need.

// checkCommits refuses a batch that --commit could not commit, before any of it is applied.
func (c *console) checkCommits(ctx context.Context, d *daemon.Daemon, members []proposals.Member) error {
	if !c.commits || !d.IsGuards() { // in an assistant's home, a yes is a commit anyway
		return nil
	}
	for _, m := range members {
		p, err := d.Audit.Get(ctx, m.ID)
		if err != nil {
			return err
		} else if err := guard.Of(d.Gate).CheckCommit(ctx, p, proposals.IDs(members)); err != nil {
			return fmt.Errorf("nothing was done, since --commit cannot commit proposal %s: %w", p.Number(), err)
		}
	}
	return nil
}

// commitInProjects makes one commit for each place's applied proposals, if --commit is set. If it is not, it says where
// a commit will need a signature.
func (c *console) commitInProjects(ctx context.Context, d *daemon.Daemon, applied []*proposals.Proposal) error {
	var result error
	byPlace := map[string][]*proposals.Proposal{}
	for _, p := range applied {
		if p.Place != "" {
			byPlace[p.Place] = append(byPlace[p.Place], p)
		}
	}
	for _, place := range slices.Sorted(maps.Keys(byPlace)) {
		g, shown := guard.Of(d.Gate), texts.HomePath(place)
		approvers := g.Approvers(ctx, place)
		reviewers := strings.Join(approvers.Logins(), " or ")
		if !c.commits {
			if reviewers != "" {
				c.notef("In %s, a pull request with this change needs a review by %s.", shown, reviewers)
			} else if approvers.HasKeys() {
				c.notef("%s lists approvers, so run `assent sign` once you have committed this. "+
					"`assent approve --commit` does all of that in one step.", shown)
			}
			continue
		}
		switch commit, signer, err := g.Commit(ctx, byPlace[place], c.signer()); {
		case err != nil:
			result = errors.Join(result, fmt.Errorf("the change is in %s, and is not committed: %w. "+
				"`assent approve N --commit` tries again", shown, err))
		case signer != "":
			c.printf("Committed in %s as %s, signed by %s.\n", shown, commit.Short(), signer)
		case reviewers != "":
			c.printf("Committed in %s as %s, not signed. Its pull request needs a review by %s.\n",
				shown, commit.Short(), reviewers)
		default:
			c.printf("Committed in %s as %s.\n", shown, commit.Short())
		}
	}
	return result
}

// commitApplied commits proposals that were approved before, as when the first commit failed.
func (c *console) commitApplied(ctx context.Context, d *daemon.Daemon, batch []*proposals.Proposal) error {
	if err := c.checkCommits(ctx, d, membersOf(batch...)); err != nil {
		return err
	}
	return c.commitInProjects(ctx, d, batch)
}

// writeAgain writes an applied proposal to a place that has lost it.
func (c *console) writeAgain(ctx context.Context, d *daemon.Daemon, p *proposals.Proposal, ask bool) error {
	if ask {
		if c.printProposal(p); !c.confirm(ctx, "\nThe file lacks this change. Write it again?") {
			return errNothingApplied
		}
	}
	err := d.Gate.WriteAgain(ctx, p.ID)
	if err == nil {
		c.printf("Wrote proposal %s again, %s: %s\n", p.Number(), c.whereApplied(p), p.Title)
	}
	return err
}
