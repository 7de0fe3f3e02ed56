package runner

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// supervisorName is the first argument with which assent's own binary runs as a supervisor.
const supervisorName = "process-supervisor"

// The supervisor's descriptors, after the three standard ones.
const (
	ordersFD = 3 // gives a signal in each byte, and ends when assent does
	reportFD = 4 // takes the number of the error if the program cannot start
)

func init() {
	if len(os.Args) > 2 && os.Args[0] == supervisorName {
		supervise(os.Args[1], os.Args[2:])
	}
}

// supervise runs a program, and never returns. Linux makes the supervisor the parent of every orphan below it, so it
// still finds a process that has called setsid or forked twice. It ends them all when the program or assent ends.
func supervise(path string, args []string) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT)
	program, err := startSupervised(path, args)
	if errno, hasFailed := errors.AsType[syscall.Errno](err); hasFailed {
		_, _ = syscall.Write(reportFD, []byte{byte(errno)})
		syscall.Exit(1)
	}
	for _, fd := range []int{0, 1, reportFD} { // assent must see the streams close when the program closes them
		_ = syscall.Close(fd)
	}
	ended, allGone, orphaned := make(chan syscall.WaitStatus, 1), make(chan struct{}), make(chan struct{})
	go reap(program, ended, allGone)
	go followOrders(orphaned)

	status := syscall.WaitStatus(syscall.SIGKILL)
	select {
	case status = <-ended:
	case <-orphaned:
	case <-signals:
	}
	endDescendants(allGone)
	exitAs(status)
}

func startSupervised(path string, args []string) (pid int, err error) {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return 0, err
	}
	syscall.CloseOnExec(ordersFD)
	syscall.CloseOnExec(reportFD)
	runtime.LockOSThread() // Pdeathsig is sent when this thread ends
	return syscall.ForkExec(path, args, &syscall.ProcAttr{
		Env: os.Environ(), Files: []uintptr{0, 1, 2},
		Sys: &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL},
	})
}

// reap waits for each child. It sends the program's status on ended, and closes allGone when no child is left.
func reap(program int, ended chan<- syscall.WaitStatus, allGone chan<- struct{}) {
	defer close(allGone)
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, syscall.WALL, nil)
		if errors.Is(err, syscall.ECHILD) {
			return
		}
		if pid == program {
			ended <- status
			program = 0 // its ID may be used again
		}
	}
}

// followOrders passes on the signals that assent sends, and closes orphaned when assent closes the pipe or dies.
func followOrders(orphaned chan<- struct{}) {
	defer close(orphaned)
	orders, order := os.NewFile(ordersFD, "orders"), make([]byte, 1)
	for {
		if _, err := orders.Read(order); err != nil {
			return
		}
		signalDescendants(syscall.Signal(order[0]))
	}
}

// endDescendants sends SIGTERM, and after a second SIGKILL. It repeats that, since a process may be forking.
func endDescendants(allGone <-chan struct{}) {
	next, pause := syscall.SIGTERM, time.Second
	for range 20 {
		signalDescendants(next)
		select {
		case <-allGone:
			return
		case <-time.After(pause):
		}
		next, pause = syscall.SIGKILL, 100*time.Millisecond
	}
}

func signalDescendants(signal syscall.Signal) {
	children := childrenByParent()
	for queue := children[os.Getpid()]; len(queue) > 0; queue = append(queue[1:], children[queue[0]]...) {
		_ = syscall.Kill(queue[0], signal) // it may have ended already
	}
}

func childrenByParent() map[int][]int {
	children := map[int][]int{}
	if self, _ := os.Readlink("/proc/self"); self != strconv.Itoa(os.Getpid()) {
		return children // this /proc belongs to another PID namespace, so its IDs would name the wrong processes
	}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
		if fields := strings.Fields(string(afterName)); len(fields) > 1 { // the state, and then the parent
			parent, _ := strconv.Atoi(fields[1])
			children[parent] = append(children[parent], pid)
		}
	}
	return children
}

// exitAs ends the supervisor with a program's status. A shell raises the signal, since Go's runtime would catch it.
func exitAs(status syscall.WaitStatus) {
	if status.Signaled() {
		script := fmt.Sprintf("ulimit -c 0; kill -%d $$", status.Signal())
		_ = syscall.Exec("/bin/sh", []string{"sh", "-c", script}, nil)
		syscall.Exit(128 + int(status.Signal()))
	}
	syscall.Exit(status.ExitStatus())
}
