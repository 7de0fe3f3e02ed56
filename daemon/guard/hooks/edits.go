package hooks

import (
	"errors"
	"strings"

	"assent/configs"
	"assent/texts"
)

// An Edit is what a tool would do to one file.
type Edit struct {
	Path    string
	From    string // for a move, the old path
	Delete  bool
	IsWhole bool                              // the tool gives the file's whole content
	Apply   func(text string) (string, error) // returns the new content. text is "" for a missing file
}

var pathNames = []string{"file_path", "filePath", "path", "notebook_path"}

var errUnknownEdit = errors.New("assent cannot tell from this tool's arguments what it would do")

func editsOf(tool string, f fields) []Edit {
	if patch := f.text("patchText", "patch", "input", "command"); strings.Contains(patch, "*** ") {
		return parsePatch(patch)
	}
	if several := f.list("replacements"); len(several) > 0 { // each names its own file
		return editsByFile(tool, several)
	}
	e := Edit{Path: f.text(pathNames...), Delete: tool == "delete"}
	steps := f.list("edits")
	if content, isWhole := f.first("content", "contents", "file_text").(string); isWhole {
		e.IsWhole = true
		e.Apply = func(string) (string, error) { return texts.Plain([]byte(content)), nil }
		return []Edit{e}
	} else if len(steps) == 0 {
		steps = []fields{f}
	}
	e.Apply = func(text string) (_ string, err error) {
		for i := 0; i < len(steps) && err == nil; i++ {
			text, err = replace(text, steps[i])
		}
		return text, err
	}
	return []Edit{e}
}

// editsByFile returns one edit for each file that the steps name.
func editsByFile(tool string, steps []fields) (edits []Edit) {
	var paths []string
	byPath := map[string][]any{}
	for _, step := range steps {
		path := step.text(pathNames...)
		if byPath[path] == nil {
			paths = append(paths, path)
		}
		byPath[path] = append(byPath[path], map[string]any(step))
	}
	for _, path := range paths {
		edits = append(edits, editsOf(tool, fields{"path": path, "edits": byPath[path]})...)
	}
	return edits
}

// replace applies one search-and-replace step to text. The old text must match exactly: some agents
// accept a near match, but each by rules of its own.
func replace(text string, f fields) (string, error) {
	old, hasOld := f.first("old_string", "oldString", "old_str", "oldText").(string)
	with, hasNew := f.first("new_string", "newString", "new_str", "newText").(string)
	old, with = texts.Plain([]byte(old)), texts.Plain([]byte(with))
	switch isAll := f.first("replace_all", "replaceAll", "allow_multiple") == true; {
	case !hasOld || !hasNew:
		return "", errUnknownEdit
	case old == "" && text == "":
		return with, nil
	case isAll && old != "" && strings.Contains(text, old):
		return strings.ReplaceAll(text, old, with), nil
	}
	text, err := configs.Replace(text, []configs.Replacement{{Find: old, With: with}})
	if err != nil {
		return "", errors.New(strings.TrimPrefix(err.Error(), "replace[0]: "))
	}
	return text, nil
}
