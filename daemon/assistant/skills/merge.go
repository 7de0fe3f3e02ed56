package skills

import (
	"context"
	"fmt"
	"path"
	"strings"

	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/texts"
)

// carryOver makes in the home's file the change that the source has made since the last import.
func (u *update) carryOver(ctx context.Context, name string) error {
	f := File{From: u.offer.from(name), To: u.skill.Path(name)}
	ours, err := u.view.Version.Tip.File(f.To)
	if err != nil {
		return err
	}
	theirs, isThere := u.theirs[name]
	base, ourText := u.last.Files[name], texts.Plain(ours.Data)
	isPlain := ours.Exists() && ours.Mode.IsRegular() && texts.IsText(ours.Data)
	f.text, f.executable, f.Replaces, f.Deleted = theirs.text, theirs.executable, ours.Exists() && isThere, !isThere
	if delete(u.next.Files, name); isThere {
		u.next.Files[name] = hashOf(theirs.text)
	}
	switch {
	case isThere && matches(theirs.text, base), !isThere && !ours.Exists():
	case isThere && isPlain && matches(ourText, hashOf(theirs.text)):
	case !ours.Exists() && base != "":
		u.keep(f.To, "the source has changed it, and it stays deleted as the owner left it")
	case !ours.Exists(), isPlain && (matches(ourText, base) || u.last.Files == nil):
		u.files = append(u.files, f)
	case !isThere:
		u.keep(f.To, "the source has deleted it, and it stays because the owner has edited it")
	case base != "" && texts.IsUTF16(ours.Data):
		u.keepWhole(name, "the owner's version is UTF-16, and stands; save it as UTF-8 to have it merged")
	case base == "" || !isPlain:
		u.keepWhole(name, "the source has another file of this name, and the owner's stands")
	default:
		return u.merge(ctx, name, f, ours)
	}
	return nil
}

// matches reports whether a text has a hash, give or take the last newline, which an edit keeps as it was.
func matches(text string, hash gitops.Hash) bool {
	return hashOf(text) == hash || hashOf(texts.Terminated(text)) == hash ||
		hashOf(strings.TrimSuffix(text, "\n")) == hash
}

func (u *update) keep(file, reason string) { u.kept = append(u.kept, Omission{u.mask(file), reason}) }

// keepWhole takes none of the source's change to a file, so that it is still due at the next update.
func (u *update) keepWhole(name, reason string) {
	u.keep(u.skill.Path(name), reason)
	if delete(u.next.Files, name); u.last.Files[name] != "" {
		u.next.Files[name] = u.last.Files[name]
	}
}

// merge takes what does not conflict in Markdown. In any other file it takes all or nothing,
// since half of a change to a program is a program that nobody wrote.
func (u *update) merge(ctx context.Context, name string, f File, ours gitops.File) error {
	baseText, isKnown := u.local.text(u.last.Files[name])
	if !isKnown {
		u.keepWhole(name, "both have changed it, and the text to merge from is not on this machine, "+
			"so the owner's version stands")
		return nil
	}
	file := func(text string) gitops.File { return gitops.NewFile([]byte(texts.Terminated(text)), 0) }
	ourText := texts.Plain(ours.Data)
	merged, conflicts, err := change.Prefer(ctx, u.view.Repo, name, file(baseText), file(ourText), file(f.text))
	switch {
	case err != nil:
		return err
	case len(conflicts) > 0 && path.Ext(name) != ".md":
		u.keepWhole(name, "the source's change conflicts with the owner's edit, so the owner's version stands whole")
		return nil
	case len(conflicts) > 0:
		u.keep(f.To, fmt.Sprintf("the source's change conflicts with the owner's edit at line %.100s, "+
			"and there the owner's edit stands",
			strings.ReplaceAll(strings.Trim(fmt.Sprint(conflicts), "[]"), " ", ", ")))
	}
	if !matches(ourText, hashOf(merged)) {
		f.text, f.Merged = merged, true
		u.files = append(u.files, f)
	}
	return nil
}
