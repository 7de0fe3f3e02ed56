package proposals

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"assent/daemon/gate/change"
	"assent/daemon/gate/proof"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// tidyOrAdopt handles a proposal/ branch that belongs to no open proposal. If a closed proposal left it, it is deleted.
// Otherwise it is someone else's, and is never changed: its net change becomes a proposal on a new branch.
func (t *tx) tidyOrAdopt(ctx context.Context, b gitops.Branch) error {
	if r, err := t.Ledger.Record(BranchNumber(b.Name)); err == nil && r.Branch == b.Name {
		if _, changes, err := t.ownCommit(r); err != nil {
			return err
		} else if changes != nil {
			if !b.InUse() {
				t.move(b.Name, "")
			}
			return nil
		}
	}
	known, err := t.Ledger.Linked(ledger.BySource, string(b.Tip))
	if err != nil || known != nil || t.Version.Usable() != nil {
		return err
	}
	return t.adopt(ctx, b)
}

func (t *tx) adopt(ctx context.Context, b gitops.Branch) error {
	p, conflict, err := t.readOffer(ctx, b)
	if err != nil { // one damaged branch must not stop the home
		t.gate.log.Warn().Msgf("the branch %s is passed over, because it cannot be read; "+
			"delete it, or run git fsck: %v", b.Name, err)
	}
	if err != nil || p == nil {
		return nil
	}
	if err := t.supersedeEarlier(p); err != nil {
		return err
	}
	t.Ledger.Link(ledger.BySource, string(b.Tip), p.ID)
	if err := t.propose(ctx, p); err != nil {
		return err
	}
	if conflict != "" && p.State.IsOpen() {
		return t.markConflicted(p, conflict)
	}
	return nil
}

// readOffer drafts a proposal from the net change of someone else's branch, and returns any path on which it conflicts
// with main. It returns nil if main already has all of the branch's change.
func (t *tx) readOffer(ctx context.Context, b gitops.Branch) (p *proposal, conflict string, err error) {
	fork, commits, err := t.newCommits(ctx, b.Tip)
	if err != nil || len(commits) == 0 {
		return nil, "", err
	}
	if fork == "" {
		return nil, "", errors.New("it shares no history with the main branch")
	}
	changes, err := t.Batch.Changes(fork, b.Tip)
	if err != nil || len(changes) == 0 {
		return nil, "", err
	}
	req := Describe(commits)
	req.Actor = t.committerOf(commits[len(commits)-1])
	if strings.HasPrefix(b.Name, OfferPrefix) && commits[0].Committer == gitops.Assent {
		req.Actor = ledger.Assistant
	}
	// The record gets the start of a long message. The pre-check must see all of it.
	stored := req
	stored.Justification = texts.Shorten(t.clean(req.Justification), maxJustification/4)
	p = t.draft(stored, fork, changes)
	p.request = &req
	if p.Branch == b.Name { // possible for a remote's branch, whose ledger used the same number
		p.Branch += "-2"
	}
	p.Source = &ledger.Source{Branch: t.clean(b.Name), Commit: b.Tip}
	if landed, err := t.findLanding(ctx, p, fork); err != nil || landed != nil {
		return nil, "", err // the owner has already squashed the branch into main
	}
	changes, conflict, err = change.Rebase(ctx, t.Repo, changes, t.Version.Tip)
	if err != nil || conflict != "" {
		return p, conflict, err
	}
	if len(changes) == 0 {
		return nil, "", nil
	}
	p.setChanges(t.Main.Tip, changes)
	return p, "", nil
}

// newCommits returns the commits that a branch has gained since fork: where it left main, or its last applied tip.
func (t *tx) newCommits(ctx context.Context, tip gitops.Hash) (fork gitops.Hash, _ []gitops.Commit, err error) {
	if fork, err = t.Repo.MergeBase(ctx, t.Main.Tip, tip); err != nil || fork == tip {
		return fork, nil, err
	}
	commits, err := t.Repo.Since(ctx, fork, tip)
	if err != nil {
		return "", nil, err
	}
	for i, c := range slices.Backward(commits) {
		if len(c.Parents) > 1 {
			break // this may be a merge of main, which fork already accounts for
		}
		if r, err := t.Ledger.Linked(ledger.BySource, string(c.Hash)); err != nil {
			return "", nil, err
		} else if r != nil && r.State == ledger.Applied {
			return c.Hash, commits[i+1:], nil
		}
	}
	return fork, commits, nil
}

// Describe makes a request's title and justification from commit messages, without approvals and claims.
func Describe(commits []gitops.Commit) Request {
	var text strings.Builder
	var urls []string
	for _, c := range commits {
		message := proof.StripApprovals(c.Message)
		if c.Committer == gitops.Assent { // assent's subject only repeats the start of the body
			_, message, _ = strings.Cut(message, "\n")
		}
		for line := range strings.Lines(message) {
			if url, wasRead := strings.CutPrefix(line, ledger.ReadTrailer); wasRead && c.Committer == gitops.Assent {
				urls = append(urls, strings.TrimSpace(url))
			} else if !ledger.IsClaim(line) {
				text.WriteString(strings.TrimSpace(line) + "\n")
			}
		}
	}
	return Request{Tool: "git", Title: commits[0].Subject(), Justification: text.String(), URLs: urls}
}

// supersedeEarlier closes the open proposals that were adopted from earlier tips of p's source branch.
func (t *tx) supersedeEarlier(p *proposal) error {
	for _, id := range t.Ledger.Open() {
		earlier, err := t.load(id)
		if err != nil {
			return err
		}
		if earlier.Source == nil || earlier.Source.Branch != p.Source.Branch {
			continue
		}
		reason := fmt.Sprintf("%s has moved on, and is now proposal %d", p.Source.Branch, p.ID)
		if err := t.supersede(earlier, ledger.Assent, reason, ""); err != nil {
			return err
		}
	}
	return nil
}
