package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

// These benchmarks measure a binary that is built as a release is.

var against = flag.String("against", "a314b83", "the `commit` that BenchmarkStarting compares with")

// buildAsRelease builds the command in a folder of source, and returns the binary's path.
func buildAsRelease(b *testing.B, source string) string {
	gittest.WithPrograms(b)
	binary := filepath.Join(b.TempDir(), "assent")
	build := exec.Command("go", "build", "-C", source, "-trimpath", "-ldflags=-s -w", "-o", binary, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatal(err, string(out))
	}
	return binary
}

// serveUntilReady starts a daemon, and returns at its first output. Stop returns its /proc status, on Linux.
func serveUntilReady(b *testing.B, binary, home string) (stop func() (status string)) {
	cmd := exec.Command(binary, "serve", "--listen", "127.0.0.1:0", "--home", home)
	stdout, err := cmd.StdoutPipe()
	if err = cmp.Or(err, cmd.Start()); err == nil {
		_, err = stdout.Read(make([]byte, 1))
	}
	if err != nil {
		b.Fatal(err)
	}
	return func() string {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		_, _ = cmd.Process.Signal(syscall.SIGTERM), cmd.Wait()
		return string(status)
	}
}

// Each build has a home for serving and one for chatting, which it has made itself.
func BenchmarkStarting(b *testing.B) {
	clone, model, watch := b.TempDir(), NewModel(b), stopwatch{}
	run := func(args ...string) string {
		out, err := exec.Command(args[0], args[1:]...).CombinedOutput()
		if err != nil {
			b.Fatal(err, string(out))
		}
		return string(out)
	}
	run("git", "clone", "--quiet", "../..", clone)
	run("git", "-C", clone, "checkout", "--quiet", *against)
	builds := map[string]string{"now": buildAsRelease(b, "."), "then": buildAsRelease(b, clone+"/cmd/assent")}
	for _, binary := range builds {
		run(binary, "init", binary+"-serve")
		run(binary, "init", binary+"-chat")
	}
	b.Setenv("ASSENT_MODEL_BASE_URL", model.URL)
	b.Setenv("ASSENT_MODEL_NAME", "stand-in")
	time.Sleep(time.Second) // or git would distrust the files' timestamps, and read them each time
	for b.Loop() {
		for name, binary := range builds {
			var stop func() string
			watch.time("ready-"+name, func() { stop = serveUntilReady(b, binary, binary+"-serve") })
			stop()
			model.Chat(Say("A reply of a usual length."))
			watch.time("chat-"+name, func() {
				Mentions(b, run(binary, "chat", "--home", binary+"-chat", "A question?"), "A reply")
			})
			watch.time("version-"+name, func() { run(binary, "version") })
		}
	}
	watch.report(b, "ready-now", "ready-then", "chat-now", "chat-then", "version-now", "version-then")
}

// This one needs Linux.
func BenchmarkFootprint(b *testing.B) {
	r, binary, watch := New(b), buildAsRelease(b, "."), stopwatch{}
	for b.Loop() {
		var stop func() string
		watch.time("ready", func() { stop = serveUntilReady(b, binary, r.Dir) })
		stop()
		watch.time("git-status", func() { r.Git("status") })
	}
	watch.report(b, "ready", "git-status")
	stop := serveUntilReady(b, binary, r.Dir)
	time.Sleep(100 * time.Second)
	status := stop()
	for field, name := range map[string]string{"VmRSS:": "idle-MB", "RssAnon:": "idle-private-MB"} {
		var kilobytes float64
		_, value, _ := strings.Cut(status, field)
		_, _ = fmt.Sscan(value, &kilobytes)
		b.ReportMetric(kilobytes/1024, name)
	}
	info, err := os.Stat(binary)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(info.Size())/(1<<20), "binary-MB")
}
