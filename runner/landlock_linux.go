package runner

import (
	"errors"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file makes the system calls directly. The Landlock library links C when cgo is on, to restrict every
// thread, which is not needed here: only one thread survives exec.

const (
	landlockRead = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_READ_DIR
	landlockAll  = unix.LANDLOCK_ACCESS_FS_TRUNCATE<<1 - 1
	landlockFile = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
)

// applyLandlock denies access to every file that the job was not given, including /proc.
func applyLandlock(job Job) error {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return errno
	} else if version < 3 {
		return errors.New("before Linux 6.2 it lets any file be emptied")
	}
	handled := unix.LandlockRulesetAttr{Handled_access_fs: landlockAll}
	if version >= 6 {
		handled.Scoped = unix.LANDLOCK_SCOPE_SIGNAL
	}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET,
		uintptr(unsafe.Pointer(&handled)), unsafe.Sizeof(handled), 0)
	if errno != 0 {
		return errno
	}
	for access, paths := range map[uint64][]string{
		// Node stops if openssl.cnf exists and is unreadable.
		landlockRead: slices.Concat(systemPaths, job.Read, []string{"/etc/ssl/openssl.cnf"}),
		landlockAll:  slices.Concat(devices, job.Write, []string{job.Dir}),
	} {
		for _, path := range paths {
			if err := allowPath(ruleset, path, access); err != nil {
				return err
			}
		}
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

func allowPath(ruleset uintptr, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil // not every system has every path
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		access &= landlockFile
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE,
		ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}
