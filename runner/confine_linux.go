package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// candidates returns the containments to try, strongest first. Ubuntu and most containers refuse user
// namespaces to an ordinary program, but allow Landlock and seccomp.
func candidates() []Containment {
	all := []Containment{
		{Namespaces: true, AsNobody: true}, {Namespaces: true}, {Landlock: true, Seccomp: true}, {Seccomp: true},
	}
	return slices.DeleteFunc(all, func(c Containment) bool { return c.AsNobody && os.Geteuid() != 0 })
}

func (c Containment) layers(job Job) []Layer {
	return slices.DeleteFunc(slices.Clone(Layers), func(l Layer) bool {
		switch l {
		case ProcessLimit:
			return os.Geteuid() == 0 && !c.AsNobody
		case ProcessTree, Network:
			return !c.Namespaces && !c.Seccomp
		case Files: // Landlock cannot hide a path inside a folder that it allows
			return !c.Namespaces && (!c.Landlock || len(job.exposed()) > 0)
		}
		return false
	})
}

// systemPaths are what every job may read. The rest of /etc is left out, because it holds keys.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32",
	"/nix/store", "/gnu/store", "/home/linuxbrew/.linuxbrew",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime",
}

var devices = []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}

// exposed returns the paths at which a folder of j.Hide would be visible, because it lies in a readable folder.
func (j Job) exposed() (places []string) {
	for _, shown := range slices.Concat(systemPaths, j.Read) {
		for _, hidden := range j.Hide {
			if rest, inside := strings.CutPrefix(realPath(hidden)+"/", realPath(shown)+"/"); inside {
				places = append(places, filepath.Join(shown, rest))
			}
		}
	}
	return places
}

func (c Containment) prepare(job Job) (self string, attributes *syscall.SysProcAttr, err error) {
	attributes = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if c.Namespaces {
		err = c.requestNamespaces(job, attributes)
	}
	return "/proc/self/exe", attributes, err // this path works even after the binary is replaced
}

// confine restricts the helper process, and so the job that it execs. It adds the limit on processes to limits,
// which the caller sets.
func (spec helperSpec) confine(limits map[int]uint64) error {
	// When memory runs out, the kernel kills the job first.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	// A new session keyring hides the owner's keys.
	_, _ = unix.KeyctlInt(unix.KEYCTL_JOIN_SESSION_KEYRING, 0, 0, 0, 0)
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up new privileges: %w", err)
	}
	limits[unix.RLIMIT_NPROC] = spec.Job.Processes
	var err error
	if spec.Namespaces {
		err = spec.setUpNamespaces()
	} else {
		var info unix.Sysinfo_t
		err = unix.Sysinfo(&info)
		limits[unix.RLIMIT_NPROC] += uint64(info.Procs) // without a user namespace, the owner's processes count too
	}
	if err != nil {
		return err
	}
	if spec.Landlock {
		if err := applyLandlock(spec.Job); err != nil {
			return fmt.Errorf("applying Landlock: %w", err)
		}
	}
	if spec.Seccomp {
		if err := applySeccomp(); err != nil {
			return err
		}
	}
	// Drop every capability last, so that the job cannot undo any of this.
	var none [2]unix.CapUserData
	return unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0])
}

// ifMemoryIsRefused follows `ulimit -d` in the job's shell script. On Linux, no job runs without that limit.
const ifMemoryIsRefused = "|| exit 125"
