package change

import (
	"context"
	"strings"

	"assent/gitops"
)

// Contains reports whether the files already have all of changes.
func Contains(ctx context.Context, repo *gitops.Repo, files Files, changes []gitops.Change) (bool, error) {
	for _, c := range changes {
		current, err := files.File(c.Path)
		if err != nil {
			return false, err
		}
		if text, isAppend := Appended(c); isAppend {
			if !hasAppend(c.Old, current, text) {
				return false, nil
			}
		} else if lacksAnAddedLine(current, c) { // which spares most commits a run of git
			return false, nil
		} else if merged, clean, err := repo.MergeFile(ctx, c.Old, current, c.New); !clean || !merged.Equal(current) {
			return false, err
		}
	}
	return true, nil
}

func lacksAnAddedLine(current gitops.File, c gitops.Change) bool {
	known := map[string]bool{}
	for line := range strings.Lines(string(c.Old.Data) + "\n" + string(current.Data)) {
		known[strings.TrimSpace(line)] = true
	}
	for line := range strings.Lines(string(c.New.Data)) {
		if !known[strings.TrimSpace(line)] {
			return true
		}
	}
	return false
}
