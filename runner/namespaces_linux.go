package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// The user IDs inside the user namespace.
const (
	ownerID = 1000
	nobody  = 65534
)

func (c Containment) requestNamespaces(job Job, a *syscall.SysProcAttr) error {
	a.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID |
		unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS
	a.UidMappings = []syscall.SysProcIDMap{{ContainerID: ownerID, HostID: os.Geteuid(), Size: 1}}
	a.GidMappings = []syscall.SysProcIDMap{{ContainerID: ownerID, HostID: os.Getegid(), Size: 1}}
	a.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_NET_ADMIN}
	if !c.AsNobody {
		return nil
	}
	second := syscall.SysProcIDMap{ContainerID: nobody, HostID: nobody, Size: 1}
	a.UidMappings, a.GidMappings = append(a.UidMappings, second), append(a.GidMappings, second)
	a.GidMappingsEnableSetgroups = true
	a.AmbientCaps = append(a.AmbientCaps, unix.CAP_SETUID, unix.CAP_SETGID, unix.CAP_DAC_READ_SEARCH)
	for _, dir := range append([]string{job.Dir}, job.Write...) {
		if err := filepath.WalkDir(dir, giveToNobody); err != nil {
			return err
		}
	}
	return nil
}

// giveToNobody makes the user nobody own a job's files. It skips any folder that a job has
// already owned, since that job may have left links in it.
func giveToNobody(path string, d fs.DirEntry, err error) error {
	if err != nil {
		return err
	}
	if info, err := d.Info(); err == nil && d.IsDir() && info.Sys().(*syscall.Stat_t).Uid == nobody {
		return fs.SkipDir
	}
	return os.Lchown(path, nobody, nobody)
}

// setUpNamespaces prepares the job's root and network. It runs in the helper.
func (spec helperSpec) setUpNamespaces() error {
	syscall.Umask(0o022)
	mounts, err := openMounts(spec.Job)
	if err != nil {
		return err
	}
	// /proc lets root change the kernel's settings, capabilities or not.
	if err := enterEmptyRoot(spec.Job.Dir, !spec.AsNobody && ownsProcSys()); err != nil {
		return fmt.Errorf("making a root: %w", err)
	}
	for _, m := range mounts {
		if err := m.attach(); err != nil {
			return fmt.Errorf("mounting %s: %w", m.at, err)
		}
	}
	err = errors.Join(
		os.MkdirAll("/etc", 0o755), os.WriteFile("/etc/hosts", []byte("127.0.0.1 localhost\n"), 0o644),
		os.WriteFile("/etc/passwd", fmt.Appendf(nil, "user:x:%d:%[1]d:user:/tmp:/bin/sh\n"+
			"nobody:x:%d:%[2]d:nobody:/tmp:/bin/sh\n", ownerID, nobody), 0o644),
		unix.MountSetattr(unix.AT_FDCWD, "/", 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}),
		unix.Sethostname([]byte("localhost")), raiseLoopback(), os.Chdir(spec.Job.WorkDir),
	)
	if err == nil && spec.AsNobody {
		err = becomeNobody()
	}
	return err
}

func ownsProcSys() bool {
	var proc unix.Stat_t
	return unix.Stat("/proc/sys", &proc) != nil || proc.Uid == ownerID
}

// A mount is one entry in the job's root: a symlink, a new tmpfs, or a bind mount.
type mount struct {
	at    string
	link  string
	tmpfs string // the mount options of a tmpfs
	tree  int    // the descriptor of a detached bind mount, from open_tree
	isDir bool
}

// openMounts opens everything that the job will see, before the old root is detached.
func openMounts(job Job) ([]mount, error) {
	const scratch = "mode=1777,size=256m"
	mounts := []mount{
		{at: "/tmp", tmpfs: scratch}, {at: "/dev/shm", tmpfs: scratch}, {at: "/dev/fd", link: "/proc/self/fd"},
		{at: "/dev/stdin", link: "fd/0"}, {at: "/dev/stdout", link: "fd/1"}, {at: "/dev/stderr", link: "fd/2"},
	}
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return nil, fmt.Errorf("making mounts private: %w", err)
	}
	writable := append([]string{job.Dir}, job.Write...)
	for _, path := range slices.Concat(systemPaths, devices, job.Read, writable) {
		if link, err := os.Readlink(path); err == nil && slices.Contains(systemPaths, path) {
			mounts = append(mounts, mount{at: path, link: link})
		} else if m, err := copyTree(path, slices.Contains(writable, path)); err == nil {
			mounts = append(mounts, m)
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return nil, fmt.Errorf("opening %s: %w", path, err)
		}
	}
	for _, place := range job.exposed() {
		mounts = append(mounts, mount{at: place, tmpfs: "mode=755,size=4k"})
	}
	// Mount a folder before what is in it.
	slices.SortStableFunc(mounts, func(a, b mount) int { return len(a.at) - len(b.at) })
	return mounts, nil
}

func copyTree(path string, writable bool) (mount, error) {
	info, err := os.Stat(path)
	if err != nil {
		return mount{}, err
	}
	tree, err := unix.OpenTree(unix.AT_FDCWD, path, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE)
	if err == nil && !writable {
		err = unix.MountSetattr(tree, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE,
			&unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
	}
	if err != nil {
		return mount{}, errors.New(err.Error()) // not wrapped, or the caller would skip it as an unreadable path
	}
	return mount{at: path, tree: tree, isDir: info.IsDir()}, nil
}

// enterEmptyRoot mounts a tmpfs with only /proc in it over the folder stage, makes it the root, and detaches the
// old root.
func enterEmptyRoot(stage string, readOnlyProc bool) error {
	if err := unix.Mount("tmpfs", stage, "tmpfs", unix.MS_NOSUID, "mode=755,size=1m"); err != nil {
		return err
	}
	if err := errors.Join(os.Chdir(stage), os.Mkdir("proc", 0o555)); err != nil {
		return err
	}
	flags := uintptr(unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC)
	if readOnlyProc {
		flags |= unix.MS_RDONLY
	}
	if err := unix.Mount("proc", "proc", "proc", flags, ""); err != nil {
		return fmt.Errorf("mounting /proc: %w", err)
	}
	if err := unix.PivotRoot(".", "."); err != nil {
		return err
	}
	return unix.Unmount(".", unix.MNT_DETACH)
}

func (m mount) attach() error {
	if err := os.MkdirAll(filepath.Dir(m.at), 0o755); err != nil {
		return err
	}
	if m.link != "" {
		return os.Symlink(m.link, m.at)
	}
	if _, err := os.Stat(m.at); err != nil {
		if m.isDir || m.tmpfs != "" {
			err = os.Mkdir(m.at, 0o755)
		} else {
			err = os.WriteFile(m.at, nil, 0o644)
		}
		if err != nil {
			return err
		}
	}
	if m.tmpfs != "" {
		return unix.Mount("tmpfs", m.at, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, m.tmpfs)
	}
	return unix.MoveMount(m.tree, "", unix.AT_FDCWD, m.at, unix.MOVE_MOUNT_F_EMPTY_PATH|unix.MOVE_MOUNT_T_SYMLINKS)
}

// raiseLoopback brings up the loopback interface, which tests use.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	request, _ := unix.NewIfreq("lo") // it fails only for a name that is too long
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// becomeNobody switches to the user nobody. It changes only this thread, which is the one that exec keeps.
func becomeNobody() error {
	for stream := range 3 {
		_ = unix.Fchmod(stream, 0o666) // so that nobody can reopen these pipes as /dev/stderr and the like
	}
	for _, call := range [][2]uintptr{
		{unix.SYS_SETGROUPS, 0}, {unix.SYS_SETRESGID, nobody}, {unix.SYS_SETRESUID, nobody},
	} {
		if _, _, errno := unix.RawSyscall(call[0], call[1], call[1], call[1]); errno != 0 {
			return fmt.Errorf("becoming nobody: %w", errno)
		}
	}
	return unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0) // changing the user cleared this setting
}
