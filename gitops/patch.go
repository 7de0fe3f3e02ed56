package gitops

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"assent/texts"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/rogpeppe/go-internal/diff"
)

// Patch returns changes as a diff that `git apply` accepts. It reads no stored object, so a change can be shown
// and recorded before its content is in git.
func Patch(changes []Change) string {
	var out strings.Builder
	for _, c := range changes {
		out.WriteString(c.Patch())
	}
	return out.String()
}

// Patch returns the diff of one file.
func (c Change) Patch() string {
	var out strings.Builder
	a, b := quotePath("a/"+c.Path), quotePath("b/"+c.Path)
	fmt.Fprintf(&out, "diff --git %s %s\n", a, b)
	oldMode, newMode, sameMode := uint32(gitMode(c.Old.Mode)), uint32(gitMode(c.New.Mode)), ""
	switch {
	case !c.Old.Exists():
		a = "/dev/null"
		fmt.Fprintf(&out, "new file mode %o\n", newMode)
	case !c.New.Exists():
		b = "/dev/null"
		fmt.Fprintf(&out, "deleted file mode %o\n", oldMode)
	case oldMode != newMode:
		fmt.Fprintf(&out, "old mode %o\nnew mode %o\n", oldMode, newMode)
	default:
		sameMode = fmt.Sprintf(" %o", oldMode)
	}
	zero := hashOf(plumbing.ZeroHash)
	fmt.Fprintf(&out, "index %s..%s%s\n", cmp.Or(c.Old.Hash, zero), cmp.Or(c.New.Hash, zero), sameMode)

	if c.Old.isBinary() || c.New.isBinary() {
		fmt.Fprintf(&out, "Binary files %s and %s differ\n", a, b)
		return out.String()
	}
	// This is an anchored diff, which takes O(n log n) time on any input.
	if _, hunks, ok := bytes.Cut(diff.Diff("", c.Old.Data, "", c.New.Data), []byte("\n+++ \n")); ok {
		fmt.Fprintf(&out, "--- %s\n+++ %s\n", withTabIfSpaces(a), withTabIfSpaces(b))
		out.Write(hunks)
	}
	return out.String()
}

// ChangedLines returns the lines that a patch removes and adds, each with its sign and its newline.
func ChangedLines(patch string) (lines []string) {
	inHunk := false
	for line := range strings.Lines(patch) {
		inHunk = strings.HasPrefix(line, "@@") || inHunk && !strings.HasPrefix(line, "diff ")
		if inHunk && (line[0] == '+' || line[0] == '-') {
			lines = append(lines, line)
		}
	}
	return lines
}

// LineCounts returns how many lines the patch of one file adds and removes.
func LineCounts(patch string) (added, removed int) {
	_, hunks, _ := strings.Cut(patch, "\n@@")
	return strings.Count(hunks, "\n+"), strings.Count(hunks, "\n-")
}

func (f File) isBinary() bool {
	return len(f.Data) > maxBlob || !texts.IsText(f.Data)
}

func quotePath(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r == '"' || r == '\\' || unicode.IsControl(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// withTabIfSpaces adds a tab after a file name that has spaces, as git does in a diff's header.
func withTabIfSpaces(name string) string {
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}

// ParsePatch turns the result of [Patch] back into changes. It applies each file's diff to the old blob that the
// patch names, and fails unless the result has the new hash that the patch names.
func (s store) ParsePatch(patch string) ([]Change, error) {
	files, _, err := gitdiff.Parse(strings.NewReader(patch))
	if err != nil {
		return nil, err
	}
	changes := make([]Change, len(files))
	for i, f := range files {
		c := &changes[i]
		c.Path = cmp.Or(f.NewName, f.OldName)
		if c.Old, err = s.file(Hash(f.OldOIDPrefix), filemode.FileMode(f.OldMode)); err != nil {
			return nil, fmt.Errorf("the version of %s that the patch was made from: %w", c.Path, err)
		}
		if f.IsDelete {
			continue
		}
		var data bytes.Buffer
		if err := gitdiff.Apply(&data, bytes.NewReader(c.Old.Data), f); err != nil {
			return nil, fmt.Errorf("the patch of %s: %w", c.Path, err)
		}
		mode := filemode.FileMode(cmp.Or(f.NewMode, f.OldMode)) // go-gitdiff leaves modes in git's notation
		c.New = NewFile(data.Bytes(), fsMode(mode))
		if c.New.Hash != Hash(f.NewOIDPrefix) {
			return nil, fmt.Errorf("the patch of %s does not give the content that it names", c.Path)
		}
	}
	return changes, nil
}
