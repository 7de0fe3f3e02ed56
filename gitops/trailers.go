package gitops

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
)

// IsHeadUnshared reports whether HEAD is on no branch, remote branch or tag but the current branch. Amending it
// then rewrites nothing that anyone else has.
func (r *Repo) IsHeadUnshared(ctx context.Context) bool {
	refs, err := r.git().text(ctx,
		"for-each-ref", "--contains=HEAD", "--format=%(HEAD)", "refs/heads", "refs/remotes", "refs/tags")
	return err == nil && refs == "*"
}

// AddTrailers records trailers in a commit message. With amend it adds them to HEAD's message, and otherwise it
// makes an empty commit with the given subject. It fails if HEAD is not tip. Staged changes stay staged. The
// commit is the owner's, so git signs it if they have set that up, and may prompt on the terminal.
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
