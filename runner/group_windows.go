package runner

import (
	"fmt"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// members is a job object, whose processes Windows ends when its last handle is closed.
// The program joins it just after it starts, so a child that it starts at once can be missed.
type members struct{ job windows.Handle }

func startMembers(cmd *exec.Cmd) (*members, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, fmt.Errorf("making a job object: %w", err)
	}
	m := &members{job}
	if err := cmd.Start(); err != nil {
		m.kill()
		return nil, err
	}
	if err := m.add(cmd.Process.Pid); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		m.kill()
		return nil, fmt.Errorf("adding it to a job object: %w", err)
	}
	return m, nil
}

func (m *members) add(pid int) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(m.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.Close(process)
	return windows.AssignProcessToJobObject(m.job, process)
}

// terminate kills the processes at once, since Windows has no SIGTERM.
func (m *members) terminate() { _ = windows.TerminateJobObject(m.job, 1) }

func (m *members) kill() { _ = windows.CloseHandle(m.job) }
