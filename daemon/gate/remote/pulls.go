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

// mayPush is strict because a pushed branch runs the repository's CI, before
// anyone has said yes.
func (r *round) mayPush(p *ledger.Summary) bool {
	isSource := slices.ContainsFunc(p.Files, func(f ledger.FileStat) bool { return r.IsSource(f.Path) })
	isForMain := p.Target == "" || p.Target == r.home.Branch // another target may have commits that are not pushed
	return isForMain && r.hasPassed(p) && (!isSource && !p.HasDanger() || r.Settings.GitHub.PushSource)
}

func (r *round) hasPassed(p *ledger.Summary) bool {
	return p.State == ledger.Pending &&
		(!slices.Contains(p.Banners, string(critic.Unreviewed)) || !r.Settings.Critic.Enabled)
}

// publish gives each proposal that has passed a pull request that is up to date.
func (r *round) publish(ctx context.Context) error {
	open, err := r.audit.List(ctx, audit.Query{States: audit.OpenStates})
	errs := []error{err}
	for _, p := range slices.Backward(open) {
		if !r.merged[p.ID] {
			errs = append(errs, r.publishOne(ctx, &p.Summary, p.Card))
		}
	}
	return cmp.Or(errs...) // they tend to fail alike
}

func (r *round) publishOne(ctx context.Context, p *ledger.Summary, c card.Card) error {
	pull, there := r.pulls[p.Branch], r.tips[p.Branch]
	if there != "" {
		if own, err := r.gate.MadeFor(ctx, p.Branch, there); own == nil {
			return err // someone else has committed on it
		}
	}
	isDue := r.mayPush(p) && p.Base == r.remoteMain()
	if r.isTheirPull(p) && !pull.IsOpen || !isDue && (r.mayPush(p) || there == "" || !pull.IsOpen) {
		return nil // it has one already, or main has moved again, or it is not for GitHub
	}
	state, says := status(p, isDue)
	if isDue {
		there = p.Commit
	}
	// The mark goes last, so a pull request that has it has all the rest.
	mark := markOf(p, there, state)
	if strings.Contains(pull.Body, mark) && there == r.tips[p.Branch] || !r.mayWrite() {
		return nil
	}
	if err := r.push(ctx, p.Branch, there); err != nil {
		return err
	}
	if err := r.hub.SetStatus(ctx, string(there), state, says, r.link(p)); err != nil {
		return err
	}
	body := describe(p, c, r.home.Mask) + mark
	if pull.IsOpen {
		return r.hub.Edit(ctx, pull.Number, body, false)
	}
	return r.hub.Create(ctx, p.Branch, r.home.Branch, texts.Inert(p.Title), body)
}

// passOrdinary gives the gate's status to the pull requests that are no proposals, where none could merge
// without it. It never replaces one, or a vetoed commit would pass by a second pull request.
func (r *round) passOrdinary(ctx context.Context) error {
	if !r.rules.NeedsStatus {
		return nil
	}
	for _, pull := range r.ordinary {
		has, err := r.hub.HasStatus(ctx, pull.Head)
		if err == nil && !has && r.mayWrite() {
			err = r.hub.SetStatus(ctx, pull.Head, "success", "Not a proposal, so the gate has not judged it", "")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// status is what the gate says of a commit, which may be an earlier one of the proposal's.
func status(p *ledger.Summary, passed bool) (state, says string) {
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

// isTheirPull reports whether a proposal was made from the head of an open pull
// request, as it is after a reviewer's commit. That one then stands for it.
func (r *round) isTheirPull(p *ledger.Summary) bool {
	return p.Source != nil && r.pulls[p.Source.Branch].IsOpen && r.tips[p.Source.Branch] == p.Source.Commit
}

// answerTheirs gives such a pull request the gate's status, and closes it once
// the owner has decided. Its branch stays, and after a veto it can be fixed.
func (r *round) answerTheirs(ctx context.Context, p *ledger.Summary) error {
	pull := r.pulls[p.Source.Branch]
	if pushed, _ := r.isPushed(ctx, p.Commit); p.State == ledger.Applied && !pushed {
		return nil
	}
	if p.State == ledger.Applied || p.State == ledger.Denied {
		if !r.mayWrite() {
			return nil
		}
		return r.hub.Edit(ctx, pull.Number, pull.Body+"\n\n---\n\n"+r.describeClosed(p), true)
	}
	state, says := status(p, r.hasPassed(p))
	commit := string(p.Source.Commit)
	if r.marked[pull.Branch] == commit+state || !r.mayWrite() {
		return nil
	}
	err := r.hub.SetStatus(ctx, commit, state, says, r.link(p))
	if err == nil {
		r.marked[pull.Branch] = commit + state
	}
	return err
}

// settle closes the pull request of a proposal that was decided here, and removes its branch.
func (r *round) settle(ctx context.Context, p *ledger.Summary) error {
	if p.State == ledger.Applied {
		if pushed, err := r.isPushed(ctx, p.Commit); !pushed {
			return err
		}
	}
	if pull := r.pulls[p.Branch]; pull.IsOpen {
		if !r.mayWrite() {
			return nil
		}
		// GitHub takes a moment to see that main has a pull request's commit, and then calls it merged.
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
			if err := r.hub.Edit(ctx, pull.Number, r.describeClosed(p)+withdrawn, true); err != nil {
				return err
			}
		}
	}
	return r.push(ctx, p.Branch, "")
}
