package upgrade

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"assent/configs"
	"assent/gitops"
	"assent/runner"
	"assent/texts"
)

// goEnv is set for every go command. With -trimpath, builds in different temporary folders share the build cache.
var goEnv = []string{
	"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false",
	"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH,
}

func buildArgs(binary string, commit gitops.Hash) []string {
	stamp := "-ldflags=-X assent/daemon/upgrade.built=" + string(commit)
	return []string{"build", stamp, "-o", binary, "./" + path.Dir(configs.EntryPoint)}
}

// runGoAsOwner runs the go command uncontained, with the owner's caches and network. Use it only on source from main.
func runGoAsOwner(ctx context.Context, dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = dir, append(os.Environ(), goEnv...), &stderr, time.Second
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("go is not on PATH")
	} else if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, excerpt(stderr.String()))
	}
	return string(out), nil
}

func excerpt(output string) string { return fmt.Sprintf("%.3000s", strings.TrimSpace(output)) }

// isTransient reports whether go's output blames the machine and not the source, so a retry may work.
func isTransient(output string) bool {
	return texts.ContainsAny(output,
		"go is not on PATH", "no space left on device", "signal: killed", "out of memory",
		"read-only file system", "failed to initialize build cache",
		"dial tcp", "i/o timeout", "connection reset", "GOPROXY=off")
}

// compileAndProbe builds main's tip, and stores the binary in b if it passes the probe.
func (s *sourceState) compileAndProbe(ctx context.Context, b *Build) error {
	if !canRestart {
		return errors.New("assent cannot restart itself on " + runtime.GOOS + "; build it and start it yourself")
	}
	s.Log.Info().Str("commit", b.Commit.Short()).Msg("building the new source")
	dir, remove, err := runner.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	// The probed binary can write to its scratch folder, so the binary itself is kept elsewhere.
	draft := filepath.Join(b.dir, "draft", "assent")
	defer os.RemoveAll(filepath.Dir(draft))
	if err := errors.Join(os.MkdirAll(filepath.Dir(draft), 0o755), s.Tip.Export(dir)); err != nil {
		return err
	}
	if _, err := runGoAsOwner(ctx, dir, buildArgs(draft, b.Commit)...); err != nil && isTransient(err.Error()) {
		return err
	} else if err != nil {
		return sourceError("it does not build: " + err.Error())
	}
	if err := os.Chmod(draft, 0o755); err != nil { // the probe may run as another user
		return err
	}
	if err := probe(ctx, s.Containment(), s.Home, draft, b.Commit); err != nil {
		return err
	}
	binary, err := os.Open(draft)
	if err != nil {
		return err
	}
	if err := errors.Join(binary.Sync(), binary.Close()); err != nil {
		return err
	}
	return os.Rename(draft, b.binary())
}
