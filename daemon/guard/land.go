package guard

import (
	"context"
	"slices"

	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/places"
	"assent/gitops"
)

// A claim says whose an edit is.
type claim struct {
	places.Author
	question string // the ID of the question about the command that made it, if there was one
	isShared bool   // another command may have had a part, which a yes does not cover
}

// land deals with the edits that one tool has made. Those stay that the owner has allowed, or that the agent was to ask
// about. The rest are proposed, and put back.
func (s *settlement) land(ctx context.Context, by claim, edits []gitops.Change) error {
	q := s.question(by.question)
	var allowance *Allowance
	var allowed, asked, both []gitops.Change
	for _, c := range edits {
		isNamed, covering := q != nil && q.names(s.place.Dir, c.Path), s.allowanceOf(s.place, c.Path)
		switch {
		case isNamed && !by.isShared && q.isShownAndMore(c):
			if err := s.keepBothParts(q, c); err != nil {
				return err
			}
			both = append(both, c)
		case isNamed && (!by.isShared || !q.isUnforeseen(c)):
			asked = append(asked, c)
		case covering != nil:
			allowed, allowance = append(allowed, c), covering
		}
	}
	edits = withoutPaths(edits, both)
	if id := s.recordAllowed(ctx, by.Author, allowed); id != 0 {
		how := places.Change{Way: places.Approved, Proposal: id, Allowed: allowance.Since}
		if err := s.keepAs(allowed, how); err != nil {
			return err
		}
		edits = withoutPaths(edits, allowed)
	}
	if len(asked) > 0 && s.mayStay(ctx, by.Author, q, asked) {
		if err := s.keepAs(asked, places.Change{Way: places.Asked, Question: q.ID}); err != nil {
			return err
		}
		edits = withoutPaths(edits, asked)
	}
	if len(edits) == 0 {
		return nil
	}
	return s.proposeAndPutBack(ctx, by.Author, edits)
}

// recordAllowed records changes under an allowance as applied, and returns the proposal's ID. It returns 0 if they have
// a finding or cannot be recorded. They are then dealt with as any other edit is.
func (s *settlement) recordAllowed(ctx context.Context, author places.Author, allowed []gitops.Change) (id int) {
	if len(allowed) == 0 {
		return 0
	}
	a := s.attemptBy(ctx, author)
	if a.Changes = allowed; s.isClean(ctx, a) {
		id, _ = s.recordApplied(ctx, a, proposals.ViaAllow)
	}
	return id
}

// mayStay reports whether a yes to q would cover changes. The person was shown the findings of an edit, and could not
// be shown those of a command.
func (s *settlement) mayStay(ctx context.Context, author places.Author, q *question, asked []gitops.Change) bool {
	if !slices.ContainsFunc(asked, q.isUnforeseen) {
		return true
	}
	a := s.attemptBy(ctx, author)
	a.Changes = asked
	return s.isClean(ctx, a)
}

// isUnforeseen reports whether the rules could not be run on a change before the question.
func (q *question) isUnforeseen(c gitops.Change) bool {
	return !slices.Contains(gitops.Paths(q.Shown), c.Path) || !q.IsAltered && !q.showed(c)
}

// isShownAndMore reports whether a file has the edit that was shown, and other changes too. The agent has then made its
// edit to a file that the owner saved while the dialog was open.
func (q *question) isShownAndMore(c gitops.Change) bool {
	at := slices.Index(gitops.Paths(q.Shown), c.Path)
	return at >= 0 && q.isUnforeseen(c) && c.Old.Exists() && c.Old.Equal(q.Shown[at].Old) &&
		change.HasAll(c.New, q.Shown[at]) && !places.IsUnread(c.New)
}

// keepBothParts accepts such a change as two: the one that was shown, and the rest, which is unclaimed.
func (s *settlement) keepBothParts(q *question, c gitops.Change) error {
	shown := q.Shown[slices.Index(gitops.Paths(q.Shown), c.Path)]
	if err := s.addToHistory(shown, places.Change{Way: places.Asked, Question: q.ID}); err != nil {
		return err
	}
	c.Old = shown.New
	return s.keepAs([]gitops.Change{c}, places.Change{Way: places.Unclaimed, Why: duringEditQuestion})
}

// isClean reports whether the rules have nothing to say about an attempt's changes.
func (s *settlement) isClean(ctx context.Context, a proposals.Attempt) bool {
	preview, err := s.preview(ctx, withBase(a))
	return err == nil && !preview.MustWait && len(preview.Findings) == 0
}

// keepAs accepts changes that are on disk, and adds them to the history.
func (s *settlement) keepAs(changes []gitops.Change, how places.Change) error {
	for _, c := range changes {
		if err := s.accept(c.Path, c.New); err != nil {
			return err
		} else if err := s.addToHistory(c, how); err != nil {
			return err
		}
	}
	return nil
}

func withoutPaths(all, some []gitops.Change) []gitops.Change {
	return slices.DeleteFunc(all, func(c gitops.Change) bool { return slices.Contains(gitops.Paths(some), c.Path) })
}
