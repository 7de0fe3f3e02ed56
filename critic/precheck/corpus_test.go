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
	for kind, n := range tried {
		if t.Logf("%d of %d %s were vetoed", vetoed[kind], n, kind); vetoed[kind]*1000 > n {
			t.Errorf("that is more than 1 in 1,000 %s", kind)
		}
	}
}
