package runner

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// applySeccomp is the fallback for the network and PID namespaces. The job can open no socket, and cannot leave
// its process group, which is killed when the job ends.
func applySeccomp() error {
	arch, known := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	if !known {
		return fmt.Errorf("there is no seccomp filter for %s", runtime.GOARCH)
	}
	const (
		load     = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		ifEqual  = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		ifAtMost = unix.BPF_JMP | unix.BPF_JGT | unix.BPF_K // with the branches swapped
		ret      = unix.BPF_RET | unix.BPF_K
		deny     = unix.SECCOMP_RET_ERRNO | uint32(unix.EACCES)
		ignore   = unix.SECCOMP_RET_ERRNO // report success and do nothing, since some runtimes stop if setsid fails
	)
	filter := []unix.SockFilter{
		// Deny calls made with another instruction set or with x32, which number the same calls differently.
		{Code: load, K: 4}, {Code: ifEqual, K: arch, Jt: 1}, {Code: ret, K: deny},
		{Code: load, K: 0}, {Code: ifAtMost, K: 0x3fffffff, Jf: 1}, {Code: ret, K: deny},
	}
	for call, verdict := range map[uint32]uint32{
		unix.SYS_SOCKET: deny, unix.SYS_IO_URING_SETUP: deny, unix.SYS_SETSID: ignore, unix.SYS_SETPGID: ignore,
	} {
		filter = append(filter,
			unix.SockFilter{Code: ifEqual, K: call, Jf: 1}, unix.SockFilter{Code: ret, K: verdict})
	}
	filter = append(filter, unix.SockFilter{Code: ret, K: unix.SECCOMP_RET_ALLOW})
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return fmt.Errorf("applying seccomp: %w", errno)
	}
	return nil
}
