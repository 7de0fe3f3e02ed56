package runner

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"syscall"
)

// members are the processes below a supervisor, which runs in the program's place and ends as the program does.
// See [supervise].
type members struct {
	orders *os.File // each byte written here is a signal for all the processes
}

func startMembers(cmd *exec.Cmd) (*members, error) {
	ordersOut, orders, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer ordersOut.Close()
	report, reportIn, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, orders.Close())
	}
	defer report.Close()

	path, args := cmd.Path, cmd.Args
	cmd.Path, cmd.Args = "/proc/self/exe", slices.Concat([]string{supervisorName, path}, args)
	cmd.ExtraFiles = []*os.File{ordersOut, reportIn}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that Ctrl-C reaches only assent
	err = cmd.Start()
	cmd.Path, cmd.Args = path, args
	reportIn.Close()
	if err != nil {
		orders.Close()
		return nil, err
	}
	if errno, _ := io.ReadAll(report); len(errno) > 0 {
		orders.Close()
		_ = cmd.Wait() // only to reap it
		return nil, &fs.PathError{Op: "starting", Path: path, Err: syscall.Errno(errno[0])}
	}
	return &members{orders}, nil
}

// order has the supervisor signal every process. That fails only if it has ended, and then none is left.
func (m *members) order(signal syscall.Signal) { _, _ = m.orders.Write([]byte{byte(signal)}) }

func (m *members) terminate() { m.order(syscall.SIGTERM) }

func (m *members) kill() {
	m.order(syscall.SIGKILL)
	m.orders.Close()
}
