package skills

import (
	"context"
	"fmt"
	"os"
	"path"
	"strings"

	"assent/daemon/gate/change"
	"assent/gitops"
	"assent/texts"
)

// updateFile plans, for one file, the change that the source has made since the last import. As in git, "ours" is
// the home's version, "theirs" is the source's, and "base" is what was imported. A skill with no record takes theirs.
func (u *update) updateFile(ctx context.Context, name string) error {
	f := File{From: u.from.file(name), To: u.to.Path(name)}
	ours, err := u.view.Version.Tip.File(f.To)
	if err != nil {
		return err
	}
	theirs, inSource := u.theirs[name]
	base, ourText := u.to.record.Files[name], texts.Plain(ours.Data)
	oursIsText := ours.Exists() && ours.Mode.IsRegular() && texts.IsText(ours.Data)
	f.text, f.executable = theirs.text, theirs.executable
	f.Replaces, f.Deleted = ours.Exists() && inSource, !inSource
	u.newRecord.Files[name] = hashOf(theirs.text)
	if !inSource {
		delete(u.newRecord.Files, name)
	}
	switch {
	case inSource && hasHash(theirs.text, base): // the source has not changed it
	case !inSource && !ours.Exists(), inSource && oursIsText && hasHash(ourText, hashOf(theirs.text)): // both agree
	case !ours.Exists() && base != "":
		u.keep(f.To, "the source has changed it, and it stays deleted as the owner left it")
	case !ours.Exists(), oursIsText && (hasHash(ourText, base) || !u.to.hasRecord()):
		u.files = append(u.files, f)
	case !inSource:
		u.keep(f.To, "the source has deleted it, and it stays because the owner has edited it")
	case base != "" && texts.IsUTF16(ours.Data):
		u.keepWhole(name, "the owner's version is UTF-16, and stands; save it as UTF-8 to have it merged")
	case base == "" || !oursIsText:
		u.keepWhole(name, "the source has another file of this name, and the owner's stands")
	default:
		return u.merge(ctx, name, f, ourText)
	}
	return nil
}

func hashOf(text string) gitops.Hash { return gitops.NewFile([]byte(text), 0).Hash }

// hasHash reports whether a text has a git hash, with or without its last newline, which an edit never changes.
func hasHash(text string, hash gitops.Hash) bool {
	return hashOf(text) == hash || hashOf(texts.Terminated(text)) == hash ||
		hashOf(strings.TrimSuffix(text, "\n")) == hash
}

func (u *update) keep(file, reason string) { u.kept = append(u.kept, Omission{u.mask(file), reason}) }

// keepWhole keeps the owner's version of a whole file, and leaves the source's change for the next update.
func (u *update) keepWhole(name, reason string) {
	u.keep(u.to.Path(name), reason)
	u.postpone(name)
}

// merge merges the source's change into a file that the owner has edited. In Markdown it takes the lines that do not
// conflict. In any other file it takes all or nothing, since half of a change may break a program.
func (u *update) merge(ctx context.Context, name string, f File, ourText string) error {
	baseText, isKnown := u.baseText(u.to.record.Files[name])
	if !isKnown {
		u.keepWhole(name, "both have changed it, and the text to merge from is not on this machine, "+
			"so the owner's version stands")
		return nil
	}
	file := func(text string) gitops.File { return gitops.NewFile([]byte(texts.Terminated(text)), 0) }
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
	if !hasHash(ourText, hashOf(merged)) {
		f.text, f.Merged = merged, true
		u.files = append(u.files, f)
	}
	return nil
}

// baseText returns the text with a hash, from those that [Importer.saveSources] has stored or else from git.
func (u *update) baseText(hash gitops.Hash) (string, bool) {
	if data, err := os.ReadFile(u.baseTextPath(hash)); err == nil && hashOf(string(data)) == hash {
		return string(data), true
	}
	f, err := u.view.Repo.FileByID("100644:" + string(hash))
	return string(f.Data), err == nil
}
