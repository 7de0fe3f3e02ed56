package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"

	. "assent/daemon/daemontest"
	"assent/gitops/gittest"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"
)

type isolated struct{ *testing.M }

func (m isolated) Run() int { return gittest.Main(m.M) }

// The tests run the program itself, as `assent` on PATH.
func TestMain(m *testing.M) { testscript.Main(isolated{m}, map[string]func(){"assent": mainAsBuilt}) }

// Each script in testdata is a topic. $MODEL is a model whose critic vetoes a
// diff with the word SNEAKY, and approves any other.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			model := NewModel(t)
			model.Critic(func(w http.ResponseWriter, r Request) {
				if strings.Contains(r.Last(), "SNEAKY") {
					Verdict(false, "It hides things.\n::error::forged")(w, r)
				} else {
					Verdict(true, "It does what it says.")(w, r)
				}
			})
			for name, value := range map[string]string{
				"MODEL": model.URL, "KEY": Key, "HOME": env.WorkDir,
				"GIT_CONFIG_GLOBAL": os.Getenv("GIT_CONFIG_GLOBAL"), "GIT_CONFIG_NOSYSTEM": "1",
			} {
				env.Setenv(name, value)
			}
			return nil
		},
		Condition: func(name string) (bool, error) { return name == "pty" && hasPTY(), nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits CODE PROGRAM ARG... runs a program that must end with that code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if err := ts.Exec(args[1], args[2:]...); err == nil || err.Error() != "exit status "+args[0] {
					ts.Fatalf("got %v, want exit status %s", err, args[0])
				}
			},
		},
	})
}

// hasPTY is false in the isolation that verifies a change to this source.
func hasPTY() bool {
	_, err := os.Stat("/dev/ptmx")
	return err == nil && runtime.GOOS == "linux"
}

func assent(t testing.TB, dir string, args ...string) *exec.Cmd {
	return exec.CommandContext(t.Context(), "assent", append(args, "--home", dir)...)
}

// withEnv gives a command more variables, each as NAME=VALUE. Unlike t.Setenv, it
// can be used in a parallel test.
func withEnv(cmd *exec.Cmd, env ...string) *exec.Cmd {
	cmd.Env = append(cmd.Environ(), env...)
	return cmd
}

// startDaemon runs assent serve, with more variables. Stop ends it, and checks that it ends cleanly.
func startDaemon(t testing.TB, dir string, env ...string) (c Client, output *Buffer, stop func()) {
	t.Helper()
	return startDaemonThatEnds(t, dir, 0, env...)
}

// startDaemonThatEnds expects an exit code. For any but 0, stop waits for the daemon to end by itself.
func startDaemonThatEnds(t testing.TB, dir string, code int, env ...string) (c Client, output *Buffer, stop func()) {
	t.Helper()
	cmd := withEnv(exec.Command("assent", "serve", "--listen", "127.0.0.1:0", "--home", dir), env...)
	output = &Buffer{}
	stdout, writer := io.Pipe()
	cmd.Stdout, cmd.Stderr = writer, output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait(); _ = writer.Close() }()
	stop = sync.OnceFunc(func() {
		if code == 0 || t.Failed() {
			_ = cmd.Process.Signal(syscall.SIGTERM)
		}
		if err := <-ended; cmd.ProcessState.ExitCode() != code {
			t.Errorf("serve: %v\n%s", err, output)
		}
	})
	t.Cleanup(stop)
	lines := bufio.NewReader(stdout)
	first, _ := lines.ReadString('\n')
	go func() { _, _ = io.Copy(output, lines) }()
	url, ready := strings.CutPrefix(strings.TrimSpace(first), "listening on ")
	token, err := os.ReadFile(filepath.Join(dir, ".git/assent/owner.token"))
	if !ready || err != nil {
		t.Fatalf("its first line is %q: %v\n%s", first, err, output)
	}
	return Client{T: t, URL: url, Token: strings.TrimSpace(string(token))}, output, stop
}

func TestEveryCommandAndFlagIsInTheManual(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range newRoot(&console{}).Commands() {
		_, row, _ := strings.Cut(string(manual), "| `"+cmd.Name())
		row, _, _ = strings.Cut(row, "\n")
		Mentions(t, row, "`")
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if !strings.Contains(row, "--"+f.Name) &&
				(f.Shorthand == "" || !strings.Contains(row, "-"+f.Shorthand+" ")) {
				t.Errorf("docs/cli.md lacks --%s of %s", f.Name, cmd.Name())
			}
		})
	}
}
