package runner

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

func candidates() []Containment { return nil }

func (Containment) layers(Job) []Layer { return []Layer{Environment, WallClock, OutputCap} }

func (Containment) execute(ctx context.Context, job Job, stdout, stderr io.Writer) (code int, err error) {
	cmd := exec.CommandContext(ctx, job.Args[0], job.Args[1:]...)
	cmd.Dir, cmd.Env = job.WorkDir, job.environ()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(job.Stdin), stdout, stderr
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	cmd.WaitDelay = time.Second
	if err := cmd.Run(); cmd.ProcessState == nil {
		return 1, err
	}
	return cmd.ProcessState.ExitCode(), nil
}

func defaultPATH() []string { return []string{filepath.Join(os.Getenv("SystemRoot"), "System32")} }
