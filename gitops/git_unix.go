//go:build unix

package gitops

import (
	"os"
	"os/exec"
	"syscall"
)

// detach gives git a process group of its own, so that Ctrl-C does not stop it
// half way through a write. A cancelled git gets SIGTERM, on which it removes
// its lock files.
func detach(cmd *exec.Cmd, lock *os.File) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	if lock != nil {
		cmd.ExtraFiles = []*os.File{lock}
	}
}
