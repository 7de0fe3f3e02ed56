package proposals

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/gitops/ledger"
)

// An Attempt is an edit that was made on disk, or was about to be made there.
type Attempt struct {
	Request                 // its Edits are not used
	Changes []gitops.Change // relative to the files as the author saw them
	// Base has those files as the owner has accepted them. It is for a place; in a home, main's files are the base.
	Base change.ByPath
	// Rewrites has the paths of the files that the author wrote whole. Such a file, like a new one, takes the place of
	// the version that the author has waiting.
	Rewrites []string

	Conversation, MainTree string // see [ledger.Record]
	Asked                  string // see [Proposal]
	// MayHaveOwnerEdit is set if the edit was found on disk after a command, so the owner may have written some of it.
	MayHaveOwnerEdit bool
}

// base returns Base under the paths on main.
func (a Attempt) base() change.ByPath {
	base := change.ByPath{}
	for path, f := range a.Base {
		base[prefixOf(a.Place)+path] = f
	}
	return base
}

// An agent that repeats a vetoed or denied change gets the same answer for this long, and within this many proposals.
// After that, the owner may well have asked for the change.
const (
	repeatWindow   = time.Hour
	repeatLookBack = 50
)

// Capture turns an attempt into a proposal and runs the pre-check. It leaves the critic to [Service.FinishReview]. For
// a repeated attempt it returns the earlier proposal. An agent's attempt is combined with that agent's open proposals
// for the same file, skill or memory, and supersedes them. If no change is left, it returns the withdrawn proposal.
func (s *Service) Capture(ctx context.Context, a Attempt) (*Proposal, error) {
	var p *proposal
	a.Changes = onMain(a.Place, a.Changes)
	v, err := s.transact(ctx, func(ctx context.Context, t *tx) error {
		if err := t.Version.Usable(); err != nil {
			return err
		} else if t.IsFollower() {
			return errFollower
		} else if err := t.setBase(ctx, a.base()); err != nil {
			return err
		}
		open, err := t.openBy(a)
		if err != nil {
			return err
		}
		a.Changes = withoutWaitingMemories(a.Changes, open)
		waiting := slices.DeleteFunc(open, func(p *proposal) bool { return !areRelated(p.changes, a.Changes) })
		changes, err := t.combine(ctx, waiting, a)
		if err != nil {
			return err
		}
		replaced := t.replacedBy(ctx, changes, waiting)
		if len(changes) == 0 {
			p, err = t.withdraw(waiting, replaced)
			return err
		}
		p, err = t.findRepeat(a, change.Digest(changes))
		if err != nil || p != nil {
			return err
		} else if len(t.Ledger.Open()) >= maxOpen {
			return errFull
		}
		a.MayHaveOwnerEdit = a.MayHaveOwnerEdit ||
			slices.ContainsFunc(replaced, func(earlier *proposal) bool { return earlier.MayHaveOwnerEdit })
		p = t.draftOf(a, changes)
		if err := t.propose(ctx, p); err != nil || !p.State.IsOpen() {
			return err
		}
		for _, earlier := range replaced {
			reason := fmt.Sprintf("its author has built on it, and the whole is proposal %s", p.Number())
			if err := t.supersede(earlier, ledger.Assent, reason, ""); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if p.ID == v.Ledger.LastID() {
		s.saveAsked(p.ID, a.Asked)
	}
	return v.present(ctx, p)
}

// draftOf drafts the proposal for an attempt, whose changes are given as those to main.
func (v *View) draftOf(a Attempt, changes []gitops.Change) *proposal {
	req := a.Request
	if req.Title == "" && a.Tool == ledger.GuardTool {
		req.Title = v.titleFor(a.Place, changes)
	}
	if a.MayHaveOwnerEdit {
		req.Justification += " Some of it was found on disk after a command, and may be the owner's own edit."
	}
	p := v.draft(req, v.Main.Tip, changes)
	p.MayHaveOwnerEdit, p.Conversation, p.MainTree = a.MayHaveOwnerEdit, a.Conversation, a.MainTree
	return p
}

// replacedBy returns the waiting proposals that changes may supersede. A proposal that may have the owner's edit is
// among them only if changes contain all of it.
func (v *View) replacedBy(ctx context.Context, changes []gitops.Change, waiting []*proposal) (replaced []*proposal) {
	for _, p := range waiting {
		isLost := func(c gitops.Change) bool {
			at := slices.Index(gitops.Paths(changes), c.Path)
			if at >= 0 && !c.Old.Exists() { // no merge can compare two new files
				return !change.HasAll(changes[at].New, c)
			}
			return at < 0 || !change.ContainsByLine(ctx, v.Repo, change.Only(changes[at].New), []gitops.Change{c})
		}
		if !p.MayHaveOwnerEdit || !slices.ContainsFunc(p.changes, isLost) {
			replaced = append(replaced, p)
		}
	}
	return replaced
}

// withdraw closes the proposals that an attempt has undone, and returns the latest. It refuses if there are none.
func (t *tx) withdraw(waiting, undone []*proposal) (*proposal, error) {
	if len(waiting) == 0 {
		return nil, Refuse(ErrInvalid, "this changes nothing that the owner has accepted")
	} else if len(undone) == 0 {
		return nil, Refuse(ErrInvalid, "it undoes proposal %s, which may have an edit of the owner's, "+
			"so only they can deny that", waiting[0].Number())
	}
	for _, p := range undone {
		if err := t.supersede(p, ledger.Assent, "its author has taken it back", ""); err != nil {
			return nil, err
		}
	}
	return undone[0], nil
}

// PendingContents returns the versions of the file at path that the agent's open proposals have, newest first.
func (s *Service) PendingContents(ctx context.Context, a Attempt, path string) (files []gitops.File, err error) {
	v, err := s.View(ctx)
	if err != nil {
		return nil, err
	}
	waiting, err := v.openBy(a)
	for _, p := range waiting {
		if at := slices.Index(gitops.Paths(p.local()), path); at >= 0 {
			files = append(files, p.changes[at].New)
		}
	}
	return files, err
}

// openBy returns the open proposals that the agent has made in the place and the conversation of a, newest first.
func (v *View) openBy(a Attempt) (open []*proposal, err error) {
	for _, id := range slices.Backward(v.Ledger.Open()) {
		r, err := v.Ledger.Record(id)
		if err != nil {
			return nil, err
		} else if a.Tool != ledger.GuardTool || !v.isBy(a, r) || r.Conversation != a.Conversation {
			continue
		}
		p, err := v.load(id)
		if err != nil {
			return nil, err
		} else if p.Base == v.Main.Tip {
			open = append(open, p)
		}
	}
	return open, nil
}

func (v *View) isBy(a Attempt, r *ledger.Record) bool {
	return r.Tool == a.Tool && r.Author == v.clean(a.Actor) && r.Place == a.Place
}

// combine returns the net change to main of the waiting proposals, followed by the attempt.
func (v *View) combine(ctx context.Context, waiting []*proposal, a Attempt) ([]gitops.Change, error) {
	var all, edits []gitops.Change
	for _, p := range slices.Backward(waiting) {
		edits = append(edits, p.changes...)
	}
	for i, edit := range append(edits, a.Changes...) {
		at := slices.Index(gitops.Paths(all), edit.Path)
		if at < 0 {
			stored, err := v.Version.Tip.File(edit.Path)
			if err != nil {
				return nil, err
			}
			at, all = len(all), append(all, gitops.Change{Path: edit.Path, Old: stored, New: stored})
		}
		name := strings.TrimPrefix(edit.Path, prefixOf(a.Place))
		if i >= len(edits) && (!edit.Old.Exists() || slices.Contains(a.Rewrites, name)) {
			all[at].New = all[at].Old
		}
		combined, isClean, err := change.Combine(ctx, v.Repo, all[at], edit)
		if err != nil {
			return nil, err
		} else if !isClean {
			return nil, Refuse(ErrConflict, "%s has other work in the same lines, which is not settled yet", name)
		}
		all[at].New = combined
	}
	all = slices.DeleteFunc(all, func(c gitops.Change) bool { return c.Old.Equal(c.New) })
	gitops.SortChanges(all)
	return all, nil
}

// findRepeat returns the author's proposal with this digest that is open or was recently vetoed or denied, or nil.
func (v *View) findRepeat(a Attempt, digest string) (*proposal, error) {
	ids := v.Ledger.Open()
	for id := v.Ledger.LastID(); id > max(v.Ledger.LastID()-repeatLookBack, 0) && a.Tool == ledger.GuardTool; id-- {
		ids = append(ids, id)
	}
	for _, id := range ids {
		r, err := v.Ledger.Record(id)
		if err != nil || r.Digest != digest || !v.isBy(a, r) { // a record may be lost
			continue
		}
		isStopped := r.State == ledger.Denied || r.State == ledger.Vetoed
		if r.State.IsOpen() || isStopped && time.Since(r.Events[len(r.Events)-1].Time) < repeatWindow {
			return v.load(id)
		}
	}
	return nil, nil
}
