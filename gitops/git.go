package gitops

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"assent/texts"
)

// A git says how to run the git program. Nothing else in this package starts it.
type git struct {
	dir    string
	stdin  []byte
	env    []string
	config []string // as -c options
	lock   *os.File // git inherits it, so the lock is held until git exits, even if assent is killed
}

// pinned overrides the owner's configuration. Hooks are off because they would
// run inside the lock, where one that called assent would wait for ever.
var pinned = []string{
	"-c", "core.fsync=all",
	"-c", "core.hooksPath=" + os.DevNull,
	"-c", "core.fsmonitor=false",
	"-c", "core.filesRefLockTimeout=3000",
	"-c", "core.packedRefsTimeout=3000",
	"-c", "gc.autoDetach=false",
	"-c", "maintenance.auto=false",
}

// redirecting are the variables that would point git at another repository, as
// they do inside a hook, or change what a path means.
var redirecting = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_NAMESPACE", "GIT_CONFIG",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

func (g git) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", slices.Concat([]string{"-C", g.dir}, pinned, g.config, args)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(redirecting, name)
	})
	cmd.Env = append(cmd.Env, "LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_REPLACE_OBJECTS=1")
	cmd.Env = append(cmd.Env, g.env...)
	cmd.WaitDelay = 2 * time.Second
	detach(cmd, g.lock)
	return cmd
}

func (g git) run(ctx context.Context, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := g.command(ctx, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if g.stdin != nil {
		cmd.Stdin = bytes.NewReader(g.stdin)
	}
	err := cmd.Run()
	return stdout.Bytes(), explain(ctx, err, args[0], &stderr)
}

// interact starts git, lets talk write its input and read its output, and then closes the input. It returns
// talk's error if there is one, and otherwise git's.
func (g git) interact(ctx context.Context, talk func(in io.Writer, out *bufio.Scanner) error, args ...string) error {
	var stderr bytes.Buffer
	cmd := g.command(ctx, args...)
	cmd.Stderr = &stderr
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return explain(ctx, err, args[0], &stderr)
	}
	talkErr := talk(in, bufio.NewScanner(out))
	_ = in.Close()
	return cmp.Or(talkErr, explain(ctx, cmd.Wait(), args[0], &stderr))
}

func explain(ctx context.Context, err error, verb string, stderr *bytes.Buffer) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git is not on PATH; assent needs git 2.36 or later")
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return &gitError{verb, strings.TrimSpace(stderr.String()), err}
}

func (g git) text(ctx context.Context, args ...string) (string, error) {
	out, err := g.run(ctx, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

func (g git) with(stdin []byte) git {
	g.stdin = stdin
	return g
}

type gitError struct {
	verb, stderr string
	err          error
}

func (e *gitError) Unwrap() error { return e.err }

func (e *gitError) Error() string {
	if e.stderr == "" {
		return fmt.Sprintf("git %s: %v", e.verb, e.err)
	}
	return fmt.Sprintf("git %s: %s", e.verb, strings.TrimPrefix(e.stderr, "fatal: "))
}

// failedWith reports whether err is from a git whose error output contains any of these words.
func failedWith(err error, words ...string) bool {
	e, ok := errors.AsType[*gitError](err)
	return ok && texts.ContainsAny(e.stderr, words...)
}

// exitCode returns git's exit status, or -1 if it was killed. For any other kind of error it returns 0.
func exitCode(err error) int {
	if e, ok := errors.AsType[*exec.ExitError](err); ok {
		return e.ExitCode()
	}
	return 0
}

func splitNull(out []byte) []string {
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
}

func joinNull(items []string) []byte { return []byte(strings.Join(items, "\x00")) }

// literal returns pathspecs that match exactly these paths, even if they contain * or start with a colon.
func literal(paths ...string) []string {
	specs := []string{"--"}
	for _, p := range paths {
		specs = append(specs, ":(literal)"+p)
	}
	return specs
}
