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

// beforeEdit proposes an editing tool's edits of guarded files, and returns the text that refuses the tool.
// It returns "" if the tool touches no guarded file.
func (call *hookCall) beforeEdit(ctx context.Context, isInGuardedTree bool) (refusal string, err error) {
	var target *workTree
	var guarded []hooks.Edit
	for _, e := range call.Edits {
		if e.Path == "" && isInGuardedTree {
			return "assent cannot tell which file this would change, so it is refused. Give the file's path.", nil
		}
		w, path, refusal := call.resolve(e.Path, e.Delete, isInGuardedTree)
		from, fromPath, fromRefusal := call.resolve(e.From, true, isInGuardedTree)
		if refusal := cmp.Or(refusal, fromRefusal); refusal != "" {
			return refusal, nil
		} else if w == nil && from == nil {
			continue
		}
		target = cmp.Or(target, w, from)
		if e.From != "" { // a move: the proposal has both paths, even if only one is guarded
			path = cmp.Or(path, target.Inside(hooks.Absolute(call.Dir, e.Path)))
			fromPath = cmp.Or(fromPath, target.Inside(hooks.Absolute(call.Dir, e.From)))
		}
		if cmp.Or(w, from).Dir != target.Dir || path == "" || e.From != "" && fromPath == "" {
			return "assent guards these files, and they are in more than one place. Change one at a time.", nil
		}
		e.Path, e.From = path, fromPath
		guarded = append(guarded, e)
	}
	if target == nil {
		return "", nil
	}
	refusal, err = target.proposeEdits(ctx, call, guarded)
	if len(guarded) < len(call.Edits) {
		refusal += " The other files of this call were not changed either, so send those again by themselves."
	}
	return refusal, err
}

// resolve returns the work tree and the relative path of the file name, if that file is guarded. It returns a
// refusal if only the owner may change the file. It follows a symlink, unless the edit removes that link.
func (call *hookCall) resolve(name string, isRemoved, isInGuardedTree bool) (_ *workTree, path, refusal string) {
	if name == "" {
		return nil, "", ""
	}
	name = hooks.Absolute(call.Dir, name)
	real := realPath(name)
	if isRemoved {
		real = filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name))
	}
	w := call.guardedTreeOf(real)
	switch {
	case w != nil && strings.HasPrefix(w.Inside(real), ".git/") &&
		(strings.Contains(w.Inside(real), "assent") || w.Inside(real) == ".git/config"):
		return nil, "", privateFiles
	case w != nil && w.rules.Steers(w.Inside(real)):
		return w, w.Inside(real), ""
	}
	const ownersOnly = ", so only the owner may change it. Tell them what you wanted."
	isSwitch := func(file string) bool { return realPath(filepath.Join(call.agent.Dir(), file)) == real }
	if isInGuardedTree && slices.ContainsFunc(call.agent.SwitchFiles, isSwitch) && guardedTreeOf(real) == nil {
		return nil, "", name + " can switch off the hooks that guard your instructions" + ownersOnly
	}
	if real != name {
		linked := call.guardedTreeOf(name)
		if linked != nil && linked.rules.Steers(linked.Inside(name)) && guardedTreeOf(real) == nil {
			return nil, "", name + " steers you, and is a link out of the repository" + ownersOnly
		}
	}
	return nil, "", ""
}

const privateFiles = "This touches assent's own files in .git, which are the owner's alone. " +
	"`assent status` says what waits."

// proposeEdits stores the edits as a proposal, and returns the message for the agent.
func (w *workTree) proposeEdits(ctx context.Context, call *hookCall, edits []hooks.Edit) (string, error) {
	t, err := w.openAndLock(ctx, call.open)
	if err != nil {
		return "", err
	}
	defer t.close()
	attempt := t.attemptBy(call)
	for _, e := range edits {
		changes, err := t.changesOf(ctx, attempt, e)
		if unclear, ok := errors.AsType[unclearEditError](err); ok {
			return t.Home.Mask(fmt.Sprintf(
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
	o, err := t.store(ctx, attempt)
	if err != nil {
		return "", err
	}
	return t.messagesFor(call).toAgent(o, "was not changed"), t.expectNews(call.agent, o)
}

// An unclearEditError says that an edit cannot be applied to its file, so its result is unknown.
type unclearEditError struct{ error }

// changesOf returns the changes that an edit would make to the files on disk. If the edit does not
// apply there, it is tried on the file's content in the agent's open proposal.
func (t *lockedTree) changesOf(ctx context.Context, a proposals.Attempt, e hooks.Edit) ([]gitops.Change, error) {
	source := cmp.Or(e.From, e.Path)
	old, err := t.Read(source)
	if err != nil {
		return nil, err
	}
	edited, unclear := apply(e, old)
	if unclear != nil {
		old, err = t.Gate.PendingContent(ctx, a, source)
		if err != nil {
			return nil, err
		}
		edited, err = apply(e, old)
		if err != nil || !old.Exists() {
			return nil, unclearEditError{unclear}
		}
	}
	if source == e.Path {
		return []gitops.Change{{Path: source, Old: old, New: edited}}, nil
	}
	replaced, err := t.Read(e.Path)
	return []gitops.Change{{Path: source, Old: old}, {Path: e.Path, Old: replaced, New: edited}}, err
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
