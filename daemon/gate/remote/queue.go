package remote

import (
	"context"
	"maps"
	"slices"
	"strings"

	"assent/gitops"
	"assent/gitops/github"
)

// queuePrefix returns what starts the names of the branches of main's merge queue.
func (r *round) queuePrefix() string { return github.QueuePrefix + r.home.Branch + "/" }

// queueTips returns the commits on which the merge queue is trying a pull request.
func (r *round) queueTips(pull github.Pull) (tips []gitops.Hash) {
	for branch, tip := range r.tips {
		if pull.IsOpen && strings.HasPrefix(branch, r.queuePrefix()) && github.QueuedPull(branch) == pull.Number {
			tips = append(tips, tip)
		}
	}
	return tips
}

// passQueue copies each queued pull request's status to the merge queue's commit for it. The queue waits for the
// required statuses there, and gives up on a pull request that does not get them.
func (r *round) passQueue(ctx context.Context) error {
	if !r.rules.NeedsStatus {
		return nil
	}
	for _, pull := range slices.Concat(slices.Collect(maps.Values(r.pulls)), r.otherPulls) {
		for _, tip := range r.queueTips(pull) {
			if err := r.copyStatus(ctx, pull.Head, string(tip)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *round) copyStatus(ctx context.Context, from, to string) error {
	want, err := r.hub.StatusOf(ctx, from)
	if err != nil {
		return err
	}
	has, err := r.hub.StatusOf(ctx, to)
	if err != nil || want.State == "" || want.State == has.State || !r.hasTimeToWrite() {
		return err
	}
	return r.hub.SetStatus(ctx, to, want.State, want.Description, want.Link)
}
