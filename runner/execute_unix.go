//go:build unix

package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// helperName is the argv[0] that makes this program act as the helper process. Go can run no code between fork
// and exec, so a job starts as the helper, which restricts itself and then execs the job.
const helperName = "assent-contain"

// A helperSpec tells the helper process which job to start, and how to contain it.
type helperSpec struct {
	Job Job
	Containment
}

// errorFD is the descriptor to which the helper writes why it could not start the job.
const errorFD = 3

// init runs the helper. An init function runs on the main thread, which the restrictions must be put on, and
// before most of the program has spent time on starting.
func init() {
	if len(os.Args) != 2 || os.Args[0] != helperName {
		return
	}
	syscall.CloseOnExec(errorFD)
	var spec helperSpec
	err := json.Unmarshal([]byte(os.Args[1]), &spec)
	if err == nil {
		err = spec.execJob()
	}
	fmt.Fprint(os.NewFile(errorFD, "complaints"), err)
	os.Exit(125)
}

func (spec helperSpec) execJob() error {
	env := os.Environ()
	var memory unix.Rlimit
	// Limit RLIMIT_DATA, since RLIMIT_AS would count address space that a runtime reserves and never uses.
	if err := unix.Getrlimit(unix.RLIMIT_DATA, &memory); err != nil {
		return err
	}
	// A shell stays as the job's parent, because the first process of a PID namespace ignores signals and has to
	// reap orphans. The shell also prints the name of a fatal signal, and sets the limit on memory, which the
	// helper itself may already exceed.
	script := fmt.Sprintf(`ulimit -d %d %s; "$@"; exit $?`, min(spec.Job.Memory, memory.Max)>>10, ifMemoryIsRefused)
	args := append([]string{"sh", "-c", script, "sh"}, spec.Job.Args...)
	limits := map[int]uint64{
		unix.RLIMIT_CORE:  0,
		unix.RLIMIT_CPU:   uint64(math.Ceil(spec.Job.Time.Seconds()))*cpusPerJob + 1,
		unix.RLIMIT_FSIZE: spec.Job.FileSize,
	}
	if err := spec.confine(limits); err != nil {
		return err
	}
	for resource, value := range limits {
		var limit unix.Rlimit
		err := unix.Getrlimit(resource, &limit)
		if err == nil {
			value = min(value, limit.Max)
			err = unix.Setrlimit(resource, &unix.Rlimit{Cur: value, Max: value})
		}
		if err != nil {
			return fmt.Errorf("setting resource limit %d: %w", resource, err)
		}
	}
	return fmt.Errorf("running /bin/sh: %w", syscall.Exec("/bin/sh", args, env))
}

// cpusPerJob times the job's time is its limit on CPU time, so that a process with several threads can use its
// whole time. That limit is a backstop, for a process that escapes being killed at the timeout.
const cpusPerJob = 4

func (c Containment) execute(ctx context.Context, job Job, stdout, stderr io.Writer) (code int, err error) {
	self, attributes, err := c.prepare(job)
	if err != nil {
		return 0, err
	}
	cmd := exec.CommandContext(ctx, self)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = job.WorkDir, job.environ(), attributes
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(job.Stdin), stdout, stderr
	cmd.SysProcAttr.Setsid = true // its own process group, to kill as a whole, and no controlling terminal
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 200 * time.Millisecond // for a child that keeps the streams open

	job.Stdin = "" // the helper inherits the input, which may be too long for an argument

	text, _ := json.Marshal(helperSpec{job, c}) // plain data always encodes
	errorReader, errorWriter, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer errorReader.Close()
	cmd.Args, cmd.ExtraFiles = []string{helperName, string(text)}, []*os.File{errorWriter, job.Inherit}
	err = cmd.Start()
	errorWriter.Close()
	if err != nil {
		return killed, err
	}
	errorText, _ := io.ReadAll(errorReader)
	if err := cmd.Wait(); cmd.ProcessState == nil {
		return killed, err
	}
	if !c.Namespaces {
		_ = cmd.Cancel() // kill any child that is left in the process group
	}
	if len(errorText) > 0 {
		return 0, errors.New(string(errorText))
	}
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return cmd.ProcessState.ExitCode(), nil
}

const killed = 128 + int(syscall.SIGKILL)

func defaultPATH() []string { return []string{"/usr/local/bin", "/usr/bin", "/bin"} }
