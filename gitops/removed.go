package gitops

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// A RemovedLine is a line that a commit has removed.
type RemovedLine struct {
	Text string    `json:"text"`
	Time time.Time `json:"time"`
}

// RemovedLines returns the lines that the commits in base..tip removed from the Markdown files in a folder. If
// base is not a commit in this repository, it reads all of tip's history. A commit counts only if each pattern
// matches a line of its message. Decode turns a file that git takes for binary into text.
func (r *Repo) RemovedLines(
	ctx context.Context, base, tip Hash, folder string, decode func([]byte) string, patterns ...string,
) (lines []RemovedLine, err error) {
	args := []string{
		"log", "--no-merges", "--full-history", "--patch", "--unified=0", "--full-index", "--no-renames",
		"--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--no-notes", "--ignore-missing",
		"--output-indicator-old=<", "--format=/%ct", "--extended-regexp", "--all-match", string(tip),
	}
	for _, pattern := range patterns {
		args = append(args, "--grep="+pattern)
	}
	if base.isFull() {
		args = append(args, "^"+string(base))
	}
	out, err := r.git().run(ctx, append(args, "--", ":(glob)"+folder+"/**/*.md")...)
	var at time.Time
	var before, after string
	for line := range strings.Lines(string(out)) {
		switch text := strings.TrimSpace(line[1:]); {
		case line[0] == '/':
			seconds, _ := strconv.ParseInt(text, 10, 64)
			at = time.Unix(seconds, 0).UTC()
		case line[0] == '<' && text != "":
			lines = append(lines, RemovedLine{text, at})
		case strings.HasPrefix(line, "index "):
			before, after, _ = strings.Cut(strings.Fields(line)[1], "..")
		case strings.HasPrefix(line, "Binary files "):
			oldFile, _ := r.file(Hash(before), filemode.Regular) // a blob that cannot be read counts as empty
			newFile, _ := r.file(Hash(after), filemode.Regular)
			newText := decode(newFile.Data)
			for old := range strings.Lines(decode(oldFile.Data)) {
				if old := strings.TrimSpace(old); !strings.Contains(newText, old) {
					lines = append(lines, RemovedLine{old, at})
				}
			}
		}
	}
	return lines, err
}
