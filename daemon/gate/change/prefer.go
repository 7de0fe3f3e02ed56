package change

import (
	"context"
	"path"
	"strings"

	"assent/gitops"
)

// Prefer makes in current the change from base to proposed, and lets current stand where the two
// conflict. It returns the lines of the result at which they do. Only Markdown is merged in part: any
// other file with a conflict stays as it is, and its line is 1.
func Prefer(
	ctx context.Context, repo *gitops.Repo, name string, base, current, proposed gitops.File,
) (merged string, conflicts []int, err error) {
	if path.Ext(name) != ".md" {
		f, clean, err := mergeFile(ctx, repo, name, base, current, proposed)
		if !clean {
			return lines(current), []int{1}, err
		}
		return lines(f), nil, err
	}
	for _, part := range mergeLines(lines(base), lines(current), lines(proposed)) {
		if part.Conflict {
			conflicts = append(conflicts, 1+strings.Count(merged, "\n"))
		}
		merged += part.Text + part.Main
	}
	return merged, conflicts, nil
}
