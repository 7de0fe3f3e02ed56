package proposals

import (
	"context"
	"fmt"
	"slices"

	"assent/gitops"
	"assent/gitops/ledger"
)

// A landing is the commit by which a proposal's change reached main.
type landing struct {
	commit   gitops.Commit
	by       string
	resolved bool // the owner settled a conflict, so it is not the change that was judged
}

// findLanding looks for p among the commits that main has gained since its base.
// It goes by content, so a fast-forward, a merge, a squash and a cherry-pick are
// all found alike, and a commit that only claims to be p is not.
func (t *tx) findLanding(ctx context.Context, p *proposal) (*landing, error) {
	if p.Base == t.main.Tip || p.changes == nil {
		return nil, nil
	}
	commits, err := t.since(ctx, p.Base)
	if err != nil {
		return nil, err
	}
	for i, c := range commits {
		claim := ledger.Claim(c)
		anothers := claim != 0 && claim != p.ID && (p.Source == nil || c.Committer == gitops.Assent && c.Hash != p.Source.Commit)
		if len(c.Parents) != 1 || anothers {
			continue
		}
		brought, conflicted := c.Hash == p.Commit, false
		if !brought {
			if brought, conflicted, err = t.brings(ctx, c, p.changes); err != nil {
				return nil, err
			}
		}
		if !brought && (!conflicted || claim != p.ID || c.Committer == gitops.Assent) {
			continue
		}
		merger := c
		for _, later := range commits[i+1:] {
			if len(later.Parents) > 1 && slices.Contains(later.Parents[1:], c.Hash) {
				merger = later
				break
			}
		}
		return &landing{c, t.person(merger), !brought}, nil
	}
	return nil, nil
}

// since returns the commits that main has and base lacks, parents first.
func (t *tx) since(ctx context.Context, base gitops.Hash) ([]gitops.Commit, error) {
	if commits, ok := t.history[base]; ok {
		return commits, nil
	}
	if tip, err := t.batch.Commit(t.main.Tip); err != nil || len(tip.Parents) == 1 && tip.Parent() == base {
		return []gitops.Commit{tip}, err // the usual case, which needs no process
	}
	commits, err := t.repo.Since(ctx, base, t.main.Tip)
	t.history[base] = commits
	return commits, err
}

// brings reports whether c is the commit that completes changes, and if it is
// not, whether making them in its place would have met a conflict.
func (t *tx) brings(ctx context.Context, c gitops.Commit, changes []gitops.Change) (brought, conflicted bool, err error) {
	before, err := t.batch.Snapshot(c.Parent())
	if err != nil {
		return false, false, err
	}
	after, err := t.batch.Snapshot(c.Hash)
	if err != nil {
		return false, false, err
	}
	touched := slices.ContainsFunc(changes, func(ch gitops.Change) bool {
		was, _ := before.File(ch.Path) // a fault is met again below, or in the restack
		is, _ := after.File(ch.Path)
		return !was.Equal(is)
	})
	if !touched {
		return false, false, nil
	}
	had, conflicted, err := t.contains(ctx, before, changes)
	if err != nil || had {
		return false, false, err
	}
	has, _, err := t.contains(ctx, after, changes)
	return has, conflicted, err
}

// contains reports whether files already have all of changes, or conflict with one.
func (t *tx) contains(ctx context.Context, files *gitops.Snapshot, changes []gitops.Change) (all, conflicted bool, err error) {
	all = true
	for _, c := range changes {
		current, err := files.File(c.Path)
		if err != nil {
			return false, false, err
		}
		if text, ok := appended(c); ok {
			_, has := withoutAppend(c.Old, current, text)
			// To git, and so to the owner, any other change at the end is a conflict.
			all, conflicted = all && has, conflicted || !current.Equal(c.Old)
			continue
		}
		merged, clean, err := t.repo.MergeFile(ctx, c.Old, current, c.New)
		if err != nil {
			return false, false, err
		}
		all, conflicted = all && clean && merged.Equal(current), conflicted || !clean
	}
	return all, conflicted, nil
}

// land records that p is on main: by the approval that was under way, or else
// by the owner's merge.
func (t *tx) land(p *proposal, l *landing) error {
	var events []ledger.Event
	if p.Approval == nil {
		p.Approval = &ledger.Approval{By: t.clean(l.by), Via: "merge"}
		if l.resolved {
			p.Approval.Override = "merged by hand, with a conflict resolved"
		} else if p.State != ledger.Pending {
			p.Approval.Override = fmt.Sprintf("merged by hand while it was %s", p.State)
		}
		events = p.approvalEvents()
	}
	p.Base, p.Commit = l.commit.Parent(), l.commit.Hash
	t.enter(p, ledger.Applied, "")
	events = append(events, ledger.Event{Kind: ledger.EventApplied, Actor: p.Approval.By, Via: p.Approval.Via, Commit: p.Commit})
	if err := t.record(p, events...); err != nil || p.Reverts == 0 {
		return err
	}
	undone, err := t.ledger.Record(p.Reverts)
	if err != nil {
		return err
	}
	undone.RevertedBy = p.ID
	return t.record(&proposal{Record: undone}, ledger.Event{
		Kind: ledger.EventReverted, Actor: p.Approval.By, Reason: fmt.Sprintf("undone by proposal %d", p.ID), Commit: p.Commit,
	})
}
