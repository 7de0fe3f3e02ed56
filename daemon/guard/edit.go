package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"assent/critic/secret"
	"assent/daemon/gate/change"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/daemon/guard/places"
	"assent/daemon/guard/shell"
	"assent/gitops"
	"assent/texts"
)

const (
	privateFiles = "This touches assent's own files, which are the owner's alone. `assent status` says what waits."
	tooDeep      = "This goes more than 100 folders deep, where assent cannot watch the files that steer you, " +
		"so it was not run."
)

// beforeEdit deals with an editing tool's edits of steering files. It lets any other edit through.
func (call *hookCall) beforeEdit(ctx context.Context) {
	p, guarded, refusal := call.guardedEdits(ctx)
	if call.said.Refusal = refusal; refusal != "" || p == nil {
		return
	}
	var scope places.Scope
	for _, e := range guarded {
		scope.Paths = append(scope.Paths, e.Path, cmp.Or(e.From, e.Path))
	}
	err := call.withPlace(ctx, p, scope, nil, func(s *settlement) error {
		call.report(ctx, s)
		return call.judgeEdits(ctx, s, guarded)
	})
	if err != nil {
		call.fail(err, true)
	} else if call.said.Refusal != "" && len(guarded) < len(call.Edits) {
		call.said.Refusal += " The other files of this call were not changed either, so send those again by themselves."
	}
}

// guardedEdits returns the tool's edits of steering files, with paths in their place, or else why the tool is refused.
func (call *hookCall) guardedEdits(ctx context.Context) (place *places.Place, guarded []hooks.Edit, refusal string) {
	for _, e := range call.Edits {
		if e.Path == "" {
			return nil, nil, "assent cannot tell which file this would change, so it is refused. Give the file's path."
		}
		to, toPlace, refusal := call.resolve(ctx, e.Path, e.Delete)
		from, fromPlace, fromRefusal := call.resolve(ctx, e.From, true)
		if refusal := cmp.Or(refusal, fromRefusal); refusal != "" {
			return nil, nil, refusal
		} else if toPlace == nil && fromPlace == nil {
			continue
		}
		place = cmp.Or(place, toPlace, fromPlace)
		e.Path = place.Inside(to)
		if from != "" { // a move: the proposal has both paths, even if only one steers
			e.From = place.Inside(from)
		}
		if cmp.Or(toPlace, fromPlace) != place || e.Path == "" || from != "" && e.From == "" {
			return nil, nil, "assent guards these files, and they are in more than one place. Change one at a time."
		}
		guarded = append(guarded, e)
	}
	return place, guarded, ""
}

// resolve returns the real path of a file, and its place if it steers an agent. It returns a refusal if only the owner
// may change the file. It follows a symlink, unless the edit removes that link.
func (call *hookCall) resolve(
	ctx context.Context, name string, isRemoved bool,
) (real string, _ *places.Place, refusal string) {
	if name == "" {
		return "", nil, ""
	}
	if name = call.user.Absolute(call.Dir, name); shell.IsTooDeep(name) {
		return "", nil, tooDeep
	}
	real = places.RealPath(name)
	if isRemoved {
		real = filepath.Join(places.RealPath(filepath.Dir(name)), filepath.Base(name))
	}
	isSwitch := func(file string) bool {
		return places.RealPath(filepath.Join(call.user.FolderOf(call.agent), file)) == real
	}
	switch {
	case shell.IsPrivate(filepath.ToSlash(real)), gitops.Folder(places.RealPath(call.dir)).Has(real):
		return "", nil, privateFiles
	case slices.ContainsFunc(call.agent.SwitchFiles, isSwitch):
		return "", nil, name + " can switch off the hooks that guard your instructions, " +
			"so only the owner may change it. Tell them what you wanted."
	}
	p := call.places.Of(ctx, real, call.Dir)
	if p != nil && real != name && !p.Steers(p.Inside(real)) {
		call.places.FollowLinks(ctx, name, call.Dir)
	}
	if p == nil || !p.Steers(p.Inside(real)) {
		return real, nil, ""
	}
	return real, p, ""
}

// judgeEdits lets the tool run if it is allowed or can be asked about. Otherwise it proposes the edits, and refuses.
func (call *hookCall) judgeEdits(ctx context.Context, s *settlement, edits []hooks.Edit) error {
	a := s.attemptBy(ctx, *call.author())
	for _, e := range edits {
		changes, err := s.changesOf(ctx, a, e)
		if unclear, ok := errors.AsType[unclearEditError](err); ok {
			call.said.Refusal = secret.NewScanner().Mask(fmt.Sprintf(
				"assent guards %s, and cannot work out this edit, so nothing was changed: %v", e.Path, unclear))
			return nil
		} else if err != nil {
			return err
		}
		if a.Changes = append(a.Changes, changes...); e.IsWhole {
			a.Rewrites = append(a.Rewrites, e.Path)
		}
	}
	a.Changes = slices.DeleteFunc(a.Changes, func(c gitops.Change) bool { return c.Old.Equal(c.New) })
	if len(a.Changes) == 0 {
		call.said.Refusal = "The file has this already, as far as it steers you, so there is nothing to change."
		return nil
	}
	for _, c := range a.Changes {
		var err error
		if a.Base[c.Path], err = s.accepted(c.Path); err != nil {
			return err
		}
	}
	if isDone, err := call.letThrough(ctx, s, a); isDone || err != nil {
		return err
	}
	o, err := s.propose(ctx, a)
	if err != nil {
		return err
	}
	o.author = *call.author()
	call.expectNews(ctx, o, "")
	call.said.Refusal = call.toAgent(o, "was not changed")
	return nil
}

// afterEdit ends an edit that [hookCall.letThrough] has let run. If the person has altered it in Gemini CLI's dialog,
// the call has other arguments, and so another ID.
func (call *hookCall) afterEdit(ctx context.Context) {
	edits := slices.DeleteFunc(call.commandFiles(), func(c *command) bool { return !c.IsEdit || !call.isOwn(c.Author) })
	at := slices.IndexFunc(edits, func(c *command) bool { return c.ID == call.commandID() })
	if at < 0 && call.Use().ID == "" {
		file := places.RealPath(call.user.Absolute(call.Dir, call.Edits[0].Path))
		isAltered := func(c *command) bool { return c.IsAsked && slices.Contains(c.Line.Targets, file) }
		at = slices.IndexFunc(edits, isAltered)
		call.IsAltered = true
	}
	if at >= 0 {
		if err := call.keepOverwritten(call.question(edits[at].Question)); err != nil {
			call.fail(err, false)
		}
		call.finish(ctx, edits[at])
		call.adviseOnIndex(edits[at].Question)
	}
}

// keepOverwritten keeps what was saved to a file while the agent asked about it, if the tool has then written over
// that. No hook runs between the yes and the tool, so only the agent can say what the file had.
func (call *hookCall) keepOverwritten(q *question) error {
	if q == nil || len(q.Shown) != 1 || call.Overwritten == "" {
		return nil
	}
	p, shown := call.places.At(q.places()[0]), q.Shown[0]
	saved := inStyleOf(shown.Old, gitops.NewFile([]byte(call.Overwritten), shown.New.Mode))
	compared, err := places.AsCompared(shown.Path, saved)
	if err != nil || isSame(shown.Old, compared) {
		return err
	}
	written, _ := p.Read(shown.Path) // if it cannot be read, the saved text is kept
	if change.HasAll(written, gitops.Change{Path: shown.Path, Old: shown.Old, New: compared}) {
		return nil
	}
	kept, err := call.keep(gitops.Change{Path: shown.Path, New: saved})
	if err == nil {
		call.tell(fmt.Sprintf("%s was saved while %s asked you about it, and then written over. "+
			"assent has kept the saved version in %s.",
			call.shown(filepath.Join(p.Dir, shown.Path)), call.agent.Title(), call.shownAll(kept)))
	}
	return err
}

// An unclearEditError says that an edit cannot be applied to its file, so its result is unknown.
type unclearEditError struct{ error }

// changesOf returns the changes that an edit would make to the files on disk. If the edit does not
// apply there, it is tried on the file's content in the agent's open proposals.
func (s *settlement) changesOf(ctx context.Context, a proposals.Attempt, e hooks.Edit) ([]gitops.Change, error) {
	source := cmp.Or(e.From, e.Path)
	old, err := s.place.Read(source)
	if err == nil && !places.IsUnread(old) {
		old, err = s.place.Folder.Read(source) // the edit is to the whole file
	}
	if err != nil {
		return nil, err
	}
	c, unclear := applyEdit(e, source, old)
	if unclear != nil {
		waiting, err := s.pendingContents(ctx, a, source)
		at := slices.IndexFunc(waiting, func(f gitops.File) bool {
			c, err := applyEdit(e, source, f)
			return err == nil && c.Old.Exists()
		})
		if at < 0 {
			return nil, cmp.Or[error](err, unclearEditError{unclear})
		}
		c, _ = applyEdit(e, source, waiting[at])
	}
	if source == e.Path {
		return []gitops.Change{c}, nil
	}
	replaced, err := s.place.Read(e.Path)
	return []gitops.Change{{Path: source, Old: c.Old}, {Path: e.Path, Old: replaced, New: c.New}}, err
}

func (g *Guard) pendingContents(ctx context.Context, a proposals.Attempt, path string) ([]gitops.File, error) {
	gate, err := g.gate(ctx)
	if err != nil {
		return nil, err
	}
	files, err := gate.PendingContents(ctx, a, path)
	for i := 0; i < len(files) && err == nil; i++ {
		files[i], err = g.unmask(files[i])
	}
	return files, err
}

// applyEdit returns what an edit does to a whole file, as the guard compares that file.
func applyEdit(e hooks.Edit, path string, old gitops.File) (c gitops.Change, err error) {
	c.Path = path
	switch {
	case e.Delete && !old.Exists():
		return c, errors.New("there is no such file")
	case places.IsUnread(old):
		return c, errors.New("it is over 16 MiB")
	case e.Delete:
	case !texts.IsText(old.Data) || !old.Mode.IsRegular():
		return c, errors.New("it is not a file of UTF-8 text")
	default:
		text, err := e.Apply(texts.Plain(old.Data))
		if err != nil {
			return c, err
		}
		c.New = gitops.NewFile(texts.Restyle(old.Data, text), old.Mode)
	}
	if c.Old, err = places.AsCompared(path, old); err == nil {
		c.New, err = places.AsCompared(path, c.New)
	}
	return c, err
}
