package proposals

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// An Attempt is an edit that was made in a work tree, or was about to be made there.
type Attempt struct {
	Request                 // its Edits are not used
	Target  string          // the branch that is checked out there
	Changes []gitops.Change // relative to the files as the author saw them
	// MayHaveOwnerEdit is set if the edit was found on disk after a command, so the owner may have written some of it.
	MayHaveOwnerEdit bool
}

// An agent that repeats a vetoed or denied change gets the same answer for this long, and within this many proposals.
// After that, the owner may well have asked for the change.
const (
	repeatWindow   = time.Hour
	repeatLookBack = 50
)

// Capture turns an attempt into a proposal and runs the pre-check. It leaves the critic to [Service.FinishReview]. For
// a repeated attempt it returns the earlier proposal. An agent's attempt is combined with that agent's open proposals
// for the same files, and supersedes them. If no change is left, Capture returns the withdrawn proposal.
func (s *Service) Capture(ctx context.Context, a Attempt) (*Proposal, error) {
	var p *proposal
	v, err := s.transact(ctx, func(ctx context.Context, t *tx) error {
		if err := cmp.Or(t.Version.Usable(), t.aim(ctx, a.Target)); err != nil {
			return err
		} else if t.IsFollower() {
			return errFollower
		}
		waiting, err := t.pendingFor(a)
		if err != nil {
			return err
		}
		changes, err := t.combine(ctx, waiting, a.Changes)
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
		req := a.Request
		if a.Tool == ledger.GuardTool {
			req.Title = t.clean(titleOf(changes))
		}
		mayHaveOwnerEdit := a.MayHaveOwnerEdit ||
			slices.ContainsFunc(replaced, func(earlier *proposal) bool { return earlier.MayHaveOwnerEdit })
		if mayHaveOwnerEdit {
			req.Justification += " Some of it was found on disk after a command, and may be the owner's own edit."
		}
		p = t.draft(req, t.Main.Tip, changes)
		p.MayHaveOwnerEdit = mayHaveOwnerEdit
		if err := t.propose(ctx, p); err != nil || !p.State.IsOpen() {
			return err
		}
		for _, earlier := range replaced {
			reason := fmt.Sprintf("its author has built on it, and the whole is proposal %d", p.ID)
			if err := t.supersede(earlier, ledger.Assent, reason, ""); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return v.present(ctx, p)
}

// replacedBy returns the waiting proposals that changes may supersede. A proposal that may have the owner's edit is
// among them only if changes contain all of it.
func (v *View) replacedBy(ctx context.Context, changes []gitops.Change, waiting []*proposal) (replaced []*proposal) {
	for _, p := range waiting {
		isLost := func(c gitops.Change) bool {
			at := slices.Index(gitops.Paths(changes), c.Path)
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
		return nil, Refuse(ErrInvalid, "this changes nothing that is committed on %s", t.Main.Name)
	} else if len(undone) == 0 {
		return nil, Refuse(ErrInvalid, "it undoes proposal %d, which may have an edit of the owner's, "+
			"so only they can deny that", waiting[0].ID)
	}
	for _, p := range undone {
		if err := t.supersede(p, ledger.Assent, "its author has taken it back", ""); err != nil {
			return nil, err
		}
	}
	return undone[0], nil
}

// PendingContent returns the file at path as the agent's open proposal has it, or a missing file if there is none.
func (s *Service) PendingContent(ctx context.Context, a Attempt, path string) (gitops.File, error) {
	v, err := s.View(ctx)
	if err == nil {
		v, err = v.Onto(ctx, a.Target)
	}
	if err != nil {
		return gitops.File{}, err
	}
	a.Changes = []gitops.Change{{Path: path}}
	waiting, err := v.pendingFor(a)
	if len(waiting) == 0 {
		return gitops.File{}, err
	}
	changes := waiting[0].changes
	return changes[slices.Index(gitops.Paths(changes), path)].New, nil
}

// pendingFor returns the agent's open proposals that share a file with its attempt, newest first. No two share a file.
func (v *View) pendingFor(a Attempt) (waiting []*proposal, err error) {
	var taken []string
	for _, id := range slices.Backward(v.Ledger.Open()) {
		p, err := v.load(id)
		if err != nil {
			return nil, err
		}
		hasAny := func(paths []string) bool {
			return slices.ContainsFunc(p.changes, func(c gitops.Change) bool { return slices.Contains(paths, c.Path) })
		}
		if a.Tool == ledger.GuardTool && v.isBy(a, p.Record) && p.Base == v.Main.Tip &&
			hasAny(gitops.Paths(a.Changes)) && !hasAny(taken) {
			waiting, taken = append(waiting, p), append(taken, gitops.Paths(p.changes)...)
		}
	}
	return waiting, nil
}

func (v *View) isBy(a Attempt, r *ledger.Record) bool {
	return r.Tool == a.Tool && r.Author == v.clean(a.Actor) && r.Target == v.target()
}

// combine returns the net change to Main of the waiting proposals followed by edits.
func (v *View) combine(ctx context.Context, waiting []*proposal, edits []gitops.Change) ([]gitops.Change, error) {
	var all []gitops.Change
	for _, p := range waiting {
		all = append(all, p.changes...)
	}
	for _, edit := range edits {
		at := slices.Index(gitops.Paths(all), edit.Path)
		if at < 0 {
			stored, err := v.Version.Tip.File(edit.Path)
			if err != nil {
				return nil, err
			}
			at, all = len(all), append(all, gitops.Change{Path: edit.Path, Old: stored, New: stored})
		}
		combined, isClean, err := change.Combine(ctx, v.Repo, all[at], edit)
		if err != nil {
			return nil, err
		} else if !isClean {
			return nil, Refuse(ErrConflict, "%s has uncommitted work in the same lines, "+
				"which the owner has to commit first", edit.Path)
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

// titleOf makes a title from the changes themselves, for an author who gave none.
func titleOf(changes []gitops.Change) string {
	c, line, isAdded := changes[0], "", false
	if texts.IsText(c.Old.Data) && texts.IsText(c.New.Data) {
		line, isAdded = change.FirstChangedLine(c)
	}
	switch {
	case len(changes) > 1:
		return fmt.Sprintf("Change %d files, from %s on", len(changes), c.Path)
	case !c.Old.Exists():
		return "Add " + c.Path
	case !c.New.Exists():
		return "Delete " + c.Path
	case line == "" || !configs.IsProse(c.Path):
		return "Change " + c.Path
	case isAdded:
		return c.Path + ": " + line
	case gainsALine(c): // the new line is too short to be a title
		return "Change " + c.Path
	}
	return c.Path + ", without: " + line
}

func gainsALine(c gitops.Change) bool {
	old := strings.Split(texts.Plain(c.Old.Data), "\n")
	return slices.ContainsFunc(strings.Split(texts.Plain(c.New.Data), "\n"), func(line string) bool {
		return line != "" && !slices.Contains(old, line)
	})
}
