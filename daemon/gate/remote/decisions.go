package remote

import (
	"context"
	"os"
	"slices"
	"strings"

	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/github"
	"assent/gitops/ledger"
)

// readDecisions denies each proposal whose pull request was closed, and returns those that were merged, by number.
func (r *round) readDecisions(ctx context.Context) (merges map[int]proposals.Merge, err error) {
	if err := r.saveProtection(ctx); err != nil {
		return nil, err
	}
	pulls, err := r.hub.Open(ctx, r.home.Branch)
	if err != nil {
		return nil, err
	}
	r.pulls = map[string]github.Pull{}
	for _, pull := range pulls {
		if !pull.IsFromFork && strings.HasPrefix(pull.Branch, home.ProposalBranches+"/") {
			r.pulls[pull.Branch] = pull
		} else {
			r.otherPulls = append(r.otherPulls, pull)
		}
	}
	open, err := r.audit.List(ctx, audit.Query{States: audit.OpenStates, Brief: true})
	if err != nil {
		return nil, err
	}
	merges = map[int]proposals.Merge{}
	for _, p := range open {
		pull, err := r.closedPull(ctx, &p.Summary)
		if err == nil && pull != nil {
			*pull, err = r.hub.Outcome(ctx, *pull)
		}
		switch {
		case err != nil || pull == nil:
		case pull.IsMerged:
			r.merged[p.ID], merges[p.ID] = true, proposals.Merge{By: pull.Actor, Commit: gitops.Hash(pull.MergeCommit)}
		default:
			err = r.gate.DenyAs(ctx, p.ID, pull.Actor, "its pull request was closed: "+pull.URL)
		}
		if err != nil {
			return nil, err
		}
	}
	return merges, r.addLateMerges(ctx, merges)
}

// closedPull returns an open proposal's pull request, if someone has merged or closed it.
func (r *round) closedPull(ctx context.Context, p *ledger.Summary) (*github.Pull, error) {
	if r.pulls[p.Branch].IsOpen || r.hasSourcePull(p) {
		return nil, nil
	}
	branches := []string{p.Branch}
	if p.Source != nil {
		branches = append(branches, p.Source.Branch)
	}
	for _, branch := range branches {
		earlier, err := r.hub.From(ctx, branch)
		switch {
		case err != nil:
			return nil, err
		case len(earlier) == 0:
		case earlier[0].IsOpen: // its base is not main, or it is newer than r.pulls
			r.pulls[branch] = earlier[0]
		case r.isFor(earlier[0], p):
			return &earlier[0], nil
		}
	}
	return nil, nil
}

// addLateMerges adds to merges the proposals that were denied or vetoed here, but merged on GitHub all the same.
func (r *round) addLateMerges(ctx context.Context, merges map[int]proposals.Merge) error {
	here, _ := r.localMain()
	if has, err := r.home.Repo.Includes(ctx, here, r.remoteMain()); has || err != nil {
		return err
	}
	closed, err := r.audit.List(ctx, audit.Query{
		States: []ledger.State{ledger.Denied, ledger.Vetoed}, Brief: true, Page: audit.Page{Limit: 100},
	})
	if err != nil || len(closed) == 0 {
		return err
	}
	pulls, err := r.hub.LatelyClosed(ctx)
	for _, pull := range pulls {
		i := slices.IndexFunc(closed, func(p *proposals.Proposal) bool { return r.isFor(pull, &p.Summary) })
		if pull.IsMerged && i >= 0 && err == nil {
			pull, err = r.hub.Outcome(ctx, pull)
			merges[closed[i].ID] = proposals.Merge{By: pull.Actor, Commit: gitops.Hash(pull.MergeCommit)}
		}
	}
	return err
}

func (r *round) saveProtection(ctx context.Context) (err error) {
	if r.rules, err = r.hub.RulesOf(ctx, r.home.Branch); err != nil {
		return err
	} else if r.rules.NeedsPull {
		return os.WriteFile(r.protectedFile(), []byte(strings.TrimSuffix(r.hub.CloneURL(), ".git")+"/pulls"), 0o600)
	}
	return os.RemoveAll(r.protectedFile())
}
