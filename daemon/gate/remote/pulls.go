package remote

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/critic"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/card"
	"assent/daemon/gate/proposals"
	"assent/gitops/github"
	"assent/gitops/ledger"
	"assent/texts"
)

// mayPush reports whether a proposal's branch may go to GitHub. It is strict, because a pushed branch runs the
// repository's CI before anyone has approved it.
func (r *round) mayPush(p *ledger.Summary) bool {
	isSource := slices.ContainsFunc(p.Files, func(f ledger.FileStat) bool { return r.IsSource(f.Path) })
	return p.Place == "" && r.hasPassed(p) && (!isSource && !p.HasDanger() || r.Settings.GitHub.PushSource)
}

func (r *round) hasPassed(p *ledger.Summary) bool {
	return p.State == ledger.Pending &&
		(!slices.Contains(p.Banners, string(critic.Unreviewed)) || !r.Settings.Critic.Enabled)
}

// publish opens or updates the pull request of each proposal that has passed the gate.
func (r *round) publish(ctx context.Context) error {
	open, err := r.audit.List(ctx, audit.Query{States: audit.OpenStates})
	errs := []error{err}
	for _, p := range slices.Backward(open) {
		if !r.merged[p.ID] {
			errs = append(errs, r.publishOne(ctx, &p.Summary, p.Card))
		}
	}
	return cmp.Or(errs...) // only the first, since they usually have the same cause
}

func (r *round) publishOne(ctx context.Context, p *ledger.Summary, c card.Card) error {
	pull, head := r.pulls[p.Branch], r.tips[p.Branch]
	if head != "" {
		if own, err := r.gate.MadeFor(ctx, p.Branch, head); own == nil {
			return err // someone else has committed on it
		}
	}
	isReady := r.mayPush(p) && p.Base == r.remoteMain()
	switch {
	case r.hasSourcePull(p) && !pull.IsOpen:
		return nil // the pull request that it was made from serves as its own
	case !isReady && r.mayPush(p):
		return nil // main has moved again, so wait for the rebase
	case !isReady && (head == "" || !pull.IsOpen):
		return nil // it may not be pushed, and has no pull request to update
	}
	state, description := commitStatus(p, isReady)
	if isReady && len(r.queueTips(pull)) == 0 { // GitHub refuses a push to a pull request that is in the merge queue
		head = p.Commit
	}
	// The marker is written last, so a pull request that has it also has the right branch and status.
	marker := markerOf(p, head, state)
	if strings.Contains(pull.Body, marker) && head == r.tips[p.Branch] || !r.hasTimeToWrite() {
		return nil
	}
	if err := r.push(ctx, p.Branch, head); err != nil {
		return err
	}
	if err := r.hub.SetStatus(ctx, string(head), state, description, r.link(p)); err != nil {
		return err
	}
	body := describe(p, c, r.Settings.Approvers, r.home.Mask) + marker
	if pull.IsOpen {
		return r.hub.Edit(ctx, pull.Number, body, false)
	}
	return r.hub.Create(ctx, p.Branch, r.home.Branch, texts.Inert(p.Title), body)
}

// passOtherPulls sets a passing status on pull requests that are not proposals, if the branch's rules require assent's
// status for a merge. It never replaces a status, or a vetoed commit could pass in a second pull request.
func (r *round) passOtherPulls(ctx context.Context) error {
	if !r.rules.NeedsStatus {
		return nil
	}
	for _, pull := range r.otherPulls {
		status, err := r.hub.StatusOf(ctx, pull.Head)
		if err == nil && status.State == "" && r.hasTimeToWrite() {
			err = r.hub.SetStatus(ctx, pull.Head, "success", "Not a proposal, so the gate has not judged it", "")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// commitStatus returns GitHub's state and description for a pull request's head, which may be an older commit of p.
func commitStatus(p *ledger.Summary, passed bool) (state, description string) {
	switch {
	case passed:
		return "success", fmt.Sprintf("Proposal %d passed the gate", p.ID)
	case p.State.IsOpen() && p.State != ledger.Conflicted:
		return "pending", fmt.Sprintf("Proposal %d has yet to pass the gate", p.ID)
	}
	return "failure", fmt.Sprintf("Proposal %d is %s", p.ID, p.State)
}

func (r *round) link(p *ledger.Summary) string {
	if r.Settings.PublicURL == "" {
		return ""
	}
	return proposals.Link(r.Settings.PublicURL, p.ID)
}

// hasSourcePull reports whether a proposal was adopted from the head of an open pull request, as happens after a
// reviewer pushes a commit. The proposal then uses that pull request, and gets none of its own.
func (r *round) hasSourcePull(p *ledger.Summary) bool {
	return p.Source != nil && r.pulls[p.Source.Branch].IsOpen && r.tips[p.Source.Branch] == p.Source.Commit
}

// updateSourcePull puts p's card and the gate's status on the pull request that p was adopted from, and closes it once
// the owner has approved or denied p. It never deletes the branch. After a veto it stays open, so that it can be fixed.
func (r *round) updateSourcePull(ctx context.Context, p *ledger.Summary) error {
	pull := r.pulls[p.Source.Branch]
	if pushed, _ := r.isPushed(ctx, p.Commit); p.State == ledger.Applied && !pushed {
		return nil
	}
	if p.State == ledger.Applied || p.State == ledger.Denied {
		if !r.hasTimeToWrite() {
			return nil
		}
		return r.putCard(ctx, pull, p, true)
	}
	state, description := commitStatus(p, r.hasPassed(p))
	commit := string(p.Source.Commit)
	sent := commit + state + string(p.State)
	if r.sentStatus[pull.Branch] == sent || !r.hasTimeToWrite() {
		return nil
	}
	if err := r.putCard(ctx, pull, p, false); err != nil {
		return err
	}
	err := r.hub.SetStatus(ctx, commit, state, description, r.link(p))
	if err == nil {
		r.sentStatus[pull.Branch] = sent
	}
	return err
}

// putCard writes p's card into the body of the pull request that it was adopted from.
func (r *round) putCard(ctx context.Context, pull github.Pull, p *ledger.Summary, closing bool) error {
	description, err := r.describeNow(ctx, p.ID)
	if err != nil {
		return err
	}
	body := withCard(pull.Body, description)
	if len(body) > githubsLongestBody {
		body = withCard(pull.Body, fmt.Sprintf("There is no room for the card. `%s` has it.", p.Command("show")))
	}
	if body == pull.Body && !closing {
		return nil
	}
	return r.hub.Edit(ctx, pull.Number, body, closing)
}

// closePull closes the pull request of a proposal that was decided in this home, and deletes its remote branch.
func (r *round) closePull(ctx context.Context, p *ledger.Summary) error {
	if p.State == ledger.Applied {
		if pushed, err := r.isPushed(ctx, p.Commit); !pushed {
			return err
		}
	}
	if pull := r.pulls[p.Branch]; pull.IsOpen {
		if !r.hasTimeToWrite() {
			return nil
		}
		// Wait briefly: once GitHub notices that main has the commit, it marks the pull request as merged by itself.
		mayBeMerged := func() bool { return pull.IsOpen && pull.Head == string(p.Commit) && p.State == ledger.Applied }
		for tries := 0; tries < 3 && mayBeMerged(); tries++ {
			time.Sleep(github.WritePause)
			now, err := r.hub.From(ctx, p.Branch)
			if err != nil || len(now) == 0 {
				return err
			}
			pull = now[0]
		}
		if pull.IsOpen {
			description, err := r.describeNow(ctx, p.ID)
			if err != nil {
				return err
			}
			if err := r.hub.Edit(ctx, pull.Number, description+withdrawnMarker, true); err != nil {
				return err
			}
		}
	}
	return r.push(ctx, p.Branch, "")
}
