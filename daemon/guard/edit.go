package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"assent/daemon/gate/proposals"
	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/texts"
)

// beforeEdit returns why an editing tool must not run, or "" if it touches nothing that is guarded.
func (v *visit) beforeEdit(ctx context.Context, isInSite bool) (refusal string, err error) {
	var at *site
	var guarded []hooks.Edit
	for _, e := range v.Edits {
		if e.Path == "" && isInSite {
			return "assent cannot tell which file this would change, so it is refused. Give the file's path.", nil
		}
		s, path, refusal := v.resolve(e.Path, e.Delete, isInSite)
		from, fromPath, fromRefusal := v.resolve(e.From, true, isInSite)
		if refusal = cmp.Or(refusal, fromRefusal); refusal != "" {
			return refusal, nil
		} else if s == nil && from == nil {
			continue
		}
		if at = cmp.Or(at, s, from); e.From != "" { // both ends are a part of the proposal
			path = cmp.Or(path, at.Inside(hooks.Absolute(v.Dir, e.Path)))
			fromPath = cmp.Or(fromPath, at.Inside(hooks.Absolute(v.Dir, e.From)))
		}
		if cmp.Or(s, from).Dir != at.Dir || path == "" || e.From != "" && fromPath == "" {
			return "assent guards these files, and they are in more than one place. Change one at a time.", nil
		}
		e.Path, e.From = path, fromPath
		guarded = append(guarded, e)
	}
	if at == nil {
		return "", nil
	}
	if refusal, err = at.proposeEdits(ctx, v, guarded); len(guarded) < len(v.Edits) {
		refusal += " The other files of this call were not changed either, so send those again by themselves."
	}
	return refusal, err
}

// resolve returns the site and the path of a file that an edit would change, if that is guarded. Or it
// returns why the file is not for an agent at all. Removing a link does not change what it leads to.
func (v *visit) resolve(name string, isRemoved, isInSite bool) (_ *site, path, refusal string) {
	if name == "" {
		return nil, "", ""
	}
	name = hooks.Absolute(v.Dir, name)
	real := realPath(name)
	if isRemoved {
		real = filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name))
	}
	s := v.siteOf(real)
	switch {
	case s != nil && strings.HasPrefix(s.Inside(real), ".git/") &&
		(strings.Contains(s.Inside(real), "assent") || s.Inside(real) == ".git/config"):
		return nil, "", privateFiles
	case s != nil && s.rules.Steers(s.Inside(real)):
		return s, s.Inside(real), ""
	}
	isSwitch := func(file string) bool { return realPath(filepath.Join(v.agent.Dir(), file)) == real }
	if isInSite && slices.ContainsFunc(v.agent.Switches, isSwitch) && siteOf(real) == nil {
		return nil, "", name + " can switch off the hooks that guard your instructions, " +
			"so only the owner may change it. Tell them what you wanted."
	}
	if real != name {
		if linked := v.siteOf(name); linked != nil && linked.rules.Steers(linked.Inside(name)) && siteOf(real) == nil {
			return nil, "", name + " steers you, and is a link out of the repository, " +
				"so only the owner may change it. Tell them what you wanted."
		}
	}
	return nil, "", ""
}

const privateFiles = "This touches assent's own files in .git, which are the owner's alone. " +
	"`assent status` says what waits."

// proposeEdits returns what to tell the agent.
func (s *site) proposeEdits(ctx context.Context, v *visit, edits []hooks.Edit) (string, error) {
	d, err := s.openDesk(ctx)
	if err != nil {
		return "", err
	}
	defer d.close()
	attempt := d.attemptBy(v)
	for _, e := range edits {
		changes, err := d.workOut(ctx, attempt, e)
		if unclear, ok := errors.AsType[unclearEdit](err); ok {
			return d.Home.Mask(fmt.Sprintf(
				"assent guards %s, and cannot work out this edit, so nothing was changed: %v",
				e.Path, unclear)), nil
		} else if err != nil {
			return "", err
		}
		attempt.Changes = append(attempt.Changes, changes...)
	}
	attempt.Changes = slices.DeleteFunc(attempt.Changes, func(c gitops.Change) bool { return c.Old.Equal(c.New) })
	if len(attempt.Changes) == 0 {
		return "The file has this already, so there is nothing to change.", nil
	}
	o, err := d.store(ctx, attempt)
	if err != nil {
		return "", err
	}
	return d.wordsFor(v).toAgent(o, "was not changed"), d.expectNews(v.agent, o)
}

// An unclearEdit is one whose result cannot be told.
type unclearEdit struct{ error }

// workOut returns what an edit would do to the files on disk. If it does not fit
// them, it may be meant for the file as the agent has already proposed it.
func (d *desk) workOut(ctx context.Context, a proposals.Attempt, e hooks.Edit) (changes []gitops.Change, err error) {
	source := cmp.Or(e.From, e.Path)
	old, err := d.Read(source)
	if err != nil {
		return nil, err
	}
	edited, unclear := apply(e, old)
	if unclear != nil {
		if old, err = d.Gate.PendingContent(ctx, a, source); err != nil {
			return nil, err
		} else if edited, err = apply(e, old); err != nil || !old.Exists() {
			return nil, unclearEdit{unclear}
		}
	}
	if source != e.Path {
		changes = []gitops.Change{{Path: source, Old: old}}
		old, err = d.Read(e.Path)
	}
	return append(changes, gitops.Change{Path: e.Path, Old: old, New: edited}), err
}

func apply(e hooks.Edit, old gitops.File) (gitops.File, error) {
	switch {
	case e.Delete && !old.Exists():
		return old, errors.New("there is no such file")
	case e.Delete:
		return gitops.File{}, nil
	case !texts.IsText(old.Data) || !old.Mode.IsRegular():
		return old, errors.New("it is not a file of UTF-8 text")
	}
	text, err := e.Apply(texts.Plain(old.Data))
	return gitops.NewFile(texts.Restyle(old.Data, text), old.Mode), err
}
