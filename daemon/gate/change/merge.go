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

// Files is a set of files by path, such as a commit's tree.
type Files interface {
	File(path string) (gitops.File, error)
}

// ByPath is a [Files] that lacks every file which it does not list.
type ByPath map[string]gitops.File

// File returns the file at path.
func (files ByPath) File(path string) (gitops.File, error) { return files[path], nil }

// Rebase applies changes to the files of onto, and returns the resulting changes, without any that onto already has. On
// a conflict it returns the path that conflicts instead.
func Rebase(
	ctx context.Context, repo *gitops.Repo, changes []gitops.Change, onto Files,
) (rebased []gitops.Change, conflict string, err error) {
	return mergeEach(changes, onto, func(c gitops.Change, current gitops.File) (gitops.File, bool, error) {
		if text, isAppend := Appended(c); isAppend && isTextFile(current) {
			return WithText(current, lines(current)+text), true, nil
		}
		return mergeFile(ctx, repo, c.Path, baseFile(c, current), current, c.New)
	})
}

// Undo returns the changes that revert changes in from, keeping later edits. On a conflict it returns that path
// instead.
func Undo(
	ctx context.Context, repo *gitops.Repo, changes []gitops.Change, from Files,
) (undoing []gitops.Change, conflict string, err error) {
	return mergeEach(changes, from, func(c gitops.Change, current gitops.File) (gitops.File, bool, error) {
		if current.Equal(c.New) {
			return c.Old, true, nil
		}
		if text, isAppend := Appended(c); isAppend && hasAppend(c.Old, current, text) {
			return withoutAppend(c.Old, current, text), true, nil
		}
		return mergeFile(ctx, repo, c.Path, c.New, current, baseFile(c, current))
	})
}

// Inverse returns changes with their old and new files exchanged.
func Inverse(changes []gitops.Change) (inverse []gitops.Change) {
	for _, c := range changes {
		inverse = append(inverse, gitops.Change{Path: c.Path, Old: c.New, New: c.Old})
	}
	return inverse
}

// baseFile returns c.Old as a merge base. A missing memory file counts as empty, so that two first memories merge.
func baseFile(c gitops.Change, current gitops.File) gitops.File {
	if !c.Old.Exists() && current.Exists() && (IsMemoryIndex(c.Path) || c.Path == configs.PinnedPath) {
		return gitops.NewFile(nil, c.New.Mode)
	}
	return c.Old
}

// IsMemoryIndex reports whether a file is named MEMORY.md. It has a line for each memory, which may link to a file.
func IsMemoryIndex(name string) bool { return path.Base(name) == path.Base(configs.MemoryPath) }

// mergeEach merges each change into files, and returns how the files change, or the first path that conflicts.
func mergeEach(
	changes []gitops.Change, files Files, merge func(c gitops.Change, current gitops.File) (gitops.File, bool, error),
) ([]gitops.Change, string, error) {
	var all []gitops.Change
	for _, c := range changes {
		current, err := files.File(c.Path)
		if err != nil {
			return nil, "", err
		}
		switch next, clean, err := merge(c, current); {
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

// mergeFile is a three-way merge: by line for Markdown, by key for the settings and JSON, and by git for other files.
func mergeFile(
	ctx context.Context, repo *gitops.Repo, name string, base, current, proposed gitops.File,
) (_ gitops.File, clean bool, err error) {
	var merged string
	ok := !current.Equal(base) && isMergeable(base) && isMergeable(current) && isMergeable(proposed) &&
		WithText(base, lines(proposed)).Equal(proposed) // false if the mode or the line endings change too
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

// isMergeable reports whether f is text, and no larger than a proposal may be. Other files are left to git's merge.
func isMergeable(f gitops.File) bool { return len(f.Data) <= 1<<20 && isTextFile(f) }

// Parts returns c's file as it would be when rebased on onto, for a person to edit. Each conflict has both versions.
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
		// The conflict is in a key, or by git's rules, and not in any one line.
		return []Part{{}, {Conflict: true, Main: lines(current), Proposed: lines(c.New)}, {}}, nil
	case len(rebased) > 0:
		current = rebased[0].New
	}
	return []Part{{Text: texts.Plain(current.Data)}}, nil
}

// Prefer is a three-way merge in which current wins each conflict. It also returns the conflicts' line numbers in the
// result. A file with a conflict that is not Markdown stays as current has it, and its conflict is at line 1.
func Prefer(
	ctx context.Context, repo *gitops.Repo, name string, base, current, proposed gitops.File,
) (merged string, conflicts []int, err error) {
	if path.Ext(name) != ".md" {
		f, clean, err := mergeFile(ctx, repo, name, base, current, proposed)
		if !clean {
			return lines(current), []int{1}, err
		}
		return lines(f), nil, err
	}
	for _, part := range mergeLines(lines(base), lines(current), lines(proposed)) {
		if part.Conflict {
			conflicts = append(conflicts, 1+strings.Count(merged, "\n"))
		}
		merged += part.Text + part.Main
	}
	return merged, conflicts, nil
}

// SameLines reports whether two versions of a change remove and add the same lines.
func SameLines(a, b []gitops.Change) bool {
	return slices.EqualFunc(a, b, func(a, b gitops.Change) bool {
		return a.Path == b.Path && a.Old.Mode == b.Old.Mode && a.New.Mode == b.New.Mode &&
			(a.Old.Equal(b.Old) && a.New.Equal(b.New) || slices.Equal(changedLines(a), changedLines(b)))
	})
}

// changedLines returns the lines that c removes and adds, sorted, with - or + in front. It ignores JSON's final commas.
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
