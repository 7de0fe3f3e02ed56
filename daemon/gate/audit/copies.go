package audit

import (
	"context"
	"slices"
	"strings"

	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
)

// A proposal's commit does not always reach main as it is. A rebase copies it, perhaps onto files that have
// changed in other places, and a squash joins it with others and may drop its message.

// approvedChanges returns the change in a proposal's patch, or nil if the repository lacks the files that it applies
// to.
func approvedChanges(repo *gitops.Repo, l *ledger.Ledger, id int) []gitops.Change {
	patch, _ := l.Patch(id)
	changes, _ := repo.ParsePatch(patch)
	return changes
}

// makesChanges reports whether commit c makes changes. If assent is its author, it must make no others. An error counts
// as false.
func makesChanges(ctx context.Context, repo *gitops.Repo, c gitops.Commit, changes []gitops.Change) bool {
	own, _ := repo.Changes(c.Parent(), c.Hash)
	isUntouched := func(one gitops.Change) bool { return !slices.Contains(gitops.Paths(own), one.Path) }
	if len(changes) == 0 || slices.ContainsFunc(changes, isUntouched) ||
		c.Author == gitops.Assent && !change.SameLines(changes, own) {
		return false
	}
	has := func(commit gitops.Hash) bool {
		files, err := repo.Snapshot(commit)
		return err == nil && change.ContainsByLine(ctx, repo, files, changes)
	}
	return has(c.Hash) && !has(c.Parent())
}

// copiedFrom returns the applied proposal that c claims to be, if c really makes its change, and otherwise nil.
func copiedFrom(ctx context.Context, v *proposals.View, c gitops.Commit) *ledger.Summary {
	r, _ := v.Ledger.Record(v.Ledger.Claim(c)) // most commits claim nothing
	if r == nil || r.State != ledger.Applied || len(ledger.Claims(c)) > 1 {
		return nil
	}
	same, _ := change.CommitHasDigest(v.Repo, c, r.Digest)
	if same || makesChanges(ctx, v.Repo, c, approvedChanges(v.Repo, v.Ledger, r.ID)) {
		return &r.Summary
	}
	return nil
}

// squashedFrom returns the applied proposal that added a line, if s's commit is a squash of that proposal, and
// otherwise nil. It searches only the latest 200 proposals.
func squashedFrom(ctx context.Context, v *proposals.View, s Source, line gitops.Match) *ledger.Summary {
	const latest = 200
	hasPath := func(f ledger.FileStat) bool { return f.Path == line.Path }
	for id := v.Ledger.LastID(); id > max(v.Ledger.LastID()-latest, 0); id-- {
		r, _ := v.Ledger.Record(id) // a record may be lost
		if r == nil || r.State != ledger.Applied || r.Created.After(s.Time) || !slices.ContainsFunc(r.Files, hasPath) {
			continue
		}
		patch, _ := v.Ledger.Patch(id)
		if !strings.Contains(strings.ReplaceAll(patch, "\r", ""), "\n+"+line.Text+"\n") {
			continue
		}
		if isEarlier, _ := v.Repo.Includes(ctx, s.Commit, r.Commit); !isEarlier { // else the line was typed again
			return &r.Summary
		}
	}
	return nil
}
