package upgrade

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"assent/daemon/home"
	"assent/gitops"
	"assent/runner"
)

const (
	bootTimeout = time.Minute
	// settleTime is how long a binary has to stay healthy.
	settleTime = 500 * time.Millisecond
)

// probe starts a binary as a contained daemon on a clone of the home, and checks that it reports itself healthy.
func probe(ctx context.Context, c runner.Containment, h *home.Home, binary string, commit gitops.Hash) error {
	dir, remove, err := runner.Scratch()
	if err != nil {
		return err
	}
	defer remove()
	version, err := h.Current(ctx)
	if err != nil {
		return err
	}
	copied := filepath.Join(dir, "home")
	if err := gitops.Clone(ctx, h.Repo.Dir(), copied, h.Branch); err != nil {
		return err
	}
	if _, err := home.Init(ctx, copied, ""); err != nil {
		return err
	}
	// The binary inherits its socket as after a restart, which tests that too. It is a Unix socket, because a TCP
	// socket could be used to reach the network.
	address := filepath.Join(filepath.Dir(dir), "socket")
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: address})
	if err != nil {
		return err
	}
	defer listener.Close()
	job := containedJob(h, dir, bootTimeout, binary, "serve", "--home", copied)
	job.Read = append(job.Read, binary)
	job.Env = append(job.Env, probeVariable+"=1", fmt.Sprint(socketVariable, "=", runner.InheritedFD))
	if job.Inherit, err = listener.File(); err != nil {
		return err
	}
	defer job.Inherit.Close()

	running, stop := context.WithCancel(ctx)
	defer stop()
	answer := make(chan error, 1)
	go func() {
		answer <- awaitHealth(running, address, commit, version.Fault == nil)
		stop()
	}()
	r, err := c.Run(running, job)
	stop()
	switch unhealthy := <-answer; {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.Canceled) && unhealthy == nil:
		return nil
	case errors.Is(err, context.Canceled):
		return sourceError("it starts, and is not healthy: " + unhealthy.Error())
	case err != nil:
		return err
	case r.TimedOut:
		return sourceError(fmt.Sprintf("it did not answer /healthz within %s:\n%s", bootTimeout, excerpt(r.Stderr)))
	}
	return sourceError(fmt.Sprintf("it ended at start, with exit code %d:\n%s", r.ExitCode, excerpt(r.Stderr)))
}

func awaitHealth(ctx context.Context, socket string, commit gitops.Hash, mustLoadTip bool) error {
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}
	transport := &http.Transport{DisableKeepAlives: true, DialContext: dial}
	for _, pause := range []time.Duration{settleTime, 0} {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://localhost/healthz", nil)
		if err != nil {
			return err
		}
		resp, err := transport.RoundTrip(req)
		if err != nil {
			time.Sleep(settleTime) // if it is exiting, its output explains more than this error
			return err
		}
		var health struct{ Status, Build string }
		err = json.NewDecoder(http.MaxBytesReader(nil, resp.Body, 1<<20)).Decode(&health)
		resp.Body.Close()
		switch {
		case err != nil || resp.StatusCode != http.StatusOK:
			return fmt.Errorf("/healthz answers with status %d, and not with its health", resp.StatusCode)
		case health.Build != string(commit):
			return fmt.Errorf("/healthz gives the build as %.50q, and not as the commit that the linker set",
				health.Build)
		case mustLoadTip && health.Status != "ok":
			return errors.New("it cannot load the settings or the playbooks that are in force")
		}
		time.Sleep(pause)
	}
	return nil
}

// containedJob returns a job that can run git, and cannot see the home.
func containedJob(h *home.Home, dir string, limit time.Duration, args ...string) runner.Job {
	job := runner.Job{
		Args: args, Dir: dir, Hide: h.Folders(),
		Limits: runner.Limits{Time: limit, Memory: 8 << 30, FileSize: 1 << 30, Processes: 4096, Output: 3000},
	}
	if git, err := exec.LookPath("git"); err == nil {
		tools, _ := runner.Locate(git) // without arguments, Locate cannot fail
		job.Use(tools)
	}
	return job
}

// IsProbe reports whether this process is a new build that was started only to check that it starts.
func IsProbe() bool { return os.Getenv(probeVariable) != "" }
