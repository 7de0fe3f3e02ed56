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

// approvedChanges returns a proposal's change, or nil if the repository no longer has what it was made from.
func approvedChanges(repo *gitops.Repo, l *ledger.Ledger, id int) []gitops.Change {
	patch, _ := l.Patch(id)
	changes, _ := repo.ParsePatch(patch)
	return changes
}

// carries reports whether a commit brings some changes. A copy of assent's own commit must bring nothing else.
// What cannot be read carries nothing.
func carries(ctx context.Context, repo *gitops.Repo, c gitops.Commit, changes []gitops.Change) bool {
	own, _ := repo.Changes(c.Parent(), c.Hash)
	isUntouched := func(one gitops.Change) bool { return !slices.Contains(gitops.Paths(own), one.Path) }
	if len(changes) == 0 || slices.ContainsFunc(changes, isUntouched) ||
		c.Author == gitops.Assent && !change.SameLines(changes, own) {
		return false
	}
	has := func(commit gitops.Hash) bool {
		files, err := repo.Snapshot(commit)
		if err != nil {
			return false
		}
		has, _ := change.Contains(ctx, repo, files, changes)
		rest, conflict, err := change.Rebase(ctx, repo, changes, files) // which, unlike git, parts neighbouring lines
		return has || len(rest) == 0 && conflict == "" && err == nil
	}
	return has(c.Hash) && !has(c.Parent())
}

// copiedFrom returns the applied proposal that c says it is and has the change of, or nil.
func copiedFrom(ctx context.Context, v *proposals.View, c gitops.Commit) *ledger.Record {
	r, _ := v.Ledger.Record(v.Ledger.Claim(c)) // most commits claim nothing
	if r == nil || r.State != ledger.Applied || len(ledger.Claims(c)) > 1 {
		return nil
	}
	same, _ := change.CommitHasDigest(v.Repo, c, r.Digest)
	if same || carries(ctx, v.Repo, c, approvedChanges(v.Repo, v.Ledger, r.ID)) {
		return r
	}
	return nil
}

// squashedFrom returns the applied proposal that brought a line, if the commit that has the line is a squash of it.
// It looks only at the latest proposals.
func squashedFrom(ctx context.Context, v *proposals.View, s Source, line gitops.Match) *ledger.Record {
	const latest = 200
	hasPath := func(f ledger.FileStat) bool { return f.Path == line.Path }
	for id := v.Ledger.LastID(); id > max(v.Ledger.LastID()-latest, 0); id-- {
		r, _ := v.Ledger.Record(id) // one may have been lost
		if r == nil || r.State != ledger.Applied || r.Created.After(s.Time) || !slices.ContainsFunc(r.Files, hasPath) {
			continue
		}
		patch, _ := v.Ledger.Patch(id)
		if !strings.Contains(strings.ReplaceAll(patch, "\r", ""), "\n+"+line.Text+"\n") {
			continue
		}
		if isEarlier, _ := v.Repo.Includes(ctx, s.Commit, r.Commit); !isEarlier { // else the line was typed again
			return r
		}
	}
	return nil
}
