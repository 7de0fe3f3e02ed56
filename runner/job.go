// Package runner runs child processes, and contains those that nobody has vetted.
//
// Containment is not a boundary against a determined attacker. The code shares
// the owner's kernel and can use any hole in it. Memory is limited for each
// process and disk for each file, not in total. Off Linux, or where the kernel
// refuses, nothing hides the owner's files or the network.
//
// It is a set of layers, each of which stops one kind of accident by itself.
// [Best] finds those that this machine grants, and every [Result] lists them.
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
	WorkDir  string // where it starts, if that is not Dir; it must be a folder that it sees
	Env      []string
	Stdin    string
	Inherit  *os.File `json:"-"` // which it gets as [InheritedFD]
	Programs []string // whose folders lead its PATH

	// Besides Dir and the system's programs and libraries, it sees only these.
	Read, Write []string
	// Hide stays out of sight even where it lies in something that is shown.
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

// Limits bound a job.
type Limits struct {
	Time      time.Duration
	Memory    uint64 // bytes, for each process
	FileSize  uint64 // bytes, for each file
	Processes uint64 // threads count
	Output    int    // bytes kept of each stream
}

// A Result is how a job ended.
type Result struct {
	Stdout    string  `json:"stdout"`
	Stderr    string  `json:"stderr"`
	ExitCode  int     `json:"exit_code"` // 128 and the signal's number, if one ended it
	TimedOut  bool    `json:"timed_out"`
	Truncated bool    `json:"truncated"`
	Layers    []Layer `json:"layers"`
	Flooded   bool    `json:"-"` // it was ended for writing without end
}

var (
	errTimedOut = errors.New("timed out")
	errFlooded  = errors.New("flooded")
)

// Run runs a job to its end. An error means that it could not be run, or that
// ctx ended; a program that fails is a result.
func (c Containment) Run(ctx context.Context, job Job) (Result, error) {
	job.WorkDir = cmp.Or(job.WorkDir, job.Dir)
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer time.AfterFunc(job.Time, func() { stop(errTimedOut) }).Stop()
	flood := func() { stop(errFlooded) }
	stdout, stderr := &capture{keep: job.Output, flood: flood}, &capture{keep: job.Output, flood: flood}

	// The kernel ties the child's life to the thread that starts it.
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
		Truncated: stdout.isCut() || stderr.isCut(),
	}, nil
}

// environ returns the job's environment. Its own variables come last, so they override the rest.
func (j Job) environ() []string {
	var path []string
	for _, program := range j.Programs {
		if dir := filepath.Dir(program); !slices.Contains(systemPath(), dir) { // or it would hide a later toolchain
			path = append(path, dir)
		}
	}
	path = append(path, systemPath()...)
	env := []string{
		"HOME=" + j.Dir, "TMPDIR=" + j.Dir, "LANG=C.UTF-8", "PATH=" + strings.Join(path, string(os.PathListSeparator)),
	}
	if runtime.GOOS == "windows" {
		env = append(env, "USERPROFILE="+j.Dir, "TEMP="+j.Dir, "TMP="+j.Dir)
	}
	return append(env, j.Env...)
}
