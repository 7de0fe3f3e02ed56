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

// stepTimeout is long enough for a first build, with an empty cache, on a small machine.
const stepTimeout = 30 * time.Minute

// NewVerifier returns the gate's last stage, which builds and tests a proposed change to source, one at a time.
func NewVerifier(h *home.Home, containment func() runner.Containment) proposals.Verifier {
	turn := make(chan struct{}, 1)
	return func(ctx context.Context, subject proposals.Source) (bool, string, error) {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
		case <-ctx.Done():
			return false, "", ctx.Err()
		}
		v := &verification{Source: subject, home: h, containment: containment()}
		err := v.run(ctx)
		if f, failed := errors.AsType[sourceError](err); failed {
			return false, string(f), nil
		}
		return err == nil, strings.Join(v.passed, "; "), err
	}
}

type verification struct {
	proposals.Source
	home        *home.Home
	containment runner.Containment

	job    runner.Job // the settings that every step's job shares
	tree   string
	goTool string
	passed []string
}

func (v *verification) run(ctx context.Context) error {
	isCheckout, commands := v.Rules.IsCheckout(), v.Rules.Settings.Source.Verify
	if !isCheckout && !v.containment.Isolates() {
		return fmt.Errorf("%s would run unapproved code, which cannot be isolated here: %s",
			configs.SettingName("source.verify"), v.containment.Refused)
	}
	dir, remove, err := runner.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	v.job, v.tree = containedJob(v.home, dir, stepTimeout), filepath.Join(dir, "tree")
	v.job.WorkDir = v.tree
	if err := errors.Join(os.Mkdir(v.tree, 0o755), v.Base.Export(v.tree)); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(v.tree, "go.mod")); err == nil {
		if err := v.provideGo(ctx); err != nil {
			return err
		}
	}
	if err := gitops.Apply(v.tree, v.Changes); err != nil {
		return err
	}
	if isCheckout {
		if err := v.checkAssent(ctx); err != nil {
			return err
		}
	}
	if !v.containment.Isolates() {
		v.passed = append(v.passed,
			"nothing was tested or started, since that cannot be isolated here: "+v.containment.Refused)
		return nil
	}
	if len(commands) > 0 {
		v.job.Use(snippet.Toolchains()...)
	}
	for _, command := range commands {
		if err := v.step(ctx, command, "sh", "-c", command); err != nil {
			return err
		}
	}
	return nil
}

// provideGo downloads main's modules, and gives the job the Go toolchain. It runs before the proposal's changes
// are applied, so that a proposal cannot choose what is downloaded. Later steps have no network.
func (v *verification) provideGo(ctx context.Context) error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("go is not on PATH; install it to have source verified")
	}
	v.Progress("getting the modules that main needs")
	_, _ = runGoAsOwner(ctx, v.tree, "list", "-e", "-deps", "-test", "./...") // a later step names any missing module
	out, err := runGoAsOwner(ctx, v.tree, "env", "GOROOT", "GOMODCACHE")
	if err != nil {
		return err
	}
	root, modules, _ := strings.Cut(strings.TrimSpace(out), "\n")
	cache, err := v.containment.Cache("verify-go")
	if err != nil {
		return err
	}
	v.goTool = filepath.Join(root, "bin", "go")
	v.job.Use(runner.Toolchain{Program: v.goTool, Paths: []string{root, modules}})
	v.job.Write = []string{cache}
	v.job.Env = slices.Concat(v.job.Env, goEnv,
		[]string{"GOCACHE=" + cache, "GOMODCACHE=" + modules, "GOPROXY=off", "GOTOOLCHAIN=local"})
	return nil
}

func (v *verification) checkAssent(ctx context.Context) error {
	binary := filepath.Join(v.job.Dir, "assent")
	if err := v.step(ctx, "build", append([]string{v.goTool}, buildArgs(binary, v.Base.Commit)...)...); err != nil {
		return err
	}
	if err := v.step(ctx, "vet", v.goTool, "vet", "./..."); err != nil || !v.containment.Isolates() {
		return err
	}
	// List the packages and probe the binary before running the tests, which could replace the tree or the binary.
	packages, err := v.affected(ctx)
	if err != nil {
		return err
	}
	v.Progress("boot probe")
	if err := probe(ctx, v.containment, v.home, binary, v.Base.Commit); err != nil {
		if f, failed := errors.AsType[sourceError](err); failed {
			return "the boot probe failed: " + f
		}
		return err
	}
	v.passed = append(v.passed, "boot probe")
	if len(packages) == 0 {
		return nil
	}
	name := "tests of " + strings.Join(packages, ", ")
	test := []string{v.goTool, "test", "-vet=off", "-failfast", "-timeout=20m"}
	return v.step(ctx, name, append(test, packages...)...)
}

func (v *verification) step(ctx context.Context, name string, args ...string) error {
	v.Progress(name)
	job := v.job
	job.Args = args
	r, err := v.containment.Run(ctx, job)
	output := strings.TrimSpace(r.Stderr + "\n" + r.Stdout)
	switch {
	case err != nil:
		return err
	case r.ExitCode == 0:
		v.passed = append(v.passed, name)
		return nil
	case r.TimedOut:
		return fmt.Errorf("%s did not end within %s", name, job.Time)
	case strings.Contains(output, "GOPROXY=off"):
		return fmt.Errorf("%s needs a module that is not in the owner's module cache, "+
			"and a trial downloads nothing:\n%s", name, output)
	case r.ExitCode == 127, isTransient(r.Stderr):
		return fmt.Errorf("%s could not run:\n%s", name, output)
	}
	return sourceError(fmt.Sprintf("%s failed:\n%s", name, cmp.Or(output, fmt.Sprint("exit code ", r.ExitCode))))
}
