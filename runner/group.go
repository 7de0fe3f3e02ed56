package runner

import (
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// A Group is a long-running program that the owner installed, such as a model server, and every process
// that it starts. It is not contained: it runs with the owner's rights. The processes are all killed when
// the program ends, when the group is stopped, and when assent is killed. On a Unix other than Linux, a
// process that moves to another process group escapes that.
type Group struct {
	cmd     *exec.Cmd
	members *members
	stderr  tail
	grace   time.Duration
	done    chan struct{}
	stop    sync.Once
}

// StartGroup runs cmd in the background. Grace is how long [Group.Stop] waits before each signal.
func StartGroup(cmd *exec.Cmd, grace time.Duration) (*Group, error) {
	g := &Group{cmd: cmd, grace: grace, done: make(chan struct{})}
	if cmd.Stderr == nil {
		cmd.Stderr = io.Discard
	}
	cmd.Stderr, cmd.WaitDelay = io.MultiWriter(&g.stderr, cmd.Stderr), time.Second
	var err error
	if g.members, err = startMembers(cmd); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // Err reports the exit status
		close(g.done)
		g.Stop()
	}()
	return g, nil
}

// Done returns a channel that is closed once the program has ended.
func (g *Group) Done() <-chan struct{} { return g.done }

// Err returns nil while the program runs. After that it gives the exit status and the end of standard error.
func (g *Group) Err() error {
	select {
	case <-g.done:
		return fmt.Errorf("%s; its last words were:\n%s", g.cmd.ProcessState, g.stderr.lastLines(4))
	default:
		return nil
	}
}

// LastLines returns the last few lines that the group wrote to standard error.
func (g *Group) LastLines() string { return g.stderr.lastLines(8) }

// Stop sends the group SIGTERM and then SIGKILL, and waits for the program. If the program has a
// standard input, close that first: it is given time to end by itself before SIGTERM.
func (g *Group) Stop() {
	g.stop.Do(func() {
		if g.cmd.Stdin != nil {
			g.waitForExit()
		}
		g.members.terminate()
		g.waitForExit()
		g.members.kill()
		<-g.done
	})
}

func (g *Group) waitForExit() {
	select {
	case <-g.done:
	case <-time.After(g.grace):
	}
}

// A tail is a writer that keeps the last 2 KiB of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	t.data = t.data[max(len(t.data)-2048, 0):]
	return len(p), nil
}

func (t *tail) lastLines(n int) string {
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.Split(strings.TrimSpace(string(t.data)), "\n")
	return strings.Join(lines[max(len(lines)-n, 0):], "\n")
}
