package guard

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/agents"
	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/texts"
)

// compareAfter proposes what a command has changed, and then puts that back.
func (s *site) compareAfter(ctx context.Context, v *visit, c *command) (a hooks.Answer, err error) {
	changes, before, err := s.changesBy(v)
	if err != nil || before == nil {
		return a, err
	}
	hasStashed := c.gives("stash") && !slices.Equal(before.Stashes, s.Stashes(ctx))
	if len(changes) == 0 && !hasStashed {
		_ = os.Remove(s.callFile(v).Path())
		return a, nil
	}
	d, err := s.openDesk(ctx)
	if err != nil {
		return a, err
	}
	defer d.close()
	// Again, since another hook may have been at the desk.
	if changes, before, err = s.changesBy(v); err != nil || before == nil {
		return a, err
	}
	defer os.Remove(s.callFile(v).Path())
	attempt := d.attemptBy(v)
	if attempt.Changes, a.ForOwner, err = d.editsAmong(ctx, v, c, before, changes); a.ForOwner != "" {
		a.ForAgent = a.ForOwner + " Tell the owner so."
	}
	if err != nil || len(attempt.Changes) == 0 {
		return a, err
	}
	o, err := d.store(ctx, attempt)
	if err == nil {
		err = d.putBack(ctx, attempt.Changes)
	}
	if err != nil {
		return a, err
	}
	a.ForAgent = join(a.ForAgent, d.wordsFor(v).toAgent(o, "was put back as it was before this command"))
	a.ForOwner = join(a.ForOwner, d.wordsFor(v).toOwner(o, v.agent.Title()))
	return a, d.expectNews(v.agent, o)
}

// editsAmong returns the changes that are edits, and what the owner should know of the rest.
func (d *desk) editsAmong(
	ctx context.Context, v *visit, c *command, before *survey, changes []gitops.Change,
) (edits []gitops.Change, said string, err error) {
	s, err := d.shiftSince(ctx, before, c)
	if err != nil {
		return nil, "", err
	}
	sorted := s.sort(ctx, changes)
	dropped, stashErr := s.followStashes(ctx)
	kept, err := d.keep(append(sorted.discarded, dropped...))
	if err := cmp.Or(stashErr, err); err != nil {
		return nil, "", err
	}
	said = join(discarded(kept), d.wordsFor(v).resolved(sorted.resolved), s.noteCommits(ctx, v, changes))
	if edits, err = s.withDestinations(ctx, v, sorted.edits); err == nil {
		edits, err = d.withoutByProducts(ctx, v, c, edits)
	}
	return edits, said, err
}

// withDestinations adds the files that removed ones have become, in folders that the survey did not look at.
func (s *shift) withDestinations(ctx context.Context, v *visit, edits []gitops.Change) ([]gitops.Change, error) {
	removed := slices.DeleteFunc(slices.Clone(edits), func(c gitops.Change) bool { return c.New.Exists() })
	if len(removed) == 0 {
		return edits, nil
	}
	uncommitted, err := s.uncommitted(ctx)
	for _, name := range without(uncommitted, s.list(s.before)) {
		f, _ := s.Read(name)
		isNamed := slices.ContainsFunc(s.command.words, func(word string) bool {
			dir := s.Inside(hooks.Absolute(v.Dir, word))
			return dir != "" && strings.HasPrefix(name, dir+"/")
		})
		isItsSource := func(c gitops.Change) bool {
			return filepath.Base(c.Path) == filepath.Base(name) && (isNamed || isSame(c.Old, f))
		}
		if f.Exists() && slices.ContainsFunc(removed, isItsSource) && !slices.Contains(gitops.Paths(edits), name) {
			edits = append(edits, gitops.Change{Path: name, New: f})
		}
	}
	return edits, err
}

// changesBy compares the steering files with the survey from before a command. Without
// one, nothing is known of who changed what, and it is all taken for the owner's.
func (s *site) changesBy(v *visit) (changes []gitops.Change, _ *survey, err error) {
	stored, err := s.callFile(v).Read()
	if stored.Time.IsZero() {
		return nil, nil, err
	}
	before := &stored
	s.rules.Settings.Instructions, s.rules.Settings.NotInstructions = before.Instructions, before.Excluded
	paths := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(s.list(before), maps.Keys(before.Files)))))
	files, _, err := s.stampAll(paths, before)
	if err != nil {
		return nil, nil, err
	}
	var reached []gitops.Change
	for _, name := range paths {
		was, wasThere := before.Files[name]
		is, isThere := files[name]
		if was.Hash == is.Hash && was.Mode == is.Mode || wasThere && was.Hash == "" || isThere && is.Hash == "" {
			continue
		} else if place, _ := gitops.Locate(filepath.Join(s.Dir, name)); place != s.Place {
			continue // it is in a repository of its own
		}
		c := gitops.Change{Path: name}
		if c.Old, err = s.fileOf(was); err == nil {
			c.New, err = s.fileOf(is)
		}
		switch {
		case err != nil:
			return nil, nil, err
		case c.Old.Equal(c.New):
		case !wasThere && s.rules.IsSource(name):
			reached = append(reached, c)
		default:
			changes = append(changes, c)
		}
	}
	if len(changes) == 0 { // or else such a file may be an old one, which has only now been imported
		changes = reached
	}
	return changes, before, nil
}

// withoutByProducts leaves out what a command writes besides, or the agent's program writes meanwhile:
// a skill's output, and a permission that the owner has just granted for good.
func (d *desk) withoutByProducts(
	ctx context.Context, v *visit, cmd *command, changes []gitops.Change,
) ([]gitops.Change, error) {
	ignored, err := d.Home.Repo.Ignored(ctx, gitops.Paths(changes))
	return slices.DeleteFunc(changes, func(c gitops.Change) bool {
		a, isIgnored := d.rules.Reading(c.Path), slices.Contains(ignored, c.Path)
		switch {
		case a != nil && isIgnored && c.New.Exists() && !strings.Contains(v.Command, filepath.Base(c.Path)):
			return onlyGrants(a, c, cmd)
		case a != nil, d.rules.Loading(c.Path) != nil, configs.IsProse(c.Path),
			d.rules.Reaches(c.Path) == configs.Executed:
			return false
		}
		return isIgnored || !c.Old.Exists() && !texts.IsText(c.New.Data)
	}), err
}

// onlyGrants reports whether a change of settings widens nothing, but for permissions to run the command.
func onlyGrants(a *agents.Agent, c gitops.Change, cmd *command) bool {
	was, _ := agents.Parse(c.Path, texts.Plain(c.Old.Data))
	is, err := agents.Parse(c.Path, texts.Plain(c.New.Data))
	return err == nil && !slices.ContainsFunc(a.Widenings(was, is), func(w agents.Widening) bool {
		return w.IsLoss || !slices.Contains(w.Keys, "allow") || !cmd.isGrantedBy(w.Value)
	})
}
