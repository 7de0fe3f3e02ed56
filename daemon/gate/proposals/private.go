package proposals

import (
	"slices"
	"strings"

	"assent/configs"
	"assent/critic/secret"
	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/gitops/ledger"
)

// markPrivate makes a draft private if it changes a memory or adds a password. Its words then stay out of the ledger
// unless it is approved. A revert is never private, because main's history already has its content.
func (v *View) markPrivate(p *proposal) {
	if p.Tool == ledger.RevertTool {
		return
	}
	isMemory := v.isMemoryIn(p.Place)
	others := slices.DeleteFunc(slices.Clone(p.local()), isMemory)
	hasMemory := len(others) < len(p.changes)
	p.HasPassword = slices.ContainsFunc(others, v.addsPassword)
	p.Private = hasMemory || p.HasPassword
	switch { // the branch is named after the title, which may quote the words
	case p.HasPassword:
		p.Branch = branchName(p.ID, "private")
	case hasMemory && len(others) == 0:
		p.Branch = branchName(p.ID, "memory")
	}
}

// isMemoryIn returns a test of whether a change is to the memory of an agent in a place, or else of the assistant.
func (v *View) isMemoryIn(place string) func(gitops.Change) bool {
	if place == "" {
		return func(c gitops.Change) bool { return v.Version.Config.Guards == "" && configs.IsMemory(c.Path) }
	}
	rules := v.places.Rules(place, v.Version.Config)
	return func(c gitops.Change) bool { return IsMemory(rules, c.Path) }
}

// addsPassword reports whether c adds what seems to be a password to an assistant's instructions or settings. The guard
// masks those in a place, and in source too many are only tests' inputs.
func (v *View) addsPassword(c gitops.Change) bool {
	if v.Version.Config.Guards != "" || v.Version.Config.IsSource(c.Path) {
		return false
	}
	added, _ := change.Lines(c)
	return len(secret.Passwords(strings.Join(added, "\n"))) > 0
}

// recoverDigest takes the digest of a private proposal from its commit c, in a home that has only the ledger's outline,
// as after a restore from a backup. It does so only if c changes the files that were judged.
func (v *View) recoverDigest(r *ledger.Record, c gitops.Commit) {
	if !r.LacksDigest() {
		return
	}
	changes, err := v.Batch.Changes(c.Parent(), c.Hash)
	isSame := func(f ledger.FileStat, c gitops.Change) bool { return prefixOf(r.Place)+f.Path == c.Path }
	if err == nil && slices.EqualFunc(r.Files, changes, isSame) {
		r.Digest = change.Digest(changes)
	}
}
