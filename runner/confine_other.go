//go:build unix && !linux

package runner

import (
	"os"
	"syscall"
)

func candidates() []Containment { return nil }

func (Containment) layers(Job) []Layer { return []Layer{Environment, WallClock, OutputCap, Rlimits} }

func (Containment) prepare(Job) (self string, attributes *syscall.SysProcAttr, err error) {
	self, err = os.Executable()
	return self, &syscall.SysProcAttr{}, err
}

func (helperSpec) confine(map[int]uint64) error { return nil }

// ifMemoryIsRefused follows `ulimit -d` in the job's shell script. The job runs even if that fails, because macOS
// refuses a limit below what the process has already reserved.
const ifMemoryIsRefused = "2>/dev/null"
