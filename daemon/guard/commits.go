package guard

import (
	"context"
	"slices"
	"time"

	"assent/daemon/gate/change"
	"assent/daemon/guard/places"
	"assent/gitops"
)

// Comparing files misses what a command puts straight into git. It can edit a file and commit or stash the edit, which
// later comes back looking like git's own doing. So such text is recorded as unclaimed, and is listed whenever the file
// has it. A command can also drop a stash that holds the owner's work.

// followGit looks at the commits and stashes that were made or dropped while a command ran.
func (s *settlement) followGit(ctx context.Context) error {
	if err := s.keepDroppedStashes(ctx); err != nil || s.state.Git == s.scan.Git {
		return err
	}
	evidence := places.Evidence{Git: s.state.Git}
	for _, pending := range s.state.Pending {
		evidence.MayWrite = evidence.MayWrite || pending.MayWrite
	}
	mayWrite := func(c *command) bool { return c.Line.MayWrite }
	if !evidence.MayWrite && !slices.ContainsFunc(slices.Concat(s.running, s.ended), mayWrite) {
		return nil
	}
	step := s.stepFrom(ctx, evidence)
	if step == nil {
		return nil
	}
	for _, hash := range step.tree.CommittedSince(ctx, step.before) {
		if c, err := step.Commit(hash); err == nil && (step.now.Reflog > 0 || s.isRecent(c)) {
			why := "in the commit " + hash.Short() + ", which was made during an agent's command"
			if err := s.recordInGit(ctx, step, step.steeringChanges(ctx, c), why); err != nil {
				return err
			}
		}
	}
	if step.now.Stash == step.before.Stash {
		return nil
	}
	for _, stash := range step.tree.Stashes(ctx) {
		if c, _ := step.Commit(stash); stash == step.before.Stash || !s.isRecent(c) {
			break
		}
		const why = "in a stash, during an agent's command"
		if err := s.recordInGit(ctx, step, step.inStash(ctx, stash), why); err != nil {
			return err
		}
	}
	return nil
}

// isRecent reports whether a commit may have been made since git's state was last recorded.
func (s *settlement) isRecent(c gitops.Commit) bool {
	return !c.Time.Before(s.state.Time.Truncate(time.Second))
}

// recordInGit records as unclaimed the part of changes that the accepted copy did not have.
func (s *settlement) recordInGit(ctx context.Context, step *gitStep, changes []gitops.Change, why string) error {
	for _, c := range changes {
		accepted, _ := s.place.Load(s.state.Files[c.Path]) // a lost copy has none of it
		c.Old, c.New = inStyleOf(accepted, c.Old), inStyleOf(accepted, c.New)
		if isSame(accepted, c.New) || change.HasAll(accepted, c) {
			continue
		}
		// The owner's uncommitted lines may have gone in with it.
		if own := step.uncommittedIn(gitops.Change{Path: c.Path, Old: accepted}); change.HasAll(c.New, own) {
			c.Old = inStyleOf(accepted, step.carry(ctx, own, c.Old, c.Old))
		}
		if err := s.addToHistory(c, places.Change{Way: places.Unclaimed, Why: why}); err != nil {
			return err
		}
	}
	return nil
}

// keepDroppedStashes keeps a copy of the steering files in each stash that a command has dropped, and not applied.
func (s *settlement) keepDroppedStashes(ctx context.Context) error {
	for _, c := range s.ended {
		before := c.Watched[s.place.Dir].Stashes
		if len(before) == 0 || s.repository(ctx) == nil {
			continue
		}
		repo := s.repository(ctx)
		for _, stash := range without(before, repo.tree.Stashes(ctx)) {
			lost := slices.DeleteFunc(repo.inStash(ctx, stash), func(c gitops.Change) bool {
				onDisk, _ := s.place.Read(c.Path)
				return repo.contains(ctx, inStyleOf(c.New, onDisk), c)
			})
			kept, err := s.keep(lost...)
			if s.discarded = append(s.discarded, kept...); err != nil {
				return err
			}
		}
	}
	return nil
}
