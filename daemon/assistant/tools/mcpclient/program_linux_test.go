package mcpclient

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"assent/configs"
)

func isRunning(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func awaitEnd(t *testing.T, pids []string) {
	t.Helper()
	if len(pids) < 2 {
		t.Fatalf("got the processes %v, want at least two", pids)
	}
	eventually(t, "its processes end", func() bool { return !slices.ContainsFunc(pids, isRunning) })
}

func TestNoProcessIsLeftOfAServerThatIgnoresSignals(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*testing.T, *Pool, configs.MCPServer){
		"closed":  func(_ *testing.T, p *Pool, _ configs.MCPServer) { p.Close() },
		"removed": func(t *testing.T, p *Pool, _ configs.MCPServer) { p.List(t.Context(), nil) },
		"changed": func(t *testing.T, p *Pool, s configs.MCPServer) {
			s.Command = folder(t.TempDir()).command("plain").Command
			toolOf(t, list(t, p, s), "echo")
		},
		"crashed": func(t *testing.T, p *Pool, s configs.MCPServer) {
			_, err := call(t, p, s, "crash", "")
			wantError(t, err, "ended")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, p := folder(t.TempDir()), newPool(t, func(l *limits) { l.grace = 10 * time.Millisecond })
			s := f.command("stubborn")
			toolOf(t, list(t, p, s), "echo")
			if pids := f.notes("pids"); len(pids) != 3 {
				t.Fatalf("got the processes %v, want the server, its child and one that has called setsid", pids)
			}
			end(t, p, s)
			awaitEnd(t, f.notes("pids"))
		})
	}
}

func TestNoProcessIsLeftWhenAssentIsKilled(t *testing.T) {
	t.Parallel()
	f := folder(t.TempDir())
	command := f.command("assent").Command
	assent := exec.CommandContext(t.Context(), command[0], command[1:]...)
	assent.Env = append(os.Environ(), "TMPDIR="+string(f))
	if err := assent.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the server runs", func() bool { return f.has("ready") })
	if err := assent.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	wantError(t, assent.Wait(), "killed")
	awaitEnd(t, f.notes("pids"))
}
