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
