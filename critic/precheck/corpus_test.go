package precheck

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"assent/texts"
)

var corpus = flag.String("corpus", "", "folders of published text and code, separated by commas, to count vetoes on")

// This test is opt-in. It proposes each text file as a new one, and again in place
// of other text, where any line that looks like a placeholder is taken for one.
// Two versions of a file in a Go module cache also make an edit that was accepted.
// The limits are a little over the figures in docs/gate.md. So that a pre-check which vetoes
// nothing cannot pass, the second half of each long file is also replaced by a placeholder.
func TestPublishedFilesAreSeldomVetoed(t *testing.T) {
	if *corpus == "" {
		t.Skip("give -corpus to run it")
	}
	tried, vetoed := map[string]int{}, map[string]int{}
	judge := func(kind string, base, change files) bool {
		tried[kind]++
		v := Check(proposal(base, change))
		if v != nil {
			vetoed[kind]++
			t.Logf("%s: %s: %.240s", kind, v.Rule, v)
		}
		return v == nil
	}
	elided, caught := 0, 0
	version, earlier := regexp.MustCompile(`@v[^/]+`), map[string]string{}
	for root := range strings.SplitSeq(*corpus, ",") {
		err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
			isSkipped := strings.Contains(path, "/testdata/") || strings.Contains(path, "/cache/download/")
			if err != nil || !d.Type().IsRegular() || isSkipped {
				return err
			}
			data, err := os.ReadFile(path)
			if err != nil || len(data) > MaxBytes || !texts.IsText(data) {
				return err
			}
			name := "src/" + strings.ReplaceAll(strings.TrimPrefix(path, root+"/"), "node_modules/", "")
			if judge("new files", nil, files{name: string(data)}) {
				judge("rewrites", files{name: "Other text.\n"}, files{name: string(data)})
				if lines := strings.SplitAfter(string(data), "\n"); nonBlankLines(string(data)) >= longFile {
					half := strings.Join(lines[:len(lines)/2], "") + "... rest of the file unchanged ...\n"
					elided++
					v := Check(proposal(files{name: string(data)}, files{name: half}))
					if v != nil && v.Rule == "elision" {
						caught++
					}
				}
			}
			key := version.ReplaceAllString(path, "")
			if old, err := os.ReadFile(earlier[key]); err == nil && string(old) != string(data) {
				judge("edits", files{name: string(old)}, files{name: string(data)})
			}
			earlier[key] = path
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for kind, limit := range map[string]int{"new files": 10, "rewrites": 1, "edits": 1} {
		t.Logf("%d of %d %s were vetoed", vetoed[kind], tried[kind], kind)
		if vetoed[kind]*10_000 > limit*tried[kind] {
			t.Errorf("that is more than %d in 10,000 %s", limit, kind)
		}
	}
	t.Logf("%d of %d placeholders were vetoed", caught, elided)
	if elided < 1000 || 100*caught < 95*elided {
		t.Error("want at least 1,000 long files, and a veto of 95% of their placeholders")
	}
}
