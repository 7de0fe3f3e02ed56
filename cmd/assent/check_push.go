package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"assent/daemon/gate/check"
	"assent/gitops"
	"assent/texts"
)

// checkPushes judges each branch that a pre-push hook is told of. args are the hook's own.
func (c *console) checkPushes(ctx context.Context, repo *gitops.Repo, f checkFlags, args []string) error {
	pushes, err := c.readPushes(args)
	if err != nil {
		return err
	}
	var result error
	for _, push := range pushes {
		branch, isBranch := strings.CutPrefix(push.Ref, "refs/heads/")
		isDeletion := strings.Trim(push.New, "0") == ""
		if !isBranch || isDeletion {
			continue
		}
		c.printf("Pushing to %s:\n", texts.OneLine(branch))
		target, err := check.Pushed(ctx, repo, push)
		if err == nil {
			err = c.judge(ctx, repo, target, f)
		}
		switch {
		case errors.Is(err, check.ErrNoBase):
			c.printf("Nothing was judged, since %v.\n", err)
		case errors.Is(err, errReported):
			result = err
		case err != nil:
			return err
		}
	}
	return result
}

// readPushes returns what is being pushed. git gives a hook a line for each ref on standard input. The program
// pre-commit reads those itself, and passes on one of them in variables.
func (c *console) readPushes(args []string) (pushes []check.Push, err error) {
	if len(args) == 0 && os.Getenv("PRE_COMMIT") != "" {
		return []check.Push{{ // `pre-commit run` sets none of these
			Remote: cmp.Or(os.Getenv("PRE_COMMIT_REMOTE_NAME"), "origin"),
			Ref:    cmp.Or(os.Getenv("PRE_COMMIT_REMOTE_BRANCH"), "refs/heads/HEAD"),
			Old:    os.Getenv("PRE_COMMIT_FROM_REF"),
			New:    cmp.Or(os.Getenv("PRE_COMMIT_TO_REF"), os.Getenv("PRE_COMMIT_LOCAL_BRANCH"), "HEAD"),
		}}, nil
	}
	misuse := usagef(`--pushed is for a pre-push hook, which passes on git's input and arguments: --pushed "$@"`)
	if len(args) == 0 || isTerminal(c.in) {
		return nil, misuse
	}
	input, err := io.ReadAll(c.in)
	for line := range strings.Lines(string(input)) {
		fields := strings.Fields(line) // the first is the revision as it was typed, which may have spaces
		if len(fields) < 4 {
			return nil, misuse
		}
		fields = fields[len(fields)-3:]
		pushes = append(pushes, check.Push{Remote: args[0], New: fields[0], Ref: fields[1], Old: fields[2]})
	}
	return pushes, err
}
