package render

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"assent/gitops"
)

func patch(path, before, after string) string {
	return gitops.Change{
		Path: path, Old: gitops.NewFile([]byte(before), 0), New: gitops.NewFile([]byte(after), 0),
	}.Patch()
}

func TestADiffIsHighlightedAndItsChangedWordsAreMarked(t *testing.T) {
	var got string
	files := Diff(patch("a b.go", "/* one\ntwo */\nreturn \"old\", 1\n", "/* one\ntwo */\nreturn \"new\", 1\n"))
	for _, l := range files[0].Hunks[0] {
		got += fmt.Sprintln(l.Op, l.Old, l.New, l.Spans)
	}
	want := `  1 1 [{/* one comment false}]
  2 2 [{two */ comment false}]
- 3 0 [{return keyword false} {   false} {" string false} {old string true} ` +
		`{" string false} {,   false} {1 number false}]
+ 0 3 [{return keyword false} {   false} {" string false} {new string true} ` +
		`{" string false} {,   false} {1 number false}]
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestTheHeaderNamesThePathAndAnyChangeOfMode(t *testing.T) {
	for _, path := range []string{"a b/c.md", "quo\"te", "new\nline", "日本.md"} {
		c := gitops.Change{Path: path, Old: gitops.NewFile([]byte("x"), 0), New: gitops.NewFile([]byte("x"), 0o755)}
		if f := Diff(c.Patch())[0]; f.Path != path || fmt.Sprint(f.Notes) != "[old mode 100644 new mode 100755]" {
			t.Errorf("%q is %+v", path, f)
		}
	}
}

func TestEveryLineOfAPatchIsShownAsItIs(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	parts := []string{
		"\n", "\n", " ", "if", "x", "\"", "/*", "*/", "#", "é日本", "\r",
		"@@ ", "-- a", "++ b", "diff --git a/x b/x", "'", "12", "key:",
	}
	text := func() (all string) {
		for range random.IntN(30) {
			all += parts[random.IntN(len(parts))]
		}
		return all
	}
	for i := range 1500 {
		shared := text()
		given := patch("f."+strings.Fields(languages[i%len(languages)].names)[0], shared+text(), shared+text())
		var want, got string
		for line := range strings.Lines(given[max(strings.Index(given, "\n@@")+1, 0):]) {
			if strings.Contains(given, "\n@@") && !strings.HasPrefix(line, "@@") {
				want += line
			}
		}
		for _, hunk := range Diff(given)[0].Hunks {
			for _, l := range hunk {
				got += l.Op + l.text() + "\n"
				for _, span := range l.Spans {
					if !utf8.ValidString(span.Text) {
						t.Fatalf("%q cuts a character", span.Text)
					}
				}
			}
		}
		if got != want {
			t.Fatalf("%q is shown as %q", given, got)
		}
	}
}
