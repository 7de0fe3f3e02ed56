package change

import (
	"math/rand/v2"
	"strings"
	"testing"

	"assent/gitops"
)

// A digest is stored, so the short way to an append must give what the long way does.
func TestAnAppendIsTheSameInEveryStyleOfFile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (made string) {
		pieces := []string{"a", "b c", "\n", "\n", " ", "é", "\u00a0"}
		for range random.IntN(5) {
			made += pieces[random.IntN(len(pieces))]
		}
		return made + "\n"
	}
	for range 2000 {
		old := text()
		next := []string{old + text(), text() + old, text()}[random.IntN(3)]
		digest := func(style func(string) string) (string, bool) {
			file := func(s string) gitops.File { return gitops.NewFile([]byte(style(s)), 0) }
			changes := []gitops.Change{{Path: "a.md", Old: file(old), New: file(next)}}
			_, isAppend := Appended(changes[0])
			return Digest(changes), isAppend
		}
		plain, isAppend := digest(func(s string) string { return s })
		windows, isToo := digest(func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") })
		if isAppend != isToo || isAppend && plain != windows {
			t.Fatalf("%q to %q depends on the style", old, next)
		}
	}
}

func TestAChangeIsFoundInAFileWhereverItsLinesStand(t *testing.T) {
	file := func(text string) gitops.File { return gitops.NewFile([]byte(text), 0) }
	c := gitops.Change{Old: file("a\nb\n"), New: file("a\nc\nd\n")}
	for text, want := range map[string][2]bool{
		"a\nc\nd\n":           {true, true},
		"  d,\r\n}\r\nc\r\ne": {true, true},
		"a\nb\nc\nd\n":        {false, true},
		"a\nc\n":              {false, true},
		"a\nb\n":              {false, false},
		"a\n":                 {false, false},
	} {
		if got := [2]bool{HasAll(file(text), c), HasAny(file(text), c)}; got != want {
			t.Errorf("%q has all and any of it: %v, want %v", text, got, want)
		}
	}
	removal := gitops.Change{Old: c.Old, New: file("a\n")}
	if !HasAny(file("z\na\n"), removal) || HasAny(c.Old, removal) {
		t.Error("a removal is not told by the line that is missing")
	}
}
