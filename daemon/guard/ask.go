package guard

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"assent/configs"
	"assent/configs/agents"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/daemon/guard/shell"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// This file decides when an agent is to ask the person. answers.go deals with what they say.

// canAsk reports whether the agent can ask a person now about a change to files, which have absolute paths.
func (call *hookCall) canAsk(files ...string) bool { return call.showing(files) != hooks.NoDialog }

// showing says how much the agent's dialog would show of such a question.
func (call *hookCall) showing(files []string) hooks.Showing {
	dialog := call.agent.Dialog
	if dialog == nil {
		return hooks.NoDialog
	}
	c := call.conversationOf(*call.author())
	if c.IsAnswered || !dialog.IsAttended(call.Call, c.Started) {
		return hooks.NoDialog
	}
	// The hook that a314b83 wrote lacks some of the calls by which the answer is found.
	if !hasHooks(call.user.Hooks(call.agent)) && !hasHooks(call.agent.ProjectHooks(call.Dir)) {
		return hooks.NoDialog
	}
	return dialog.Shows(call.Call, slices.Concat(files, call.editedPaths()))
}

// editedPaths returns the absolute paths that an editing tool is given, which may be links.
func (call *hookCall) editedPaths() (paths []string) {
	for _, e := range call.Edits {
		paths = append(paths, call.user.Absolute(call.Dir, e.Path))
	}
	return paths
}

// isQueued reports whether every change to a file must wait as a proposal: the owner wants that, or has approvers.
func isQueued(p *places.Place, file string) bool {
	settings := p.Rules().Settings
	return settings.Guard.Queue == configs.QueueAll || len(settings.Approvers) > 0 ||
		settings.Guard.Queue == configs.QueueMemory && proposals.IsMemory(p.Rules(), file)
}

// letThrough lets an editing tool run, if the owner has allowed its edit or can be asked about it. It reports whether
// it has dealt with the call. If not, the edit must become a proposal.
func (call *hookCall) letThrough(ctx context.Context, s *settlement, a proposals.Attempt) (bool, error) {
	paths := gitops.Paths(a.Changes)
	isAllowed := s.areAllowed(s.place, paths...)
	showing := call.showing(inPlace(s.place, paths))
	canAsk := showing != hooks.NoDialog &&
		!slices.ContainsFunc(paths, func(file string) bool { return isQueued(s.place, file) })
	mustWait := func(c gitops.Change) bool {
		onDisk, err := s.place.Read(c.Path)
		isOnAccepted := err == nil && onDisk.Equal(c.Old) && a.Base[c.Path].Equal(c.Old)
		return !isOnAccepted || weakensHooks(s.place.Rules(), c)
	}
	if !isAllowed && !canAsk || slices.ContainsFunc(a.Changes, mustWait) {
		return false, nil
	}
	preview, err := s.preview(ctx, a)
	switch isClean := len(preview.Findings) == 0; {
	case err != nil || preview.MustWait:
		return false, err
	case isAllowed && isClean:
		return true, call.watchEdit(s.place, paths, "")
	case !canAsk:
		return false, nil
	case isClean:
		if isDone, err := call.joinMemory(ctx, s, a.Changes); isDone || err != nil {
			return isDone, err
		}
	}
	q := call.newQuestion(map[string][]string{s.place.Dir: paths})
	q.Shown = a.Changes
	if id, err := call.ask(ctx, q, showing, preview.Findings); id == "" {
		return true, err
	}
	return true, call.watchEdit(s.place, paths, q.ID)
}

func inPlace(p *places.Place, files []string) (paths []string) {
	for _, file := range files {
		paths = append(paths, filepath.Join(p.Dir, file))
	}
	return paths
}

// ask has the agent put a question about a tool, and returns the question's ID.
//
// If the dialog would leave out a warning, ask refuses the tool and returns "". The person is shown the warning with
// that refusal, and is asked when the agent tries again.
func (call *hookCall) ask(
	ctx context.Context, q *question, showing hooks.Showing, found []ledger.Finding,
) (string, error) {
	w := call.wording(ctx, q, found)
	key := keyOf(w.warnings...)
	if len(found) > 0 {
		key = keyOf(key, change.Digest(q.Shown))
	}
	if showing == hooks.ToolOnly && len(w.warnings) > 0 && call.conversationOf(q.Author).Warned != key {
		call.tell(w.String())
		call.said.Refusal = "This is no error and no denial. assent has shown the owner a warning about this change. " +
			"Send exactly the same call again now, and they are asked."
		return "", call.conversationFile(q.Author).Update(ctx, func(c *conversation) { c.Warned = key })
	}
	q.Use.NeedsWords = showing == hooks.ToolAndWords && len(found) > 0
	if err := call.questionFile(q.ID).Write(*q); err != nil {
		return "", err
	}
	call.said.Question = w.String()
	return q.ID, nil
}

// weakensHooks reports whether c switches off or removes a hook. Nobody is asked about that, since no hook might be
// left to find out who answered.
func weakensHooks(rules *configs.Config, c gitops.Change) bool {
	a := rules.Reading(c.Path)
	if a == nil {
		return false
	}
	before, _ := agents.Parse(c.Path, texts.Plain(c.Old.Data)) // the pre-check vetoes what does not parse
	after, _ := agents.Parse(c.Path, texts.Plain(c.New.Data))
	return slices.ContainsFunc(a.Widenings(before, after), func(w agents.Widening) bool { return w.WeakensHooks })
}

// preview runs the rules on an agent's attempt.
func (g *Guard) preview(ctx context.Context, a proposals.Attempt) (proposals.Preview, error) {
	if slices.ContainsFunc(a.Changes, func(c gitops.Change) bool { return whyPrivate(c) != "" }) {
		return proposals.Preview{MustWait: true}, nil
	}
	gate, err := g.gate(ctx)
	if err == nil {
		a, err = g.masked(ctx, a)
	}
	if err != nil {
		return proposals.Preview{}, err
	}
	return gate.Preview(ctx, a)
}

// watchEdit notes an editing tool that is let through as a command which names its files. So its change is known for
// the agent's, and is settled as any command's is.
func (call *hookCall) watchEdit(p *places.Place, paths []string, question string) error {
	c := call.newCommand(shell.Command{MayWrite: true, Targets: inPlace(p, paths), Paths: inPlace(p, paths)})
	c.Watched[p.Dir], c.Question, c.IsEdit = watch{Scope: places.Scope{Paths: paths}}, question, true
	return call.commandFile(c.ID).Write(c)
}

// askAboutCommand has the person asked about a command that plainly writes steering files, where that can be done. It
// returns the question's ID, or "".
func (call *hookCall) askAboutCommand(ctx context.Context, line shell.Command) (string, error) {
	files := map[string][]string{}
	for _, name := range line.Targets {
		p, file, err := call.placeOf(ctx, call.Dir, name)
		switch {
		case err != nil || file == "." || !p.Steers(file) || path.Ext(file) == ".log" || call.areAllowed(p, file):
		case !isQueued(p, file) && !configs.Match(p.Rules().Settings.Locked, file):
			files[p.Dir] = append(files[p.Dir], file)
		}
	}
	if len(files) == 0 {
		return "", nil
	}
	showing := call.showing(line.Targets)
	if showing == hooks.NoDialog {
		return "", nil
	}
	q := call.newQuestion(files)
	q.Moves = line.Moves
	var preview proposals.Preview
	if a := call.removalsBy(line, q); len(a.Changes) > 0 {
		var err error
		if preview, err = call.preview(ctx, withBase(a)); err != nil || preview.MustWait {
			return "", err
		}
		q.Shown = a.Changes
	}
	return call.ask(ctx, q, showing, preview.Findings)
}

// removalsBy returns the steering files that a command plainly removes, if its question is about one place. That much
// of a command can be judged before it runs.
func (call *hookCall) removalsBy(line shell.Command, q *question) (a proposals.Attempt) {
	if len(q.Files) > 1 || len(line.Removed) == 0 {
		return a
	}
	p := call.places.At(q.places()[0])
	a.Tool, a.Place, a.Justification = ledger.GuardTool, p.Dir, "A command removes it."
	state, _ := p.State() // then nothing is foreseen
	var removed []string
	for _, name := range line.Removed {
		removed = append(removed, p.Inside(places.RealPath(name)))
	}
	for _, file := range slices.Sorted(maps.Keys(state.Files)) {
		if !q.names(p.Dir, file) || !isAmong(file, removed) {
			continue
		}
		if old, err := p.Read(file); err == nil && old.Exists() {
			a.Changes = append(a.Changes, gitops.Change{Path: file, Old: old})
		}
	}
	return a
}
