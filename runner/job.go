// Package runner runs child processes, and contains those that nobody has vetted.
//
// Containment is not a boundary against a determined attacker. A job shares the owner's kernel and can use any
// hole in it. Memory is limited for each process and disk for each file, not in total. On systems other than
// Linux, or where the kernel refuses, nothing hides the owner's files or the network.
//
// Containment is a set of layers, each of which stops one kind of accident by itself. [Best] finds the layers
// that this machine allows, and every [Result] lists them.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A Job is one contained run of a program. It inherits no environment.
type Job struct {
	Args     []string
	Dir      string // its own folder, which is also its HOME; see [Scratch]
	WorkDir  string // its working directory, Dir by default; it must be a folder that the job can see
	Env      []string
	Stdin    string
	Inherit  *os.File `json:"-"` // a file that the job gets as descriptor [InheritedFD]
	Programs []string // the folders of these programs come first in its PATH

	// Read and Write are the only paths that the job sees, besides Dir and the system's programs and libraries.
	Read, Write []string
	// Hide lists folders that the job must not see, even if they lie inside a visible one.
	Hide []string

	Limits
}

// InheritedFD is the descriptor of a job's Inherit.
const InheritedFD = 4

// Use lets the job see toolchains, and find them on its PATH.
func (j *Job) Use(toolchains ...Toolchain) {
	for _, t := range toolchains {
		j.Programs, j.Read = append(j.Programs, t.Program), append(j.Read, t.Paths...)
	}
}

// Limits are the most that a job may use.
type Limits struct {
	Time      time.Duration
	Memory    uint64 // bytes, for each process
	FileSize  uint64 // bytes, for each file
	Processes uint64 // each thread counts as one
	Output    int    // bytes kept of each stream
}

// A Result is how a job ended.
type Result struct {
	Stdout    string  `json:"stdout"`
	Stderr    string  `json:"stderr"`
	ExitCode  int     `json:"exit_code"` // 128 plus the signal's number, if a signal ended it
	TimedOut  bool    `json:"timed_out"`
	Truncated bool    `json:"truncated"`
	Layers    []Layer `json:"layers"`
	Flooded   bool    `json:"-"` // it was killed for writing too much output
}

var (
	errTimedOut = errors.New("timed out")
	errFlooded  = errors.New("flooded")
)

// Run runs a job and waits for it. It returns an error only if the job could not be started or ctx ended. A
// program that fails gives a Result with its exit code.
func (c Containment) Run(ctx context.Context, job Job) (Result, error) {
	job.WorkDir = cmp.Or(job.WorkDir, job.Dir)
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer time.AfterFunc(job.Time, func() { stop(errTimedOut) }).Stop()
	onFlood := func() { stop(errFlooded) }
	stdout, stderr := &capture{keep: job.Output, onFlood: onFlood}, &capture{keep: job.Output, onFlood: onFlood}

	// Pdeathsig kills the child when the thread that started it ends, so keep this thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	code, err := c.execute(running, job, stdout, stderr)
	cause := context.Cause(running)
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case err != nil && cause == nil:
		return Result{}, fmt.Errorf("starting %s: %w", filepath.Base(job.Args[0]), err)
	}
	return Result{
		Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: code, Layers: c.layers(job),
		TimedOut: errors.Is(cause, errTimedOut), Flooded: errors.Is(cause, errFlooded),
		Truncated: stdout.isTruncated() || stderr.isTruncated(),
	}, nil
}

// environ returns the job's environment. Its own variables come last, so they override the rest.
func (j Job) environ() []string {
	var path []string
	for _, program := range j.Programs {
		if dir := filepath.Dir(program); !slices.Contains(defaultPATH(), dir) { // those come last
			path = append(path, dir)
		}
	}
	path = append(path, defaultPATH()...)
	env := []string{
		"HOME=" + j.Dir, "TMPDIR=" + j.Dir, "LANG=C.UTF-8", "PATH=" + strings.Join(path, string(os.PathListSeparator)),
	}
	if runtime.GOOS == "windows" {
		env = append(env, "USERPROFILE="+j.Dir, "TEMP="+j.Dir, "TMP="+j.Dir)
	}
	return append(env, j.Env...)
}
