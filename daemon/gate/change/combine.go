package change

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"assent/configs"
	"assent/gitops"
	"assent/texts"
)

// Only is a [Files] that has the same file at every path. Use it for a change to a single path.
type Only gitops.File

// File returns f.
func (f Only) File(string) (gitops.File, error) { return gitops.File(f), nil }

// Combine returns the file that results from an open proposal's change (waiting, which may be empty) followed by an
// edit in a work tree. The edited file may lack the waiting change, and may have uncommitted lines of the owner's,
// which are left out. In a conflict the edit wins. It returns false if the edit overlaps the owner's lines.
func Combine(ctx context.Context, repo *gitops.Repo, waiting, edit gitops.Change) (gitops.File, bool, error) {
	edit = restyle(waiting.Old, edit)
	onto := func(f gitops.File) (gitops.File, bool, error) {
		if text, isAppend := Appended(edit); isAppend && !f.Exists() && IsMemoryIndex(edit.Path) {
			return WithText(edit.New, text), true, nil // the rest of the index waits in another proposal
		}
		rebased, conflict, err := Rebase(ctx, repo, []gitops.Change{edit}, Only(f))
		if len(rebased) > 0 {
			f = rebased[0].New
		}
		return f, conflict == "", err
	}
	if waiting.Old.Equal(waiting.New) {
		return onto(waiting.Old)
	}
	if isRepeat, err := Contains(ctx, repo, Only(waiting.New), []gitops.Change{edit}); err != nil || isRepeat {
		return waiting.New, true, err
	}
	switch hasWaiting, err := Contains(ctx, repo, Only(edit.New), []gitops.Change{waiting}); {
	case err != nil:
		return gitops.File{}, false, err
	case hasWaiting && !edit.Old.Equal(waiting.New):
		return onto(waiting.Old)
	}
	if both, isClean, err := onto(waiting.New); err != nil || isClean {
		return both, true, err
	}
	alone, isClean, err := onto(waiting.Old)
	if !configs.IsProse(edit.Path) || !isTextFile(waiting.New) || !isTextFile(alone) {
		return alone, isClean, err
	}
	var text strings.Builder
	for _, part := range mergeLines(lines(waiting.Old), lines(waiting.New), lines(alone)) {
		text.WriteString(part.Text + part.Proposed)
	}
	return WithText(alone, text.String()), isClean, err
}

// restyle gives a change that was made on disk the line endings and the mode of the file that git has stored.
func restyle(stored gitops.File, c gitops.Change) gitops.Change {
	if !isTextFile(stored) || !isTextFile(c.Old) {
		return c
	}
	if isTextFile(c.New) {
		mode := c.New.Mode
		if mode == c.Old.Mode {
			mode = stored.Mode
		}
		c.New = gitops.NewFile(texts.Restyle(stored.Data, texts.Plain(c.New.Data)), mode)
	}
	c.Old = WithText(stored, texts.Plain(c.Old.Data))
	return c
}

// FirstChangedLine returns the first line that c adds, or else the first line that it removes.
func FirstChangedLine(c gitops.Change) (line string, isAdded bool) {
	base := splitLines(lines(c.Old))
	for _, h := range diff(base, splitLines(lines(c.New))) {
		for _, added := range h.lines {
			if text := wordsOf(added); len(text) > 3 && !slices.Contains(base, added) {
				return text, true
			}
		}
		for _, removed := range base[h.from:h.to] {
			line = cmp.Or(line, wordsOf(removed))
		}
	}
	return line, false
}

// wordsOf returns a line without the marks of a list or a heading.
func wordsOf(line string) string {
	if marks, heading, ok := strings.Cut(line, "# "); ok && strings.Trim(marks, "#") == "" {
		line = heading
	}
	return configs.NewMemory(line).Text
}
