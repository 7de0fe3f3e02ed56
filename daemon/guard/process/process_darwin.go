package process

import "golang.org/x/sys/unix"

func lookUp(pid int) (info, bool) {
	p, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil || pid == 0 {
		return info{}, false
	}
	return info{ID{pid, p.Proc.P_starttime.Nano()}, int(p.Eproc.Ppid), unix.ByteSliceToString(p.Proc.P_comm[:])}, true
}
