package runner

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func shellJob(t testing.TB, script string) Job {
	dir, remove, err := Scratch()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(remove)
	return Job{
		Args: []string{"bash", "-c", script}, Dir: dir, Limits: Limits{time.Minute, 256 << 20, 1 << 20, 32, 1000},
	}
}

// holds runs a script under each containment that claims a layer. With the layer
// given as "", that is all of them.
func holds(t *testing.T, layer Layer, script string, adjust func(*Job), check func(Result) bool) {
	t.Helper()
	tried := false
	for _, c := range Granted() {
		job := shellJob(t, script)
		if adjust != nil {
			adjust(&job)
		}
		if !slices.Contains(c.layers(job), layer) {
			continue
		}
		tried = true
		if r, err := c.Run(t.Context(), job); err != nil || !check(r) {
			t.Errorf("under %+v: %+v, %v", c, r, err)
		}
	}
	if !tried && os.Getenv("ASSENT_TEST_NO_SKIP") != "" {
		t.Fatal(Best().Refused)
	} else if !tried {
		t.Skip(Best().Refused)
	}
}

func prints(want string) func(Result) bool { return func(r Result) bool { return r.Stdout == want } }

func briefly(job *Job) { job.Time = 200 * time.Millisecond }

func TestAnEndlessLoopIsEnded(t *testing.T) {
	t.Parallel()
	holds(t, WallClock, "trap '' TERM; while :; do :; done", briefly, func(r Result) bool {
		return r.TimedOut && r.ExitCode == 137
	})
}

func TestAFloodOfOutputIsCutAndEnded(t *testing.T) {
	t.Parallel()
	holds(t, OutputCap, "yes", nil, func(r Result) bool {
		return r.Flooded && r.Truncated && !r.TimedOut && len(r.Stdout) < 1100
	})
	holds(t, OutputCap, "seq 10000", nil, func(r Result) bool {
		return r.Truncated && r.ExitCode == 0 && strings.HasPrefix(r.Stdout, "1\n2\n") &&
			strings.HasSuffix(r.Stdout, "\n10000\n")
	})
}

func TestAMemoryHogAndAHugeFileFail(t *testing.T) {
	t.Parallel()
	const script = `dd if=/dev/zero of=/dev/null bs=100M count=1 && echo small
		dd if=/dev/zero of=/dev/null bs=300M count=1 && echo large
		head -c 2000000 /dev/zero > file; wc -c < file; ulimit -t`
	holds(t, Rlimits, script, nil, prints("small\n1048576\n241\n"))
}

func TestProcessesAreCounted(t *testing.T) {
	t.Parallel()
	script := `exec sh -c 'for i in $(seq 100); do sleep 5 & done; echo all started'`
	if !Best().Isolates() {
		// The count includes all else that runs here.
		script = `[ $(ulimit -u) = unlimited ] && echo unlimited || echo fork >&2`
	}
	job := shellJob(t, script)
	r, err := Best().Run(t.Context(), job)
	if err != nil ||
		slices.Contains(r.Layers, ProcessLimit) && (r.Stdout != "" || !strings.Contains(r.Stderr, "fork")) {
		t.Errorf("got %+v, %v", r, err)
	}
}

func isRunning(marker string) bool {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	return slices.ContainsFunc(files, func(file string) bool {
		line, _ := os.ReadFile(file)
		return strings.Contains(string(line), marker)
	})
}

func isGoneSoon(marker string) bool {
	for deadline := time.Now().Add(20 * time.Second); isRunning(marker); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func TestAChildThatDetachesIsEndedToo(t *testing.T) {
	t.Parallel()
	marker := fmt.Sprintf("40.%d", os.Getpid())
	script := fmt.Sprintf(
		`setsid sh -c ': > ready; exec sleep %s' >/dev/null 2>&1 & until [ -e ready ]; do :; done; echo left`, marker)
	holds(t, ProcessTree, script, nil, func(r Result) bool { return r.Stdout == "left\n" && isGoneSoon(marker) })
	holds(t, ProcessTree, script+"; sleep 40", briefly, func(r Result) bool { return r.TimedOut && isGoneSoon(marker) })
}

// openFolder is one that only containment keeps a job out of, whoever it runs as.
func openFolder(t *testing.T) string {
	dir := t.TempDir()
	token := filepath.Join(dir, "owner.token")
	if err := errors.Join(os.WriteFile(token, []byte("the token"), 0o666), os.Chmod(token, 0o666), os.Chmod(dir, 0o777),
		os.Chmod(filepath.Dir(dir), 0o777)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestItReadsAndWritesOnlyItsOwnFolder(t *testing.T) {
	t.Parallel()
	outside := openFolder(t)
	script := fmt.Sprintf(
		`cat %s/owner.token; echo x > %[1]s/owner.token; echo x > %[1]s/new; echo mine > file; cat file`, outside)
	untouched := func(want string) func(Result) bool {
		return func(r Result) bool {
			token, _ := os.ReadFile(outside + "/owner.token")
			files, _ := os.ReadDir(outside)
			return r.Stdout == want && string(token) == "the token" && len(files) == 1
		}
	}
	holds(t, Files, script, nil, untouched("mine\n"))
	holds(t, Files, script, func(j *Job) { j.Read = []string{outside} }, untouched("the tokenmine\n"))
	holds(t, Files, "umount "+outside+"; cat "+outside+"/*; echo end", func(j *Job) {
		j.Read, j.Hide = []string{filepath.Dir(outside)}, []string{outside}
	}, prints("end\n"))
}

func TestItHasNoCapabilities(t *testing.T) {
	t.Parallel()
	for _, c := range Granted() {
		r, err := c.Run(t.Context(), shellJob(t, "grep CapEff /proc/self/status"))
		if !c.Landlock && (err != nil || r.Stdout != "CapEff:\t0000000000000000\n") {
			t.Errorf("under %+v: %+v, %v", c, r, err)
		}
	}
}

func TestTheDaemonsEnvironmentIsOutOfSight(t *testing.T) {
	t.Setenv("SOME_KEY", "confidential")
	holds(t, Environment, `echo "$SOME_KEY"; [ "$HOME" = "$PWD" ] && echo home`, nil, prints("\nhome\n"))
	other := exec.CommandContext(t.Context(), "sleep", "60")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = other.Wait() })
	holds(t, Files, fmt.Sprintf("grep -c confidential /proc/%d/environ; echo end", other.Process.Pid), nil,
		prints("end\n"))
}

func TestItCannotConnectToTheOwnersLoopback(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	script := fmt.Sprintf("(: > /dev/tcp/127.0.0.1/%d) && echo connected || echo failed",
		listener.Addr().(*net.TCPAddr).Port)
	if r, err := (Containment{}).Run(t.Context(), shellJob(t, script)); err != nil || r.Stdout != "connected\n" ||
		!slices.Contains(r.Missing(), Network) {
		t.Fatalf("without the layer: %+v, %v", r, err)
	}
	holds(t, Network, script, nil, prints("failed\n"))
}

func TestACallerThatLeavesEndsTheJob(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Best().Run(ctx, shellJob(t, "sleep 600")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAFolderIsRemovedWhateverItsModes(t *testing.T) {
	t.Parallel()
	dir, remove, err := Scratch()
	job := shellJob(t, "mkdir -p a/b && chmod 0 a/b a")
	job.Dir = dir
	if _, runErr := Best().Run(t.Context(), job); err != nil || runErr != nil {
		t.Fatal(err, runErr)
	}
	remove()
	if _, err := os.Stat(filepath.Dir(dir)); err == nil {
		t.Error("it is still there")
	}
}
