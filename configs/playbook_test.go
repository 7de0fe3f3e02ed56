package configs

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestPlaybooksLoadHoweverTheyAreSaved(t *testing.T) {
	const plain = "---\ndescription: Trips.\nlicense: MIT\n---\n\nPack light.\n"
	for name, text := range map[string]string{
		"plain":           plain,
		"byte-order mark": "\ufeff" + plain,
		"CRLF":            strings.ReplaceAll(plain, "\n", "\r\n"),
		"UTF-16":          utf16(t, plain),
		"another case":    strings.Replace(plain, "description", "Description", 1),
		"padded markers":  "\n" + strings.ReplaceAll(plain, "---", "--- "),
		"a comment first": strings.Replace(plain, "---\n", "---\n# note\n", 1),
	} {
		p, err := ReadPlaybook(fstest.MapFS{"skills/trip/SKILL.md": {Data: []byte(text)}}, "skills/trip/SKILL.md")
		if want := (Playbook{"trip", "skills/trip/SKILL.md", "Trips.", "Pack light."}); err != nil || p != want {
			t.Errorf("%s: %+v, %v", name, p, err)
		}
	}
}

func TestFrontMatterThatIsNotQuiteYAMLLoadsAsItWasMeant(t *testing.T) {
	p, err := ParsePlaybook("a.md", "---\ndescription: Use when: asked\nargument-hint: [a] [b]\n---\n")
	if err != nil || p.Description != "Use when: asked" {
		t.Errorf("%+v, %v", p, err)
	}
}

func TestAPlaybookNeedsNoFrontMatter(t *testing.T) {
	for _, text := range []string{
		"Pack light.", "---\nA rule above, and below.\n---\nMore.", "Title\n---\nkey: value",
	} {
		if p, err := ParsePlaybook("playbooks/a.md", text); err != nil || p.Instructions != text {
			t.Errorf("%q: %+v, %v", text, p, err)
		}
	}
}

func TestBrokenFrontMatterNamesItsLineInTheFile(t *testing.T) {
	for text, want := range map[string]string{
		"---\ndescription: a\nText.\n":               "a.md:1: the front matter that opens here never ends",
		"---\nname: a\n  b: c\n---\n":                "a.md:3: mapping values are not allowed",
		"---\ndescription: [a]\n---\n":               "a.md:2: description must be text",
		"---\ndescription: a\nDescription: b\n---\n": "a.md:3: description is already set",
	} {
		if _, err := ParsePlaybook("a.md", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestABrokenPlaybookThatIsNotActiveIsOnlyLeftOut(t *testing.T) {
	files := homeWith("")
	files["playbooks/bad.md"] = &fstest.MapFile{Data: []byte("---\na: [\n---\n")}
	files["skills/good/SKILL.md"] = &fstest.MapFile{Data: []byte("Fine.\n")}
	c := LoadFiles(files)
	others, skipped := c.Others()
	if len(c.Problems) != 0 || len(others) != 1 || others[0].Name != "good" || len(skipped) != 1 {
		t.Errorf("problems %v, others %v, skipped %v", c.Problems, others, skipped)
	}
}

func FuzzFrontMatter(f *testing.F) {
	for _, seed := range []string{
		"", "---\n", "---\n---", "---\ndescription: >\n  a\n  b\nx: {y: 1}\n...\nText", "---\n{a: b}\n---\n",
		"---\nRule.\n---\n",
	} {
		f.Add(seed, "Use when: a # b")
	}
	f.Fuzz(func(t *testing.T, text, description string) {
		if m, err := splitFrontMatter(text); err == nil && m.open+m.front+m.end+m.body != text {
			t.Fatalf("the parts %q do not add up", m)
		}
		before, err := ParsePlaybook("a.md", text)
		if err != nil || isBlank(description) {
			return
		}
		edited, err := PlaybookEdit{Description: description}.Apply(text)
		if err != nil {
			return
		}
		after, err := ParsePlaybook("a.md", edited)
		if err != nil || after.Instructions != before.Instructions ||
			after.Description != strings.TrimSpace(description) {
			t.Errorf("%q became %q: %+v, %v", text, edited, after, err)
		}
	})
}

// manyKeys returns n lines of YAML, each with a key of its own.
func manyKeys(n int, indent string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "%sk%d: v # a comment\n", indent, i)
	}
	return text.String()
}

func TestVeryManyKeysLoadAsFrontMatterAndAreRefusedElsewhere(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{manyKeys(maxKeys, ""), "nested:\n" + manyKeys(maxKeys, "  ")} {
		big, small := "---\n"+keys+"description: Big.\n---\nText.\n", "---\na: b\n---\nText.\n"
		if p, err := ParsePlaybook("playbooks/a.md", big); err != nil || p.Description != "Big." {
			t.Errorf("got %q, %v", p.Description, err)
		}
		if _, err := (PlaybookEdit{Instructions: big + "More.", Append: "Yet more."}).Apply(big); err != nil {
			t.Errorf("an edit that keeps the front matter: %v", err)
		}
		_, described := PlaybookEdit{Description: "New."}.Apply(big)
		_, mergedInto := PlaybookEdit{Instructions: small}.Apply(big)
		_, merged := PlaybookEdit{Instructions: big}.Apply(small)
		_, manyChanged := PlaybookEdit{Instructions: "---\n" + manyKeys(maxMergedKeys+1, "") + "---\n"}.Apply(small)
		loaded := LoadFiles(homeWith(keys + "playbook: main\n")).Problems.Err()
		for i, err := range []error{described, mergedInto, merged, manyChanged, loaded} {
			if err == nil || !strings.Contains(err.Error(), "over 1000") {
				t.Errorf("case %d: %.200v", i, err)
			}
		}
	}
}

// The time for each key should not grow with the number of keys.
func BenchmarkManyKeys(b *testing.B) {
	for _, n := range []int{2_000, 20_000, 200_000} {
		keys := manyKeys(n, "")
		text := "---\n" + keys + "---\nText.\n"
		for _, work := range []struct {
			name string
			run  func()
		}{
			{"playbook", func() { _, _ = ParsePlaybook("playbooks/a.md", text) }},
			{"syntax", func() { _ = CheckFrontMatter("a.md", text) }},
			{"settings", func() { LoadFiles(homeWith(keys)) }},
		} {
			b.Run(fmt.Sprint(work.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					work.run()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/key")
			})
		}
	}
}
