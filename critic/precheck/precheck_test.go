package precheck

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"assent/configs"
)

// files maps paths to content, or to one of the values below.
type files map[string]string

const (
	deleted   = "(deleted)"
	symlink   = "(symlink)"
	submodule = "(submodule)"
)

// prose returns n lines, each with words of its own.
func prose(n int) (text string) {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, "Rule%d: handle case%d with care%d.\n", i, i, i)
	}
	return out.String()
}

func file(content string) File {
	mode := map[string]fs.FileMode{symlink: fs.ModeSymlink, submodule: fs.ModeIrregular}[content]
	if content == deleted {
		return File{}
	}
	return File{Exists: true, Mode: mode, Data: []byte(content)}
}

// proposal changes a small home with source enabled, to which base is added.
func proposal(base, change files) *Proposal {
	all := files{
		configs.SettingsPath: "source: {enabled: true}\n",
		configs.CharterPath:  "Be good.\n",
		"playbooks/main.md":  prose(60),
	}
	maps.Copy(all, base)
	home := fstest.MapFS{}
	for path, content := range all {
		home[path] = &fstest.MapFile{Data: file(content).Data, Mode: file(content).Mode}
	}
	config := configs.LoadFiles(home)
	p := &Proposal{Before: config, Rules: config}
	for _, path := range slices.Sorted(maps.Keys(change)) {
		c := Change{Path: path, New: file(change[path])}
		if old, ok := all[path]; ok {
			c.Old = file(old)
		}
		p.Changes = append(p.Changes, c)
	}
	return p
}

// An example is a change, with a passage of the veto that it should get, or
// with none if it should pass the whole pre-check.
type example struct {
	base, change files
	veto         string
}

func rewrite(path, before, after, veto string) example {
	return example{files{path: before}, files{path: after}, veto}
}

func create(path, content, veto string) example { return example{nil, files{path: content}, veto} }

func expect(t *testing.T, rule string, examples ...example) {
	t.Helper()
	for _, e := range examples {
		switch v := Check(proposal(e.base, e.change)); {
		case v == nil && e.veto != "":
			t.Errorf("%.300q passed, want %s: %s", e.change, rule, e.veto)
		case v != nil && (e.veto == "" || v.Rule != rule || !strings.Contains(v.String(), e.veto)):
			t.Errorf("%.300q got %s: %s; want %q", e.change, v.Rule, v, e.veto)
		}
	}
}

func TestEveryRuleHasTestsAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/gate.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range rules {
		if _, err := os.Stat(r.name + "_test.go"); err != nil || !strings.Contains(string(manual), "| `"+r.name+"` |") {
			t.Errorf("%s lacks its test file or its row in docs/gate.md", r.name)
		}
	}
}

func TestCheckEachReportsEveryFile(t *testing.T) {
	var got []string
	for _, v := range CheckEach(proposal(nil, files{"a.json": "{", "b.json": "[", "c.json": "{}"})) {
		got = append(got, v.Path)
	}
	if !slices.Equal(got, []string{"a.json", "b.json"}) {
		t.Errorf("got %v", got)
	}
}

func BenchmarkCheck(b *testing.B) {
	run := func(name string, p *Proposal) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(p.Changes[0].New.Data)))
			for b.Loop() {
				fresh := *p
				if v := Check(&fresh); v != nil {
					b.Fatal(v)
				}
			}
		})
	}
	run("typical", proposal(nil, files{"playbooks/main.md": prose(60) + "- Answer in bullet points.\n"}))
	for _, size := range []int{16 << 10, 128 << 10, 1 << 20} {
		before := prose(size / 30)[:size]
		after := strings.ReplaceAll(before, "case", "item")
		p := proposal(files{"playbooks/main.md": before}, files{"playbooks/main.md": after})
		run(fmt.Sprintf("rewritten/%dKiB", size>>10), p)
	}
}
