package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"assent/critic"
	"assent/daemon/proposals"
	"assent/gitops"
	"assent/gitops/github"
	"assent/gitops/ledger"
)

// readDecisions denies the proposals whose pull requests were closed, and
// returns who merged the others.
func (r *round) readDecisions(ctx context.Context) (merges map[int]proposals.Merge, err error) {
	if err := r.noteProtection(ctx); err != nil {
		return nil, err
	}
	if r.pulls, err = r.hub.Open(ctx, r.home.Branch); err != nil {
		return nil, err
	}
	open, err := r.gate.List(ctx, proposals.Query{States: proposals.OpenStates, Brief: true})
	if err != nil {
		return nil, err
	}
	merges = map[int]proposals.Merge{}
	for _, p := range open {
		if r.pulls[p.Branch].IsOpen || !r.mayPush(&p.Summary) && r.tips[p.Branch] == "" && p.State == ledger.Pending {
			continue
		}
		earlier, err := r.hub.From(ctx, p.Branch)
		if err != nil {
			return nil, err
		}
		if len(earlier) > 0 && earlier[0].IsOpen { // it has another base, or is too new for the list
			r.pulls[p.Branch] = earlier[0]
		}
		if len(earlier) == 0 || earlier[0].IsOpen || !isFor(earlier[0].Body, &p.Summary) {
			continue
		}
		pull, err := r.hub.Outcome(ctx, earlier[0])
		if err == nil && pull.IsMerged {
			r.merged[p.ID], merges[p.ID] = true, proposals.Merge{By: pull.Actor, Commit: gitops.Hash(pull.MergeCommit)}
		} else if err == nil {
			err = r.gate.DenyAs(ctx, p.ID, pull.Actor, "its pull request was closed: "+pull.URL)
		}
		if err != nil {
			return nil, err
		}
	}
	return merges, nil
}

func (r *round) noteProtection(ctx context.Context) error {
	protected, err := r.hub.IsProtected(ctx, r.home.Branch)
	if err != nil {
		return err
	} else if protected {
		return os.WriteFile(r.protectedFile(), []byte(strings.TrimSuffix(r.hub.CloneURL(), ".git")+"/pulls"), 0o600)
	}
	if err := os.Remove(r.protectedFile()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// mayPush is strict because a pushed branch runs the repository's CI, before
// anyone has said yes.
func (r *round) mayPush(p *ledger.Summary) bool {
	isSource := slices.ContainsFunc(p.Files, func(f ledger.FileStat) bool { return r.config.IsSource(f.Path) })
	return p.State == ledger.Pending && !slices.Contains(p.Banners, string(critic.Unreviewed)) && (!isSource || r.settings.GitHub.PushSource)
}

// publish gives each proposal that has passed a pull request that is up to date.
func (r *round) publish(ctx context.Context) error {
	open, err := r.gate.List(ctx, proposals.Query{States: proposals.OpenStates})
	errs := []error{err}
	for _, p := range slices.Backward(open) {
		if !r.merged[p.ID] {
			errs = append(errs, r.publishOne(ctx, &p.Summary))
		}
	}
	return cmp.Or(errs...) // they tend to fail alike
}

func (r *round) publishOne(ctx context.Context, p *ledger.Summary) error {
	pull, there := r.pulls[p.Branch], r.tips[p.Branch]
	if there != "" {
		if owner, err := r.gate.Owner(ctx, p.Branch, there); owner == nil {
			return err // someone else has committed on it
		}
	}
	state, says := "success", "Passed the gate"
	switch {
	case r.mayPush(p) && p.Base == r.tips[r.home.Branch]:
		if err := r.push(ctx, p.Branch, p.Commit); err != nil {
			return err
		}
	case r.mayPush(p), there == "", !pull.IsOpen: // main has moved again, or it is not for GitHub
		return nil
	case p.State == ledger.Conflicted:
		state, says = "failure", "Main has changed the same lines"
	default:
		state, says = "pending", "Main has moved, and it has not passed again"
	}
	// The mark goes last, so a pull request that has it has all the rest.
	mark, link := markOf(p, r.tips[p.Branch], state), ""
	if strings.Contains(pull.Body, mark) {
		return nil
	}
	if public := r.settings.PublicURL; public != "" {
		link = proposals.Link(public, p.ID)
	}
	if err := r.hub.SetStatus(ctx, string(r.tips[p.Branch]), state, says, link); err != nil {
		return err
	}
	if pull.IsOpen {
		return r.hub.Edit(ctx, pull.Number, describe(p)+mark, false)
	}
	return r.hub.Create(ctx, p.Branch, r.home.Branch, ledger.Inert(p.Title), describe(p)+mark)
}

// settle closes the pull request of a proposal that was decided here, and removes its branch.
func (r *round) settle(ctx context.Context, p *ledger.Summary) error {
	if p.State == ledger.Applied {
		if pushed, err := r.home.Repo.Includes(ctx, r.tips[r.home.Branch], p.Commit); !pushed {
			return err
		}
	}
	if pull := r.pulls[p.Branch]; pull.IsOpen {
		// GitHub takes a moment to see that main has a pull request's commit, and then calls it merged.
		for tries := 0; pull.IsOpen && pull.Head == string(p.Commit) && p.State == ledger.Applied && tries < 3; tries++ {
			time.Sleep(github.WritePause)
			now, err := r.hub.From(ctx, p.Branch)
			if err != nil || len(now) == 0 {
				return err
			}
			pull = now[0]
		}
		if pull.IsOpen { // without its mark, so that a proposal which comes back is not taken for denied
			if err := r.hub.Edit(ctx, pull.Number, describe(p), true); err != nil {
				return err
			}
		}
	}
	return r.push(ctx, p.Branch, "")
}

// A mark ties a pull request to a proposal, and says how far it has been brought.
// The time tells proposals apart whose ledgers gave them the same number.
func markOf(p *ledger.Summary, commit gitops.Hash, state string) string {
	return fmt.Sprintf("%s%s %s -->", markPrefix(p), commit, state)
}

func markPrefix(p *ledger.Summary) string {
	return fmt.Sprintf("<!-- assent 1: proposal %d of %d: ", p.ID, p.Created.Unix())
}

func isFor(body string, p *ledger.Summary) bool { return strings.Contains(body, markPrefix(p)) }
