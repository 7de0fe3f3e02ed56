package proposals

import (
	"context"
	"slices"

	"assent/configs"
	"assent/critic"
	"assent/critic/findings"
	"assent/daemon/gate/change"
	"assent/daemon/gate/lifecycle"
	"assent/gitops"
	"assent/gitops/ledger"
)

// rebase rebases an open proposal on main's tip, so that merging it stays a fast-forward. It records an event only if
// something that the gate judged has changed.
func (t *tx) rebase(ctx context.Context, p *proposal) error {
	changes, conflict, err := change.Rebase(ctx, t.Repo, p.changes, t.Version.Tip)
	if err != nil {
		return err
	} else if conflict != "" {
		return t.markConflicted(p, conflict)
	}
	if isDone, err := t.isDoneAlready(ctx, p); err != nil {
		return err
	} else if isDone || len(changes) == 0 {
		return t.supersede(p, ledger.Assent, holderOf(p.Place)+" already has the same change", "")
	}
	isUnaffected := t.isUnaffected(p, changes)
	judged, oldDigest, oldBase, oldFindings := p.changes, p.Digest, p.Base, p.Findings
	p.setChanges(t.Main.Tip, changes)
	if isUnaffected {
		return t.commitToBranch(p)
	}
	rebased := func(reason string) ledger.Event {
		return ledger.Event{Kind: ledger.EventRestacked, Actor: ledger.Assent, Digest: p.Digest, Reason: reason}
	}
	if p.State == ledger.Conflicted || p.Digest != oldDigest && !change.SameLines(judged, changes) {
		return t.judge(ctx, p, rebased(p.otherAuthor()+" changed the same files, and the two merge cleanly"))
	}
	report, err := t.evaluate(ctx, p)
	switch {
	case err != nil:
		return err
	case report.Basis != p.Basis:
		return t.judge(ctx, p, rebased("main changed the charter, the stakes or the playbook that it was judged with"))
	case report.Veto != nil: // two harmless changes can be harmful together
		return t.vetoByPrecheck(p, report.Veto)
	}

	// The critic's verdict is still valid. The banners and verify's verdict may not be.
	if err := t.commitToBranch(p); err != nil {
		return err
	}
	events := p.reclassify(report)
	t.expireVerify(p, oldBase)
	if p.State == ledger.Pending && t.awaitsVerify(p) {
		again := rebased("main changed the source or the checks, so it is verified again")
		return t.advance(p, p.Reason, slices.Insert(events, 0, again)...)
	}
	if p.Digest != oldDigest || len(events) == 0 && !slices.Equal(p.Findings, oldFindings) { // or findings have moved
		events = slices.Insert(events, 0, rebased(p.otherAuthor()+" changed other lines of the same files"))
	}
	if len(events) == 0 {
		return nil
	}
	return t.record(p, events...)
}

// isUnaffected reports whether p is for a place, and main has changed neither its files nor the settings. The guard's
// main moves with every place's proposals, so this saves judging all that are open each time.
func (t *tx) isUnaffected(p *proposal, rebased []gitops.Change) bool {
	base, err := t.Batch.Snapshot(p.Base)
	isSame := func(a, b gitops.Change) bool { return a.Old.Equal(b.Old) && a.New.Equal(b.New) }
	return p.Place != "" && p.State != ledger.Conflicted && slices.EqualFunc(p.changes, rebased, isSame) &&
		err == nil && base.Hash(configs.SettingsPath) == t.Version.Tip.Hash(configs.SettingsPath)
}

// reclassify updates p's banners and findings from a new report. It returns an event only if they have changed.
func (p *proposal) reclassify(report critic.Report) []ledger.Event {
	banners, found := p.Banners, p.Findings
	isFromPrecheck := func(f findings.Finding) bool { return f.Rule != critic.DoubtRule }
	report.Findings = append(report.Findings, slices.DeleteFunc(p.findings(), isFromPrecheck)...) // keep the critic's
	classified := p.classify(report)
	unreviewed := string(critic.Unreviewed)
	if slices.Contains(banners, unreviewed) && !slices.Contains(p.Banners, unreviewed) {
		p.Banners = append(p.Banners, unreviewed)
	}
	if slices.Equal(p.Banners, banners) && slices.Equal(p.Findings, found) {
		return nil
	}
	return []ledger.Event{classified}
}

// isDoneAlready reports whether main has gained another proposal with p's digest, or the owner has typed p's change
// into its place. An append that comes twice, as after a timeout, must be applied only once.
func (t *tx) isDoneAlready(ctx context.Context, p *proposal) (bool, error) {
	if p.Place != "" && !slices.ContainsFunc(p.changes, func(c gitops.Change) bool {
		now, _ := t.Version.Tip.File(c.Path) // rebasing has read it
		_, isAppend := change.Appended(c)
		return !isAppend || now.Equal(c.Old) || !change.HasAll(now, c)
	}) {
		return true, nil
	}
	commits, err := t.since(ctx, p.Base)
	return slices.ContainsFunc(commits, func(c gitops.Commit) bool {
		twin, err := t.Ledger.Record(t.Ledger.Claim(c))
		return err == nil && twin.ID != p.ID && twin.Digest == p.Digest && grewFrom(commits, p.Base)
	}), err
}

func (t *tx) markConflicted(p *proposal, path string) error {
	if p.State == ledger.Conflicted {
		return nil
	}
	reason := p.otherAuthor() + " changed the same lines of " + p.localPath(path)
	return t.step(p, lifecycle.Conflict, reason,
		ledger.Event{Kind: ledger.EventConflicted, Actor: ledger.Assent, Reason: reason})
}

// bringUpToDate makes sure that p is based on main's tip, or says why it cannot be. Reconciling has already rebased an
// open proposal that is not checked out. A vetoed one is rebased here, in memory, and has no commit yet.
func (v *View) bringUpToDate(ctx context.Context, p *proposal) error {
	switch err := v.Version.Usable(); {
	case err != nil:
		return err
	case p.State.IsOpen() && p.Base == v.Main.Tip:
		return nil
	case p.State.IsOpen() && v.Branches[p.Branch].InUse():
		return Refuse(ErrConflict, "main has moved, and proposal %d cannot follow while %s is checked out in %s; "+
			"switch to another branch there, or run git worktree prune if it is gone, then try again",
			p.ID, p.Branch, v.Branches[p.Branch].Worktree)
	case p.changes == nil:
		return Refuse(ErrConflict,
			"the content of proposal %s is not in git, so it cannot be brought back; propose it afresh", p.Number())
	}
	switch changes, conflict, err := change.Rebase(ctx, v.Repo, p.changes, v.Version.Tip); {
	case err != nil:
		return err
	case conflict != "":
		return Refuse(ErrConflict, "proposal %s cannot be brought back: %s has since changed the same lines of %s; "+
			"resolve it with `%s`", p.Number(), p.otherAuthor(), p.localPath(conflict), p.Command("edit"))
	case len(changes) == 0:
		return Refuse(ErrConflict, "proposal %s cannot be brought back: %s already has its change",
			p.Number(), holderOf(p.Place))
	default:
		v.expireVerify(p, p.Base)
		p.setChanges(v.Main.Tip, changes)
		return nil
	}
}
