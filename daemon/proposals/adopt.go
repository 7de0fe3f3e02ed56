package proposals

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assent/gitops"
	"assent/gitops/ledger"
)

// tidyOrAdopt deals with a proposal/ branch that no open proposal owns. Either
// it is left over from a closed one, or it is someone else's: then it is never
// moved or deleted, and its net change is gated on a branch of assent's own.
func (t *tx) tidyOrAdopt(ctx context.Context, b gitops.Branch) error {
	if r, err := t.ledger.Record(branchNumber(b.Name)); err == nil && r.Branch == b.Name {
		if _, changes, err := t.ownCommit(r); err != nil {
			return err
		} else if changes != nil {
			if !b.InUse() {
				t.move(b.Name, "")
			}
			return nil
		}
	}
	if known, err := t.ledger.Linked(ledger.BySource, string(b.Tip)); err != nil || known != nil || t.version.Usable() != nil {
		return err
	}
	return t.adopt(ctx, b)
}

func (t *tx) adopt(ctx context.Context, b gitops.Branch) error {
	fork, commits, err := t.newCommits(ctx, b.Tip)
	if err != nil || len(commits) == 0 {
		return err
	}
	changes, err := t.batch.Changes(fork, b.Tip)
	if err != nil || len(changes) == 0 {
		return err
	}
	req := Describe(commits)
	req.Actor = t.person(commits[len(commits)-1])
	// Masked apart, since a long message is cut and the pre-check must see all of it.
	stored := req
	stored.Justification = shorten(t.clean(req.Justification), maxJustification/4)
	p := t.draft(stored, fork, changes)
	p.Source = &ledger.Source{Branch: t.clean(b.Name), Commit: b.Tip}
	if landed, err := t.findLanding(ctx, p); err != nil || landed != nil {
		return err // the owner squashed it in before anyone looked
	}
	rebuilt, conflict, err := t.rebuild(ctx, changes)
	if err != nil || conflict == "" && len(rebuilt) == 0 {
		return err
	}
	if conflict == "" {
		p.setChanges(t.main.Tip, rebuilt)
	} else if fork == "" {
		p.setChanges(t.main.Tip, t.onMain(changes))
		conflict = ""
	}
	if err := t.supersedeEarlier(p); err != nil {
		return err
	}
	t.ledger.Link(ledger.BySource, string(b.Tip), p.ID)
	if err := t.propose(ctx, p, req); err != nil || conflict == "" || !p.State.IsOpen() {
		return err
	}
	return t.markConflicted(p, conflict)
}

// onMain restates changes from a history that shares nothing with main as
// overwriting main's files, since there is no base to merge them from.
func (t *tx) onMain(changes []gitops.Change) []gitops.Change {
	for i, c := range changes {
		changes[i].Old, _ = t.version.Tip.File(c.Path) // rebuild has read each of them
	}
	return slices.DeleteFunc(changes, func(c gitops.Change) bool { return c.Old.Equal(c.New) })
}

// newCommits returns what a branch has gained since it left main, or since an
// earlier tip of it was applied.
func (t *tx) newCommits(ctx context.Context, tip gitops.Hash) (fork gitops.Hash, commits []gitops.Commit, err error) {
	if fork, err = t.repo.MergeBase(ctx, t.main.Tip, tip); err != nil || fork == tip {
		return fork, nil, err
	}
	if commits, err = t.repo.Since(ctx, fork, tip); err != nil {
		return "", nil, err
	}
	for i, c := range slices.Backward(commits) {
		if len(c.Parents) > 1 {
			break // main may have been merged in, and fork allows for that
		}
		if r, err := t.ledger.Linked(ledger.BySource, string(c.Hash)); err != nil {
			return "", nil, err
		} else if r != nil && r.State == ledger.Applied {
			return c.Hash, commits[i+1:], nil
		}
	}
	return fork, commits, nil
}

// Describe takes a title and a justification from commit messages.
func Describe(commits []gitops.Commit) Request {
	var text strings.Builder
	for _, c := range commits {
		for line := range strings.Lines(c.Message) {
			if !strings.HasPrefix(line, "Proposal: ") {
				text.WriteString(strings.TrimSpace(line) + "\n")
			}
		}
	}
	return Request{Tool: "git", Title: commits[0].Subject(), Justification: text.String()}
}

// supersedeEarlier closes the open proposals made from former tips of p's source.
func (t *tx) supersedeEarlier(p *proposal) error {
	for _, id := range t.ledger.Open() {
		earlier, err := t.load(id)
		if err != nil {
			return err
		}
		if earlier.Source == nil || earlier.Source.Branch != p.Source.Branch {
			continue
		}
		t.enter(earlier, ledger.Superseded, fmt.Sprintf("%s has moved on, and is now proposal %d", p.Source.Branch, p.ID))
		if err := t.record(earlier, ledger.Event{Kind: ledger.EventSuperseded, Actor: ledger.Assent, Reason: earlier.Reason}); err != nil {
			return err
		}
	}
	return nil
}
