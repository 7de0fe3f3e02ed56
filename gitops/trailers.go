package gitops

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
)

// IsPrivate reports whether only the branch that is checked out has HEAD, so that amending it troubles nobody.
func (r *Repo) IsHeadUnshared(ctx context.Context) bool {
	refs, err := r.git().text(ctx,
		"for-each-ref", "--contains=HEAD", "--format=%(HEAD)", "refs/heads", "refs/remotes", "refs/tags")
	return err == nil && refs == "*"
}

// AddTrailers commits some lines on HEAD, which must still be at tip: at the end of its message if amend
// holds, and else under a subject of their own. No file changes, and what is staged stays so. It is the
// owner's commit, so git signs it if they have asked for that, and may use the terminal.
func (r *Repo) AddTrailers(ctx context.Context, tip Hash, subject, trailers string, amend bool) error {
	c, err := r.Commit(tip)
	if head, _ := r.Resolve("HEAD"); err != nil || head != tip {
		return errors.Join(err, errors.New("the branch has moved since it was shown; try again"))
	}
	args, message := []string{"commit", "--quiet", "--only", "--allow-empty", "--cleanup=verbatim", "--file=-"}, subject
	if amend {
		args, message = append(args, "--amend"), strings.TrimRight(c.Message, "\n")
	}
	cmd := r.git().command(ctx, args...)
	cmd.SysProcAttr, cmd.Stdin, cmd.Stderr = nil, strings.NewReader(message+"\n\n"+trailers), os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("git commit: %w", err)
	}
	return nil
}
