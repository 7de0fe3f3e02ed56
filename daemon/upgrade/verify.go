package upgrade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/daemon/home"
	"assent/gitops"
	"assent/runner"
	"assent/runner/snippet"
)

// stepTime covers a first build, with nothing in the cache, on a small machine.
const stepTime = 30 * time.Minute

// NewVerifier returns the last stage of a home's gate. It verifies one change at a time.
func NewVerifier(h *home.Home, containment func() runner.Containment) proposals.Verifier {
	turn := make(chan struct{}, 1)
	return func(ctx context.Context, subject proposals.Source) (bool, string, error) {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
		case <-ctx.Done():
			return false, "", ctx.Err()
		}
		t := &verification{Source: subject, home: h, containment: containment()}
		err := t.run(ctx)
		if f, failed := errors.AsType[failure](err); failed {
			return false, string(f), nil
		}
		return err == nil, strings.Join(t.passed, "; "), err
	}
}

type verification struct {
	proposals.Source
	home        *home.Home
	containment runner.Containment

	job    runner.Job // what every step starts from
	tree   string
	goTool string
	passed []string
}

func (t *verification) run(ctx context.Context) error {
	isCheckout, commands := t.Rules.IsCheckout(), t.Rules.Settings.Source.Verify
	if !isCheckout && !t.containment.Isolates() {
		return fmt.Errorf("%s would run unapproved code, which cannot be isolated here: %s",
			configs.SettingName("source.verify"), t.containment.Refused)
	}
	dir, remove, err := runner.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	t.job, t.tree = containedJob(t.home, dir, stepTime), filepath.Join(dir, "tree")
	t.job.WorkDir = t.tree
	if err := errors.Join(os.Mkdir(t.tree, 0o755), t.Base.Export(t.tree)); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(t.tree, "go.mod")); err == nil {
		if err := t.provideGo(ctx); err != nil {
			return err
		}
	}
	if err := gitops.Apply(t.tree, t.Changes); err != nil {
		return err
	}
	if isCheckout {
		if err := t.checkAssent(ctx); err != nil {
			return err
		}
	}
	if !t.containment.Isolates() {
		t.passed = append(t.passed,
			"nothing was tested or started, since that cannot be isolated here: "+t.containment.Refused)
		return nil
	}
	if len(commands) > 0 {
		t.job.Use(snippet.Toolchains()...)
	}
	for _, command := range commands {
		if err := t.step(ctx, command, "sh", "-c", command); err != nil {
			return err
		}
	}
	return nil
}

// provideGo runs while the tree is still main's, so that a proposal cannot choose
// what is downloaded. The later steps have no network.
func (t *verification) provideGo(ctx context.Context) error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("go is not on PATH; install it to have source verified")
	}
	t.Progress("getting the modules that main needs")
	_, _ = runGoAsOwner(ctx, t.tree, "list", "-e", "-deps", "-test", "./...") // a later step names any missing module
	out, err := runGoAsOwner(ctx, t.tree, "env", "GOROOT", "GOMODCACHE")
	if err != nil {
		return err
	}
	root, modules, _ := strings.Cut(strings.TrimSpace(out), "\n")
	cache, err := t.containment.Cache("verify-go")
	if err != nil {
		return err
	}
	t.goTool = filepath.Join(root, "bin", "go")
	t.job.Use(runner.Toolchain{Program: t.goTool, Paths: []string{root, modules}})
	t.job.Write = []string{cache}
	t.job.Env = slices.Concat(t.job.Env, goEnv,
		[]string{"GOCACHE=" + cache, "GOMODCACHE=" + modules, "GOPROXY=off", "GOTOOLCHAIN=local"})
	return nil
}

func (t *verification) checkAssent(ctx context.Context) error {
	binary := filepath.Join(t.job.Dir, "assent")
	if err := t.step(ctx, "build", append([]string{t.goTool}, buildArgs(binary, t.Base.Commit)...)...); err != nil {
		return err
	}
	if err := t.step(ctx, "vet", t.goTool, "vet", "./..."); err != nil || !t.containment.Isolates() {
		return err
	}
	// Both come before the tests, which could put anything in the tree or in the binary's place.
	packages, err := t.affected(ctx)
	if err != nil {
		return err
	}
	t.Progress("boot probe")
	if err := probe(ctx, t.containment, t.home, binary, t.Base.Commit); err != nil {
		if f, failed := errors.AsType[failure](err); failed {
			return "the boot probe failed: " + f
		}
		return err
	}
	if t.passed = append(t.passed, "boot probe"); len(packages) == 0 {
		return nil
	}
	name := "tests of " + strings.Join(packages, ", ")
	test := []string{t.goTool, "test", "-vet=off", "-failfast", "-timeout=20m"}
	return t.step(ctx, name, append(test, packages...)...)
}

func (t *verification) step(ctx context.Context, name string, args ...string) error {
	t.Progress(name)
	job := t.job
	job.Args = args
	r, err := t.containment.Run(ctx, job)
	output := strings.TrimSpace(r.Stderr + "\n" + r.Stdout)
	switch {
	case err != nil:
		return err
	case r.ExitCode == 0:
		t.passed = append(t.passed, name)
		return nil
	case r.TimedOut:
		return fmt.Errorf("%s did not end within %s", name, job.Time)
	case strings.Contains(output, "GOPROXY=off"):
		return fmt.Errorf("%s needs a module that is not in the owner's module cache, "+
			"and a trial downloads nothing:\n%s", name, output)
	case r.ExitCode == 127, isTransient(r.Stderr):
		return fmt.Errorf("%s could not run:\n%s", name, output)
	}
	return failure(fmt.Sprintf("%s failed:\n%s", name, cmp.Or(output, fmt.Sprint("exit code ", r.ExitCode))))
}
