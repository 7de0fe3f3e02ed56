package change

import (
	"context"
	"strings"

	"assent/gitops"
)

// Contains reports whether files already have all of changes, by the rules of git's merge.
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
		} else if lacksAnAddedLine(current, c) { // a quick test that saves most runs of git
			return false, nil
		} else if merged, clean, err := repo.MergeFile(ctx, c.Old, current, c.New); !clean || !merged.Equal(current) {
			return false, err
		}
	}
	return true, nil
}

// ContainsByLine is like [Contains], but also finds a change that has another on the very next line, which git
// calls a conflict. An error counts as false.
func ContainsByLine(ctx context.Context, repo *gitops.Repo, files Files, changes []gitops.Change) bool {
	if has, _ := Contains(ctx, repo, files, changes); has {
		return true
	}
	rest, conflict, err := Rebase(ctx, repo, changes, files)
	return err == nil && conflict == "" && len(rest) == 0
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
