package change

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"assent/gitops"
)

const clash = "(a conflict)"

func TestChangesThatDoNotClashMerge(t *testing.T) {
	for _, c := range []struct{ name, path, base, main, proposed, want string }{
		{"neighbouring lines", "a.md", "a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\n", "A\nB\nc\n"},
		{"a line between two others", "a.md", "a\nb\nc\n", "A\nb\nC\n", "a\nB\nc\n", "A\nB\nC\n"},
		{"two additions at one place", "a.md", "a\nb\n", "a\n1\nb\n", "a\n2\nb\n", "a\n1\n2\nb\n"},
		{"the same addition", "a.md", "a\nb\n", "a\n1\nB\n", "a\n1\nb\n", "a\n1\nB\n"},
		{"a removal beside a rewording", "a.md", "a\nb\nc\n", "a\nc\n", "a\nb\nC\n", "a\nC\n"},
		{"an addition beside a rewording", "a.md", "a\nb\n", "A\nb\n", "a\n1\nb\n", "A\n1\nb\n"},
		{"the same line", "a.md", "a\nb\n", "a\n1\n", "a\n2\n", clash},
		{"a removal of what is reworded", "a.md", "a\nb\nc\n", "a\nc\n", "a\nB\nc\n", clash},

		{"two settings", "assent.yaml", "model:\n  name: a # ours\n  temperature: 1\n",
			"model:\n  name: b # ours\n  temperature: 1\n", "model:\n  name: a # ours\n  temperature: 0.5\n",
			"model:\n  name: b # ours\n  temperature: 0.5\n"},
		{"each adds a setting", "assent.yaml", "# Mine\nplaybook: main\n",
			"# Mine\nplaybook: main\nmodel:\n  name: b\n", "# Mine\nplaybook: main\nmodel:\n  temperature: 0.5\n",
			"# Mine\nplaybook: main\nmodel:\n  name: b\n  temperature: 0.5\n"},
		{"two settings on one line", "assent.yaml", "model: {name: a, temperature: 1}\n",
			"model: {name: b, temperature: 1}\n", "model: {name: a, temperature: 2}\n",
			"model: {name: b, temperature: 2}\n"},
		{"one setting, in two places", "assent.yaml", "playbook: main\n",
			"model: {name: a}\nplaybook: main\n", "playbook: main\nmodel.name: b\n", clash},

		{"two keys on one line", "a.json", `{"a": 1, "b": 2}` + "\n", `{"a": 3, "b": 2}` + "\n",
			`{"a": 1, "b": 4}` + "\n", `{"a": 3, "b": 4}` + "\n"},
		{"each adds a key", "a.json", "{\n  \"a\": 1\n}\n", "{\n  \"a\": 1,\n  \"b\": 2\n}\n",
			"{\n  \"a\": 1,\n  \"c\": 3\n}\n", "{\n  \"a\": 1,\n  \"b\": 2,\n  \"c\": 3\n}\n"},
		{"each adds an item", "a.json", "{\"a\": [\n  1\n]}\n", "{\"a\": [\n  1,\n  2\n]}\n",
			"{\"a\": [\n  1,\n  3\n]}\n", "{\"a\": [\n  1,\n  2,\n  3\n]}\n"},
		{"comments and a final comma", "a.jsonc", "{\n  \"a\": 1,\n}\n", "{\n  // why\n  \"a\": 2,\n}\n",
			"{\n  \"a\": 1,\n  \"b\": 2,\n}\n", "{\n  // why\n  \"a\": 2,\n  \"b\": 2,\n}\n"},
		{"one key, in two places", "a.json", "{\n\"a\": 1,\n\"z\": 1\n}\n", "{\n\"b\": 1,\n\"a\": 1,\n\"z\": 1\n}\n",
			"{\n\"a\": 1,\n\"z\": 1,\n\"b\": 2\n}\n", clash},
		{"a removed key that is changed", "a.json", `{"a": 1, "b": 2}` + "\n", `{"a": 1}` + "\n",
			`{"a": 1, "b": 3}` + "\n", clash},
	} {
		for style, save := range map[string]func(string) string{
			"plain":            func(s string) string { return s },
			"from Windows":     func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
			"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		} {
			file := func(text string) gitops.File { return gitops.NewFile([]byte(save(text)), 0) }
			got, clean, err := mergeFile(t.Context(), nil, c.path, file(c.base), file(c.main), file(c.proposed))
			if err != nil || clean != (c.want != clash) || clean && string(got.Data) != save(c.want) {
				t.Errorf("%s, %s: got %q, clean: %t, %v", c.name, style, got.Data, clean, err)
			}
		}
	}
}

// Each line is left, reworded or removed by one side at most, so the result is known beforehand.
func TestRandomEditsOfDifferentLinesMergeOrConflictButNeverGoWrong(t *testing.T) {
	random, merged := rand.New(rand.NewPCG(3, 4)), 0
	const rounds = 2000
	for range rounds {
		var base, want string
		var sides [2]string
		for i := range 1 + random.IntN(8) {
			line := fmt.Sprintln("line", i)
			edited, by := []string{line, "new " + line, "new " + line, ""}[random.IntN(4)], random.IntN(2)
			base, want = base+line, want+edited
			sides[by], sides[1-by] = sides[by]+edited, sides[1-by]+line
		}
		if got, clean := mergeByLine(base, sides[0], sides[1]); clean && got != want {
			t.Fatalf("%q with %q gave %q", base, sides, got)
		} else if clean {
			merged++
		}
	}
	if merged != rounds {
		t.Errorf("%d of %d merged", merged, rounds)
	}
}
