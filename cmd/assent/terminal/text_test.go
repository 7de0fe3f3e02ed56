package terminal

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func paint(lines []Line, styled bool) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(strings.TrimRight(line.Paint(styled), " ") + "\n")
	}
	return out.String()
}

func TestNoTextCanSteerTheTerminal(t *testing.T) {
	const hostile = "a\x1b[2J\rb\u202e\u009b\té\r\n"
	for _, lines := range [][]Line{
		Markdown(hostile+"&#27;[1A `\x1b]0;x\a` [a](https://x/\x1b)\n```\x1b\n\x1b\n```", 40),
		Diff("diff --git \"a/\\x1b\" \"b/\\x1b\"\n\x1b\n@@ -1 +1 @@\n-" + hostile + "+\x1b[8m\n"),
	} {
		bare := regexp.MustCompile("\x1b\\[[0-79;]+m").ReplaceAllString(paint(lines, true), "")
		if strings.ContainsAny(bare, "\x1b\a\r\u009b\u202e") {
			t.Errorf("got %q", bare)
		}
	}
}

func TestWrappingKeepsEveryLetterAndTheWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"a", "word", " ", "  ", "\n", "日本語", "👩‍👧", "é", strings.Repeat("x", 30), "-", "\t"}
	for range 500 {
		var line Line
		for range random.IntN(20) {
			line = append(line, Piece{[]Style{Plain, Bold}[random.IntN(2)], parts[random.IntN(len(parts))]})
		}
		width := 4 + random.IntN(20)
		lines := line.Wrap(width)
		squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
		for _, l := range lines {
			if l.Width() > width || squeeze(paint(lines, false)) != squeeze(line.Paint(false)) {
				t.Fatalf("%q at %d is %q", line, width, lines)
			}
		}
	}
}

func TestMarkdownIsLaidOut(t *testing.T) {
	got := paint(
		Markdown("# Plan\n\n3. one **two** three four five\n   - [link](https://a.b)\n\n> said\n\n|a|日本|\n|-|-|\n"+
			"|long|b|\n\n```go\nif x {\n\ty\n}\n```", 26), false)
	want := "Plan\n\n3. one two three four five\n   • link (https://a.b)\n\n│ said\n\na    │ 日本\nlong │ b\n\n" +
		"  if x {\n      y\n  }\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestADiffHasItsChangedWordsInReverse(t *testing.T) {
	got := paint(Diff("diff --git a/a.md b/a.md\n@@ -7 +7 @@\n-be very brief\n+be very kind\n"), true)
	if !strings.Contains(got, "\x1b[31;7mbrief\x1b[0m") ||
		!strings.Contains(got, "\x1b[32mbe very \x1b[0m\x1b[32;7mkind") {
		t.Errorf("got %q", got)
	}
}
