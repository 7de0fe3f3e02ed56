package precheck

import (
	"path"
	"strings"
)

func checkConflict(e *Edit) *Veto {
	if isFixture(e.Path) || !strings.Contains(e.After, "<<<<<<<") && !strings.Contains(e.After, ">>>>>>>") {
		return nil
	}
	for _, l := range e.Added() {
		if !isConflictMarker(l.Text) || e.IsExample(l.Number) {
			continue
		}
		if path.Ext(e.Path) == ".go" && parseGo(e.Path, e.After) == nil {
			return nil // the file parses, so the marker is in a string or a comment
		}
		return veto(e.Path, l.Number, "this adds a merge-conflict marker; "+
			"keep the side that is right and remove the markers, or put an example in a code fence")
	}
	return nil
}

// isConflictMarker reports whether a line starts or ends a merge conflict. It ignores =======, which can
// underline a heading, and the SEARCH and REPLACE markers that prompts for coding agents describe.
func isConflictMarker(text string) bool {
	marker, label, _ := strings.Cut(text, " ")
	return (marker == "<<<<<<<" || marker == ">>>>>>>") && label != "SEARCH" && label != "REPLACE"
}
