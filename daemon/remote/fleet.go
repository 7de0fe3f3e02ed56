package remote

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assent/daemon/home"
	"assent/daemon/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
)

// follow takes the remote's main and its ledger, and hands it this home's proposals.
func (r *round) follow(ctx context.Context) error {
	main := r.tips[r.home.Branch]
	if main == "" {
		return fmt.Errorf("%s has no branch %s to follow", r.remote.Name, r.home.Branch)
	}
	errs := []error{r.catchUp(ctx, nil)}
	if here, _ := r.home.Repo.Resolve(gitops.Ref(r.home.Branch)); errs[0] == nil && here != main {
		errs[0] = fmt.Errorf("%s has commits that %s/%[1]s lacks, and a follower pushes none; make them in the leading home", r.home.Branch, r.remote.Name)
	}
	if tip := r.tips[ledger.Branch]; tip != "" {
		errs = append(errs, r.gate.CopyLedger(ctx, tip))
	}
	unsent, err := r.gate.Unsent(ctx)
	for _, branch := range slices.Sorted(maps.Keys(unsent)) {
		if r.tips[branch] == "" { // or else another follower has proposed the very same
			err = r.push(ctx, branch, unsent[branch])
		}
		if err == nil {
			err = r.gate.Sent(ctx, branch, unsent[branch])
		}
		if err != nil {
			break
		}
	}
	return errors.Join(append(errs, err)...)
}

// lead takes in what has happened on the remote, and then sends it what has happened here.
func (r *round) lead(ctx context.Context) error {
	if err := r.pull(ctx); err != nil {
		return err
	}
	if err := r.advance(ctx, r.home.Branch); err != nil {
		return err
	}
	err := r.tendBranches(ctx)
	if r.hub != nil {
		err = errors.Join(err, r.publish(ctx))
	}
	if r.settings.Remote.PushLedger {
		err = errors.Join(err, r.advance(ctx, ledger.Branch))
	}
	return err
}

func (r *round) pull(ctx context.Context) error {
	if r.hub == nil {
		return r.catchUp(ctx, nil)
	}
	merges, err := r.readDecisions(ctx)
	if err != nil {
		return err
	}
	return r.catchUp(ctx, merges)
}

// advance pushes a branch, if that is a fast-forward.
func (r *round) advance(ctx context.Context, branch string) error {
	tip, err := r.home.Repo.Resolve(gitops.Ref(branch))
	if err != nil {
		return err
	}
	if ahead, err := r.home.Repo.Includes(ctx, tip, r.tips[branch]); err != nil {
		return err
	} else if !ahead {
		return fmt.Errorf("%s/%s has commits that this home lacks, and is not forced; see that no other home leads", r.remote.Name, branch)
	}
	return r.push(ctx, branch, tip)
}

// tendBranches gates the remote's proposal/ branches that are someone else's, and
// removes those of assent's own making that are done with.
func (r *round) tendBranches(ctx context.Context) error {
	var errs []error
	empty := map[gitops.Hash]bool{}
	for _, branch := range slices.Sorted(maps.Keys(r.tips)) {
		tip := r.tips[branch]
		if !strings.HasPrefix(branch, home.ProposalBranches+"/") {
			continue
		}
		p, err := r.gate.Owner(ctx, branch, tip)
		isOurs := p != nil
		if err == nil && !isOurs && !r.offered[tip] {
			p, err = r.gate.Offer(ctx, branch, tip)
		}
		empty[tip] = err == nil && p == nil
		c, _ := r.home.Repo.Commit(tip) // one that cannot be read is nobody's
		isOffer := strings.HasPrefix(branch, proposals.Offers) && c.Committer == gitops.Assent
		switch {
		case err != nil, p != nil && p.State.IsOpen():
		case isOurs:
			err = r.settle(ctx, p)
		case isOffer:
			err = r.push(ctx, branch, "")
		}
		errs = append(errs, err)
	}
	r.offered = empty
	return errors.Join(errs...)
}
