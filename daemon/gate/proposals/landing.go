package proposals

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"assent/daemon/gate/change"
	"assent/daemon/gate/lifecycle"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A landing says how a proposal reached main.
type landing struct {
	commit  gitops.Commit
	merger  gitops.Commit // the merge that brought commit in, or else commit itself
	altered bool          // main did not get the change as it was judged
}

// findLanding looks for p in the commits that main has gained since after, which is p's base or the end of an earlier
// search. It returns nil if p is not there.
func (t *tx) findLanding(ctx context.Context, p *proposal, after gitops.Hash) (*landing, error) {
	if p.Base == t.Main.Tip || after == t.Main.Tip {
		return nil, nil
	}
	commits, err := t.since(ctx, after)
	if err != nil {
		return nil, err
	}
	for i, c := range commits {
		match, err := t.match(ctx, c, p)
		if err != nil {
			return nil, err
		}
		if match == sameChange && !grewFrom(commits, after) {
			// Main was rewritten, so c may be an old commit whose change was since undone.
			if still, err := t.contains(ctx, t.Main.Tip, p.changes); err != nil {
				return nil, err
			} else if !still {
				continue
			}
		}
		if match != unrelated {
			return t.landingOf(ctx, p, c, commits[i+1:], match == reworked)
		}
	}
	for _, c := range commits {
		if c.Hash == t.merges[p.ID].Commit { // a reviewer reworked its pull request
			return &landing{commit: c, merger: c, altered: true}, nil
		}
	}
	return nil, nil
}

// A matchKind says how a commit on main relates to a proposal.
type matchKind int

const (
	unrelated  matchKind = iota // even if its trailers claim the proposal
	sameCommit                  // the proposal's commit, or a copy of it
	sameChange                  // a squash, or anything else that makes the same change
	reworked                    // the proposal's commit, amended or with a conflict resolved
)

func (v *View) match(ctx context.Context, c gitops.Commit, p *proposal) (matchKind, error) {
	claim := v.Ledger.Claim(c)
	// A branch that the owner took over keeps the trailer of the proposal it once was.
	fromSource := p.Source != nil && (c.Committer != gitops.Assent || c.Hash == p.Source.Commit)
	if len(c.Parents) != 1 || isBase(c) || len(ledger.Claims(c)) > 0 && claim != p.ID && !fromSource {
		return unrelated, nil
	}
	if claim == p.ID {
		v.recoverDigest(p.Record, c)
		if same, err := change.CommitHasDigest(v.Repo, c, p.Digest); err != nil || same {
			return sameCommit, err
		}
	}
	if touches, err := v.touches(c, p.changes); err != nil || !touches {
		return unrelated, err
	}
	has, err := v.contains(ctx, c.Hash, p.changes)
	had := false
	if has {
		had, err = v.contains(ctx, c.Parent(), p.changes)
	}
	_, branchExists := v.Branches[p.Branch]
	switch {
	case has && !had:
		return sameChange, err
	case branchExists && !p.onBranch: // someone else has committed on its branch, which supersedes p
	case claim == p.ID && c.Author == gitops.Assent && c.Committer != gitops.Assent:
		return reworked, err
	}
	return unrelated, err
}

// landingOf returns p's landing by commit c, with the later commit that merged c, if any. A merge can put c in main's
// history and still leave its change out, which counts as altered.
func (v *View) landingOf(
	ctx context.Context, p *proposal, c gitops.Commit, later []gitops.Commit, altered bool,
) (*landing, error) {
	i := slices.IndexFunc(later, func(m gitops.Commit) bool { return slices.Index(m.Parents, c.Hash) > 0 })
	if i < 0 {
		return &landing{commit: c, merger: c, altered: altered}, nil
	}
	whole, err := v.contains(ctx, later[i].Hash, p.changes)
	return &landing{commit: c, merger: later[i], altered: altered || !whole}, err
}

// grewFrom reports whether base is a parent of one of commits. If it is not, main was rewritten since base.
func grewFrom(commits []gitops.Commit, base gitops.Hash) bool {
	return slices.ContainsFunc(commits, func(c gitops.Commit) bool { return slices.Contains(c.Parents, base) })
}

// since returns the commits that main has and base lacks, parents first.
func (t *tx) since(ctx context.Context, base gitops.Hash) ([]gitops.Commit, error) {
	span := [2]gitops.Hash{base, t.Main.Tip}
	if commits, ok := t.searched[span]; ok {
		return commits, nil
	}
	if tip, err := t.Batch.Commit(t.Main.Tip); err != nil || len(tip.Parents) == 1 && tip.Parent() == base {
		return []gitops.Commit{tip}, err // the usual case, which needs no process
	}
	commits, err := t.Repo.Since(ctx, base, t.Main.Tip)
	t.searched[span] = commits
	return commits, err
}

// touches reports whether c changes any path that changes does.
func (v *View) touches(c gitops.Commit, changes []gitops.Change) (bool, error) {
	before, err := v.Batch.Snapshot(c.Parent())
	if err != nil {
		return false, err
	}
	after, err := v.Batch.Snapshot(c.Hash)
	return err == nil && slices.ContainsFunc(changes, func(ch gitops.Change) bool {
		was, _ := before.File(ch.Path) // an error comes up again when the contents are compared
		is, _ := after.File(ch.Path)
		return !was.Equal(is)
	}), err
}

// contains reports whether a commit's files already have all of changes.
func (v *View) contains(ctx context.Context, commit gitops.Hash, changes []gitops.Change) (bool, error) {
	files, err := v.Batch.Snapshot(commit)
	if err != nil {
		return false, err
	}
	return change.Contains(ctx, v.Repo, files, changes)
}

// land records that p is on main. If no approval was under way, it records the merge as the approval.
func (t *tx) land(p *proposal, l *landing) error {
	if l.altered { // the record shows what main got
		changes, err := t.Batch.Changes(l.merger.Parent(), l.merger.Hash)
		if err != nil {
			return err
		}
		if len(changes) > 0 {
			p.setChanges(l.merger.Parent(), changes)
		}
	}
	var events []ledger.Event
	if p.Approval == nil {
		p.Approval = &ledger.Approval{By: t.committerOf(l.merger), Via: "merge"}
		if merge, ok := t.merges[p.ID]; ok {
			p.Approval.By, p.Approval.Via = merge.By, ViaGitHub
		}
		if l.altered {
			p.Approval.Override = "merged by hand, and not as it was judged"
		} else if p.State != ledger.Pending {
			p.Approval.Override = fmt.Sprintf("merged by hand while it was %s", p.State)
		}
		events = p.approvalEvents()
	}
	p.Base, p.Commit = l.commit.Parent(), l.commit.Hash
	if p.Place == "" {
		p.Target = "" // it is on main, even if a314b83 made it for another branch
	}
	applied := ledger.Event{Kind: ledger.EventApplied, Actor: p.Approval.By, Via: p.Approval.Via, Commit: p.Commit}
	if err := t.step(p, lifecycle.Apply, "", append(events, applied)...); err != nil || p.Reverts == 0 {
		return err
	}
	undone, err := t.Ledger.Record(p.Reverts)
	if err != nil {
		return err
	}
	undone.RevertedBy, undone.RestoredBy = p.ID, 0
	reason := fmt.Sprintf("undone by proposal %d", p.ID)
	return t.record(&proposal{Record: undone},
		ledger.Event{Kind: ledger.EventReverted, Actor: p.Approval.By, Reason: reason, Commit: p.Commit})
}

// landClosed records as applied each vetoed or denied proposal that someone merged anyway, from a copy of its commit or
// from its source branch. It searches main back to the last commit that is recorded or was searched before.
func (t *tx) landClosed() error {
	const maxCommits = 50
	for at, n := t.Main.Tip, 0; at != "" && at != t.Ledger.Root() && at != t.settled.main && n < maxCommits; n++ {
		merger, err := t.Batch.Commit(at)
		if errors.Is(err, gitops.ErrMissing) { // the edge of a shallow clone
			return nil
		} else if err != nil {
			return err
		}
		c := merger
		if len(merger.Parents) > 1 {
			if c, err = t.Batch.Commit(merger.Parents[1]); err != nil {
				return err
			}
		}
		if known, err := t.Ledger.AppliedBy(c.Hash); err != nil || known != nil {
			return err
		}
		if r, err := t.closedProposalOf(c, merger); err != nil {
			return err
		} else if r != nil {
			if err := t.land(&proposal{Record: r}, &landing{commit: c, merger: merger}); err != nil {
				return err
			}
		}
		at = merger.Parent()
	}
	return nil
}

// closedProposalOf returns the vetoed or denied proposal whose change c makes, or nil. merger brought c into main.
func (t *tx) closedProposalOf(c, merger gitops.Commit) (*ledger.Record, error) {
	r, err := t.Ledger.Linked(ledger.BySource, string(c.Hash))
	if err != nil {
		return nil, err
	}
	for id, merge := range t.merges {
		if merge.Commit == merger.Hash {
			r, _ = t.Ledger.Record(id)
		}
	}
	if r == nil {
		r, _ = t.Ledger.Record(t.Ledger.Claim(c))
		if r == nil { // most commits claim nothing
			return nil, nil
		}
		t.recoverDigest(r, c)
		if same, err := change.CommitHasDigest(t.Repo, c, r.Digest); !same {
			return nil, err
		}
	}
	if r.State != ledger.Vetoed && r.State != ledger.Denied {
		return nil, nil
	}
	return r, nil
}
