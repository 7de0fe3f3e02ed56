package gitops

import (
	"context"
	"strconv"
	"strings"
	"time"
)

// A Gone is a line that a commit has removed.
type Gone struct {
	Text string    `json:"text"`
	Time time.Time `json:"time"`
}

// RemovedLines returns the lines that the commits since base have removed from the files under a path.
// A base that is no commit here excludes nothing.
func (r *Repo) RemovedLines(ctx context.Context, base, tip Hash, path string) (lines []Gone, err error) {
	args := []string{
		"log", "--first-parent", "--diff-merges=first-parent", "--patch", "--unified=0", "--text", "--no-renames",
		"--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--no-notes", "--ignore-missing",
		"--output-indicator-old=<", "--format=/%ct", string(tip),
	}
	if base.isWhole() {
		args = append(args, "^"+string(base))
	}
	out, err := r.git().run(ctx, append(append(args, "--"), literal(path)...)...)
	var at time.Time
	for line := range strings.Lines(string(out)) {
		if text := strings.TrimSpace(line[1:]); line[0] == '/' {
			seconds, _ := strconv.ParseInt(text, 10, 64)
			at = time.Unix(seconds, 0).UTC()
		} else if line[0] == '<' && text != "" {
			lines = append(lines, Gone{text, at})
		}
	}
	return lines, err
}
