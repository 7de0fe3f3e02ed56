package remote

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/gitops/ledger"
)

// follow pulls the remote's main and ledger, and pushes this follower's proposals.
func (r *round) follow(ctx context.Context) error {
	main := r.remoteMain()
	if main == "" {
		return fmt.Errorf("%s has no branch %s to follow", r.remote.Name, r.home.Branch)
	}
	errs := []error{r.catchUp(ctx, nil)}
	if here, _ := r.localMain(); errs[0] == nil && here != main {
		errs[0] = fmt.Errorf("%s has commits that %s/%[1]s lacks, and a follower pushes none; "+
			"make them in the leading home", r.home.Branch, r.remote.Name)
	}
	if tip := r.tips[ledger.Branch]; tip != "" {
		errs = append(errs, r.gate.CopyLedger(ctx, tip))
	}
	unsent, err := r.gate.Unsent(ctx)
	for _, branch := range unsent {
		tip, err := r.gate.ReadyToSend(ctx, branch, main)
		if err == nil && r.tips[branch] == "" { // otherwise another follower has pushed the same change
			err = r.push(ctx, branch, tip)
		}
		if err == nil {
			err = r.gate.DropSent(ctx, branch, tip)
		}
		errs = append(errs, err)
	}
	return errors.Join(append(errs, err)...)
}

// lead pulls the remote's changes, and then pushes this home's.
func (r *round) lead(ctx context.Context) error {
	if err := r.pull(ctx); err != nil {
		return err
	}
	if err := r.checkNotRewound(ctx); err != nil {
		return err
	}
	err := r.pushIfAhead(ctx, r.home.Branch)
	if _, unprotected := os.Stat(r.protectedFile()); err != nil && unprotected == nil {
		err = fmt.Errorf("%s is protected, and has commits here that %s lacks; new proposals get no pull request "+
			"until they are merged there, so push them to a branch and open one: %w", r.home.Branch, r.remote.Name, err)
	}
	err = errors.Join(err, os.WriteFile(r.lastSeenFile(), []byte(r.remoteMain()), 0o600), r.syncBranches(ctx))
	if r.hub != nil {
		err = errors.Join(err, r.publish(ctx), r.passOtherPulls(ctx), r.passQueue(ctx))
	}
	if r.Settings.Remote.PushLedger {
		err = errors.Join(err, r.pushIfAhead(ctx, ledger.Branch))
	}
	return err
}

func (r *round) lastSeenFile() string { return r.home.Repo.Private("remote-main") }

// checkNotRewound fails if a push would restore a commit that someone removed from the remote, perhaps for a secret.
func (r *round) checkNotRewound(ctx context.Context) error {
	data, _ := os.ReadFile(r.lastSeenFile())
	was := gitops.Hash(data)
	there, _ := r.isPushed(ctx, was)
	tip, err := r.localMain()
	if here, _ := r.home.Repo.Includes(ctx, tip, was); here && !there && r.remoteMain() != "" {
		return fmt.Errorf("%s/%s was rewound, and no longer has %s; do the same here with "+
			"`git reset --keep %[1]s/%[2]s`, or push it back by hand", r.remote.Name, r.home.Branch, was.Short())
	}
	return err
}

func (r *round) pull(ctx context.Context) error {
	if r.hub == nil {
		return r.catchUp(ctx, nil)
	}
	merges, err := r.readDecisions(ctx)
	r.unreachable.Store(err != nil)
	if err != nil {
		return err
	}
	return r.catchUp(ctx, merges)
}

// pushIfAhead pushes a branch, and fails if that would not be a fast-forward.
func (r *round) pushIfAhead(ctx context.Context, branch string) error {
	tip, err := r.home.Repo.Resolve(gitops.Ref(branch))
	if err != nil {
		return err
	}
	if ahead, err := r.home.Repo.Includes(ctx, tip, r.tips[branch]); err != nil {
		return err
	} else if !ahead {
		return fmt.Errorf("%s/%s has commits that this home lacks, and is not forced; see that no other home leads",
			r.remote.Name, branch)
	}
	return r.push(ctx, branch, tip)
}

// syncBranches adopts other people's proposal/ branches on the remote, and deletes assent's own once they are closed.
func (r *round) syncBranches(ctx context.Context) error {
	var errs []error
	empty := map[gitops.Hash]bool{}
	for _, branch := range slices.Sorted(maps.Keys(r.tips)) {
		tip := r.tips[branch]
		if !strings.HasPrefix(branch, home.ProposalBranches+"/") {
			continue
		}
		p, err := r.gate.MadeFor(ctx, branch, tip)
		isOurs := p != nil
		if err == nil && !isOurs && !r.emptyTips[tip] {
			p, err = r.gate.AdoptRemote(ctx, branch, tip)
		}
		empty[tip] = err == nil && p == nil
		c, _ := r.home.Repo.Commit(tip) // an unreadable commit is no offer
		isOffer := strings.HasPrefix(branch, proposals.OfferPrefix) && c.Committer == gitops.Assent
		switch {
		case err == nil && p != nil && r.hasSourcePull(p):
			err = r.updateSourcePull(ctx, p)
		case err != nil, p != nil && p.State.IsOpen():
		case isOurs:
			err = r.closePull(ctx, p)
		case isOffer:
			err = r.push(ctx, branch, "")
		}
		errs = append(errs, err)
	}
	r.emptyTips = empty
	maps.DeleteFunc(r.sentStatus, func(branch, _ string) bool { return !r.pulls[branch].IsOpen })
	return errors.Join(errs...)
}
