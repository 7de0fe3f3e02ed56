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

// compareAfter runs after a command. It proposes the command's edits of steering files, and then restores the files.
func (w *workTree) compareAfter(ctx context.Context, call *hookCall, c *command) (a hooks.Answer, err error) {
	changes, before, err := w.changesBy(call)
	if err != nil || before == nil {
		return a, err
	}
	hasStashed := c.runsGit("stash") && !slices.Equal(before.Stashes, w.Stashes(ctx))
	if len(changes) == 0 && !hasStashed {
		_ = os.Remove(w.snapshotFile(call).Path())
		return a, nil
	}
	t, err := w.openAndLock(ctx, call.open)
	if err != nil {
		return a, err
	}
	defer t.close()
	// Compare again, since another hook call may have restored files while this one waited for the lock.
	changes, before, err = w.changesBy(call)
	if err != nil || before == nil {
		return a, err
	}
	defer os.Remove(w.snapshotFile(call).Path())
	attempt := t.attemptBy(call)
	attempt.Changes, a.ForOwner, err = t.editsAmong(ctx, call, c, before, changes)
	if a.ForOwner != "" {
		a.ForAgent = a.ForOwner + " Tell the owner so."
	}
	if err != nil || len(attempt.Changes) == 0 {
		return a, err
	}
	o, err := t.store(ctx, attempt)
	if err == nil {
		err = t.putBack(ctx, attempt.Changes)
	}
	if err != nil {
		return a, err
	}
	a.ForAgent = join(a.ForAgent, t.messagesFor(call).toAgent(o, "was put back as it was before this command"))
	a.ForOwner = join(a.ForOwner, t.messagesFor(call).toOwner(o, call.agent.Title()))
	return a, t.expectNews(call.agent, o)
}

// editsAmong returns the changes that the command made itself, and not through git. It also returns a message
// for the owner about what cannot be restored: commits, resolved conflicts and discarded work.
func (t *lockedTree) editsAmong(
	ctx context.Context, call *hookCall, c *command, before *snapshot, changes []gitops.Change,
) (edits []gitops.Change, said string, err error) {
	s, err := t.gitStateSince(ctx, before, c)
	if err != nil {
		return nil, "", err
	}
	sorted := s.sort(ctx, changes)
	dropped, stashErr := s.followStashes(ctx)
	kept, err := t.keep(append(sorted.discarded, dropped...))
	if err := cmp.Or(stashErr, err); err != nil {
		return nil, "", err
	}
	said = join(discarded(kept), t.messagesFor(call).resolved(sorted.resolved), s.noteCommits(ctx, call, changes))
	edits, err = s.withDestinations(ctx, call.Dir, sorted.edits)
	if err == nil {
		edits, err = t.withoutByProducts(ctx, call, c, edits)
	}
	return edits, said, err
}

// withDestinations completes moves. For each deleted file among edits, it adds the new file of the
// same name that the command made in a folder outside the snapshot.
func (s *gitState) withDestinations(ctx context.Context, cwd string, edits []gitops.Change) ([]gitops.Change, error) {
	removed := slices.DeleteFunc(slices.Clone(edits), func(c gitops.Change) bool { return c.New.Exists() })
	if len(removed) == 0 {
		return edits, nil
	}
	uncommitted, err := uncommittedSteering(ctx, s.Home.Repo, s.rules)
	for _, name := range without(uncommitted, s.list(s.before)) {
		f, _ := s.Read(name)
		isNamed := slices.ContainsFunc(s.command.words, func(word string) bool {
			dir := s.Inside(hooks.Absolute(cwd, word))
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

// changesBy compares the steering files with the snapshot taken before the call's command, and also returns
// that snapshot. With no snapshot it returns nil for both, so any change counts as the owner's.
func (w *workTree) changesBy(call *hookCall) (changes []gitops.Change, _ *snapshot, err error) {
	stored, err := w.snapshotFile(call).Read()
	if stored.Time.IsZero() {
		return nil, nil, err
	}
	before := &stored
	w.rules.Settings.Instructions, w.rules.Settings.NotInstructions = before.Instructions, before.Excluded
	paths := sortedSet(slices.AppendSeq(w.list(before), maps.Keys(before.Files)))
	files, _, err := w.scanFiles(paths, before)
	if err != nil {
		return nil, nil, err
	}
	var imported []gitops.Change
	for _, name := range paths {
		was, wasThere := before.Files[name]
		is, isThere := files[name]
		if was.Hash == is.Hash && was.Mode == is.Mode || wasThere && was.Hash == "" || isThere && is.Hash == "" {
			continue
		} else if place, _ := gitops.Locate(filepath.Join(w.Dir, name)); place != w.Place {
			continue // the file is in a nested repository
		}
		old, oldErr := w.fileOf(was)
		now, newErr := w.fileOf(is)
		c := gitops.Change{Path: name, Old: old, New: now}
		switch err := cmp.Or(oldErr, newErr); {
		case err != nil:
			return nil, nil, err
		case c.Old.Equal(c.New):
		case !wasThere && w.rules.IsSource(name):
			imported = append(imported, c)
		default:
			changes = append(changes, c)
		}
	}
	if len(changes) == 0 { // otherwise they may be old files that an edited instruction file has begun to import
		changes = imported
	}
	return changes, before, nil
}

// withoutByProducts drops the changes that are not edits of instructions: a skill's ignored or binary output,
// and a permission that the agent saved because the owner chose "always allow" for this command.
func (t *lockedTree) withoutByProducts(
	ctx context.Context, call *hookCall, cmd *command, changes []gitops.Change,
) ([]gitops.Change, error) {
	ignored, err := t.Home.Repo.Ignored(ctx, gitops.Paths(changes))
	return slices.DeleteFunc(changes, func(c gitops.Change) bool {
		a, isIgnored := t.rules.Reading(c.Path), slices.Contains(ignored, c.Path)
		switch {
		case a != nil && isIgnored && c.New.Exists() && !strings.Contains(call.Command, filepath.Base(c.Path)):
			return onlyGrants(a, c, cmd)
		case a != nil, t.rules.Loading(c.Path) != nil, configs.IsProse(c.Path),
			t.rules.Reaches(c.Path) == configs.Executed:
			return false
		}
		return isIgnored || !c.Old.Exists() && !texts.IsText(c.New.Data)
	}), err
}

// onlyGrants reports whether the settings change c gives no new power, other than permission to run cmd.
func onlyGrants(a *agents.Agent, c gitops.Change, cmd *command) bool {
	was, _ := agents.Parse(c.Path, texts.Plain(c.Old.Data))
	is, err := agents.Parse(c.Path, texts.Plain(c.New.Data))
	return err == nil && !slices.ContainsFunc(a.Widenings(was, is), func(w agents.Widening) bool {
		return w.IsLoss || !slices.Contains(w.Keys, "allow") || !cmd.isGrantedBy(w.Value)
	})
}
