package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers lists the parts of the source from the top down. A package belongs to the layer that names it or
// the nearest folder above it. It may import its own layer and those in later rows, but not one beside it.
var layers = [][]string{
	{"cmd"},
	{"chatapi"},
	{"daemon/doctor", "daemon/eval", "daemon/daemontest"},
	{"daemon"},
	{"daemon/assistant", "daemon/guard", "daemon/setup", "daemon/upgrade"},
	{"daemon/gate", "daemon/llm"},
	{"daemon/home"},
	{"critic", "gitops", "runner"},
	{"configs"},
	{"texts", "daemon/wake"},
}

// layerOf returns a package's layer and that layer's row, or -1. Every package under daemon/ has to be listed.
func layerOf(pkg string) (layer string, row int) {
	for layer = pkg; layer != "." && (layer != "daemon" || layer == pkg); layer = path.Dir(layer) {
		row = slices.IndexFunc(layers, func(names []string) bool { return slices.Contains(names, layer) })
		if row >= 0 {
			return layer, row
		}
	}
	return "", -1
}

// whyNot says why a package must not import another, or returns "".
func whyNot(pkg, imported string) string {
	layer, row := layerOf(pkg)
	ours, isOurs := strings.CutPrefix(imported, "assent/")
	theirs, theirRow := layerOf(ours)
	switch {
	case layer == "critic" && slices.Contains([]string{"os", "os/exec", "net/http"}, imported):
		return "the critic does no I/O of its own"
	case !isOurs:
		return ""
	case strings.HasSuffix(ours, "test") && !strings.HasSuffix(pkg, "test"):
		return "that is for tests"
	case (layer == "gitops" || layer == "runner") && theirs == "configs":
		return "git and processes know nothing of settings"
	case theirs != layer && theirRow <= row:
		return "imports run downwards"
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	t.Parallel()
	err := fs.WalkDir(os.DirFS("../.."), ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "node_modules" || path.Base(name) == "testdata" {
			return fs.SkipDir
		}
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		if _, row := layerOf(path.Dir(name)); row < 0 {
			t.Errorf("%s is in no known layer", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
		for _, spec := range file.Imports {
			if why := whyNot(path.Dir(name), strings.Trim(spec.Path.Value, `"`)); why != "" {
				t.Errorf("%s imports %s: %s", name, spec.Path.Value, why)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheThreePartsAreKeptApart(t *testing.T) {
	t.Parallel()
	const gate, assistant, guard = "daemon/gate/card", "daemon/assistant/tools", "daemon/guard/hooks"
	for _, pkg := range []string{gate, assistant, guard} {
		for _, imported := range []string{gate, assistant, guard, "daemon"} {
			if got, want := whyNot(pkg, "assent/"+imported) == "", imported == pkg || imported == gate; got != want {
				t.Errorf("%s may import %s: got %t, want %t", pkg, imported, got, want)
			}
		}
	}
}
