//go:build unix

package gitops

import (
	"os"
	"os/exec"
	"syscall"
)

// detach gives git its own process group, so that Ctrl-C does not stop it half way through a write. A cancelled
// git gets SIGTERM, which makes it remove its lock files. Git inherits lock, if there is one.
func detach(cmd *exec.Cmd, lock *os.File) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	if lock != nil {
		cmd.ExtraFiles = []*os.File{lock}
	}
}
