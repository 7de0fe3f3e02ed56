package rank

import (
	"slices"
	"testing"
)

func TestLinesAreRankedByTheWordsThatTheyShare(t *testing.T) {
	lines := []string{
		"End every answer with a question.", "Suggest a wine with every recipe.", "List the steps of recipes.", "先给出结论",
	}
	for passage, want := range map[string][]string{
		"No more WINES in recipes": {lines[1], lines[2]}, "Always answer with a joke": nil, "不要结论": {lines[3]}, "": nil,
	} {
		if got := Lines(lines, passage); !slices.Equal(got, want) {
			t.Errorf("%q gives %q", passage, got)
		}
	}
}
