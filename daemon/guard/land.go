package guard

import (
	"context"
	"slices"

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
	var allowed, asked []gitops.Change
	for _, c := range edits {
		if q != nil && q.names(s.place.Dir, c.Path) && (!by.isShared || !q.isUnforeseen(c)) {
			asked = append(asked, c)
		} else if s.areAllowed(s.place, c.Path) {
			allowed = append(allowed, c)
		}
	}
	a := s.attemptBy(ctx, by.Author)
	if a.Changes = allowed; s.isClean(ctx, a) {
		// If it cannot be recorded, it is dealt with as any other edit is.
		if id, _ := s.recordApplied(ctx, a, proposals.ViaAllow); id != 0 {
			if err := s.keepAs(allowed, places.Change{Way: places.Approved, Proposal: id}); err != nil {
				return err
			}
			edits = withoutPaths(edits, allowed)
		}
	}
	// The person was shown the findings of an edit, and could not be shown those of a command.
	if a.Changes = asked; len(asked) > 0 && (!slices.ContainsFunc(asked, q.isUnforeseen) || s.isClean(ctx, a)) {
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

// isUnforeseen reports whether the rules could not be run on a change before the question.
func (q *question) isUnforeseen(c gitops.Change) bool {
	return !slices.Contains(gitops.Paths(q.Shown), c.Path) || !q.IsAltered && !q.showed(c)
}

// isClean reports whether an attempt has changes, and the rules have nothing to say about them.
func (s *settlement) isClean(ctx context.Context, a proposals.Attempt) bool {
	if len(a.Changes) == 0 {
		return false
	}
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
