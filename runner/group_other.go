//go:build unix && !linux

package runner

import (
	"fmt"
	"os/exec"
	"syscall"
)

// watchdog is a shell script that kills its own process group when its input ends, which happens when assent
// dies.
const watchdog = `trap '' HUP TERM TTIN TTOU; read _; kill -s TERM 0; sleep 1; kill -s KILL 0`

// members is a process group. Its leader runs watchdog, and keeps the group's ID from being reused.
type members struct{ leader, program *exec.Cmd }

func startMembers(cmd *exec.Cmd) (*members, error) {
	leader := exec.Command("/bin/sh", "-c", watchdog)
	leader.Dir, leader.Env = "/", []string{"PATH=/usr/bin:/bin"}
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, err := leader.StdinPipe() // the pipe stays open until Wait
	if err == nil {
		err = leader.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("starting a process group: %w", err)
	}
	m := &members{leader, cmd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}
	if err := cmd.Start(); err != nil {
		m.kill()
		return nil, err
	}
	return m, nil
}

func (m *members) terminate() { _ = syscall.Kill(-m.leader.Process.Pid, syscall.SIGTERM) }

func (m *members) kill() {
	_ = syscall.Kill(-m.leader.Process.Pid, syscall.SIGKILL)
	_ = m.leader.Wait() // only to reap it
	if m.program.Process != nil {
		_ = m.program.Process.Kill() // in case it has left the group
	}
}
