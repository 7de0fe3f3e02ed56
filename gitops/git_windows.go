package gitops

import (
	"os"
	"os/exec"
	"syscall"
)

// detach keeps Ctrl-C from stopping git half way through a write. A child
// cannot inherit a file lock on Windows.
func detach(cmd *exec.Cmd, _ *os.File) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
