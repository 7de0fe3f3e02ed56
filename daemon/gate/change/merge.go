package change

import (
	"context"
	"path"
	"slices"
	"strings"

	"assent/configs"
	"assent/gitops"
	"assent/texts"
)

// Files are what a change is carried over to, such as a commit's.
type Files interface {
	File(path string) (gitops.File, error)
}

// Rebase returns changes as they apply to other files, without those that the files
// already have. If one conflicts, it returns that one's path instead.
func Rebase(
	ctx context.Context, repo *gitops.Repo, changes []gitops.Change, onto Files,
) (rebased []gitops.Change, conflict string, err error) {
	return carryOver(changes, onto, func(c gitops.Change, current gitops.File) (gitops.File, bool, error) {
		if text, isAppend := Appended(c); isAppend && isTextFile(current) {
			return WithText(current, lines(current)+text), true, nil
		}
		return mergeFile(ctx, repo, c.Path, before(c, current), current, c.New)
	})
}

// Undo returns what takes changes out of the files, and keeps all that came after.
// If a later change touched the same lines, it returns that path instead.
func Undo(
	ctx context.Context, repo *gitops.Repo, changes []gitops.Change, from *gitops.Snapshot,
) (undoing []gitops.Change, conflict string, err error) {
	return carryOver(changes, from, func(c gitops.Change, current gitops.File) (gitops.File, bool, error) {
		if current.Equal(c.New) {
			return c.Old, true, nil
		}
		if text, isAppend := Appended(c); isAppend && hasAppend(c.Old, current, text) {
			return withoutAppend(c.Old, current, text), true, nil
		}
		return mergeFile(ctx, repo, c.Path, c.New, current, before(c, current))
	})
}

// before returns the file that a change was made to. A missing file of memories counts
// as an empty one, so that the first memory merges with the second.
func before(c gitops.Change, current gitops.File) gitops.File {
	if !c.Old.Exists() && current.Exists() && (c.Path == configs.MemoryPath || c.Path == configs.PinnedPath) {
		return gitops.NewFile(nil, c.New.Mode)
	}
	return c.Old
}

// A merge returns what a change makes of a file, and false if the two conflict.
type merge func(c gitops.Change, current gitops.File) (next gitops.File, clean bool, err error)

func carryOver(changes []gitops.Change, files Files, m merge) ([]gitops.Change, string, error) {
	var all []gitops.Change
	for _, c := range changes {
		current, err := files.File(c.Path)
		if err != nil {
			return nil, "", err
		}
		switch next, clean, err := m(c, current); {
		case err != nil:
			return nil, "", err
		case !clean:
			return nil, c.Path, nil
		case !next.Equal(current):
			all = append(all, gitops.Change{Path: c.Path, Old: current, New: next})
		}
	}
	return all, "", nil
}

// mergeFile makes in current the change from base to proposed: by line in Markdown, by key
// in the settings and in JSON, and by git's rules in all else.
func mergeFile(
	ctx context.Context, repo *gitops.Repo, name string, base, current, proposed gitops.File,
) (_ gitops.File, clean bool, err error) {
	var merged string
	ok := !current.Equal(base) && isMergeable(base) && isMergeable(current) && isMergeable(proposed) &&
		WithText(base, lines(proposed)).Equal(proposed) // or the mode or the line endings change too
	switch {
	case ok && path.Ext(name) == ".md":
		merged, clean = mergeByLine(lines(base), lines(current), lines(proposed))
	case ok && name == configs.SettingsPath:
		merged, clean, ok = mergeSettings(lines(base), lines(current), lines(proposed))
	case ok && (path.Ext(name) == ".json" || path.Ext(name) == ".jsonc"):
		merged, clean, ok = mergeJSON(lines(base), lines(current), lines(proposed))
	default:
		ok = false
	}
	if !ok {
		return repo.MergeFile(ctx, base, current, proposed)
	}
	return WithText(current, merged), clean, nil
}

// isMergeable leaves to git a file that is larger than any that can be proposed.
func isMergeable(f gitops.File) bool { return len(f.Data) <= 1<<20 && isTextFile(f) }

// Parts returns a change as it would be on the files, for a person to edit. Where it
// conflicts, it has both versions.
func Parts(ctx context.Context, repo *gitops.Repo, c gitops.Change, onto *gitops.Snapshot) ([]Part, error) {
	current, err := onto.File(c.Path)
	if err != nil {
		return nil, err
	}
	switch rebased, conflict, err := Rebase(ctx, repo, []gitops.Change{c}, onto); {
	case err != nil:
		return nil, err
	case conflict != "":
		if parts := mergeLines(lines(c.Old), lines(current), lines(c.New)); len(parts) > 1 {
			return parts, nil
		}
		// They clash in a key, or by git's rules, and no single line shows it.
		return []Part{{}, {Conflict: true, Main: lines(current), Proposed: lines(c.New)}, {}}, nil
	case len(rebased) > 0:
		current = rebased[0].New
	}
	return []Part{{Text: texts.Plain(current.Data)}}, nil
}

// SameLines reports whether two versions of a change remove and add the same lines.
func SameLines(a, b []gitops.Change) bool {
	return slices.EqualFunc(a, b, func(a, b gitops.Change) bool {
		return a.Path == b.Path && a.Old.Mode == b.Old.Mode && a.New.Mode == b.New.Mode &&
			(a.Old.Equal(b.Old) && a.New.Equal(b.New) || slices.Equal(changedLines(a), changedLines(b)))
	})
}

// changedLines returns the lines that a change removes and adds, each after its - or +, sorted.
// A comma that JSON needs at the end of a line is no part of it.
func changedLines(c gitops.Change) (changed []string) {
	if text, isAppend := Appended(c); isAppend {
		c = gitops.Change{New: gitops.File{Data: []byte(text)}}
	}
	was, is := lines(c.Old), lines(c.New)
	if strings.HasPrefix(path.Ext(c.Path), ".json") {
		was, is = strings.ReplaceAll(was, ",\n", "\n"), strings.ReplaceAll(is, ",\n", "\n")
	}
	base := splitLines(was)
	for _, h := range diff(base, splitLines(is)) {
		for _, line := range base[h.from:h.to] {
			changed = append(changed, "-"+line)
		}
		for _, line := range h.lines {
			changed = append(changed, "+"+line)
		}
	}
	slices.Sort(changed)
	return changed
}
