package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "assent/daemon/daemontest"
	"assent/gitops/gittest"
)

// guardBench runs a program that is built as a release is, since its start is most of the cost.
type guardBench struct {
	*testing.B
	program string
}

func newGuardBench(b *testing.B) guardBench {
	gittest.WithPrograms(b)
	program := filepath.Join(b.TempDir(), "assent")
	must(b, withEnv(exec.Command("go", "build", "-o", program, "."), "CGO_ENABLED=0"))
	return guardBench{b, program}
}

func (b guardBench) call(d developer, event, tool string, input object) string {
	cmd := d.hook("claude", JSON(object{"hook_event_name": event, "tool_name": tool, "tool_input": input}))
	cmd.Path = b.program
	return strings.TrimPrefix(must(b, cmd), "{}\n")
}

// project has three instruction files, twenty skills, and that many other files.
func (b guardBench) project(files int) gittest.Repo {
	r := storysProject(b)
	for i := range files {
		r.Write(fmt.Sprintf("src/%03d/%02d.txt", i/100, i%100), fmt.Sprintln("file", i))
	}
	for i := range 20 {
		r.Write(fmt.Sprintf(".claude/skills/%d/SKILL.md", i), fmt.Sprintln("skill", i))
	}
	r.Git("add", ".")
	r.Git("-c", "gc.auto=0", "commit", "-qm", "Work")
	return r
}

// age gives a developer 100 more projects, each with five memories, and 1,000 decided proposals: about a year's.
func (b guardBench) age(d developer) {
	for i := range 100 {
		other := developer{gittest.New(b, "CLAUDE.md", "- A rule.\n"), d.home}
		for n := range 5 {
			d.home.Write(fmt.Sprintf(".claude/projects/-project-%d/memory/%d.md", i, n), "A memory.\n")
		}
		approve := []string{"approve", "--yes"}
		for n := range 10 {
			rule := object{"file_path": fmt.Sprint(".claude/rules/", n, ".md"), "content": "A.\n"}
			b.call(other, "PreToolUse", "Write", rule)
			approve = append(approve, fmt.Sprint(10*i+n+1))
		}
		other.run(approve...)
	}
	d.run("status")
}

func BenchmarkTheHook(b *testing.B) {
	bench, watch := newGuardBench(b), stopwatch{}
	users := map[string]developer{
		"": withGuard(bench.project(100), "claude"), "-100000": withGuard(bench.project(100_000), "claude"),
		"-year": withGuard(bench.project(100), "claude"),
	}
	bench.age(users["-year"])
	time.Sleep(3 * time.Second) // or the hook would distrust the files' times, and read them
	for _, d := range users {
		bench.call(d, "SessionStart", "", nil)
	}
	file, command := object{"file_path": "src/main.c", "content": "x"}, object{"command": "cd src && make test"}
	for b.Loop() {
		watch.time("version", func() { must(b, exec.Command(bench.program, "version")) })
		said := ""
		watch.time("write", func() { said += bench.call(users[""], "PreToolUse", "Write", file) })
		for name, d := range users {
			watch.time("read"+name, func() { said += bench.call(d, "PostToolUse", "Read", file) })
			watch.time("shell"+name, func() {
				said += bench.call(d, "PreToolUse", "Bash", command) + bench.call(d, "PostToolUse", "Bash", command)
			})
		}
		if said != "" {
			b.Fatal(said)
		}
	}
	watch.report(b, "read", "version", "write", "version", "shell", "version",
		"read-100000", "read", "read-year", "read", "shell-100000", "shell", "shell-year", "shell")
}

func BenchmarkTakingOnAPlace(b *testing.B) {
	bench, watch := newGuardBench(b), stopwatch{}
	project := bench.project(100_000)
	time.Sleep(3 * time.Second)
	project.Git("status") // which brings the index up to date
	for b.Loop() {
		d := withGuard(gittest.Repo{T: b, Dir: b.TempDir()}, "claude")
		d.Repo = project
		watch.time("git-status", func() { project.Git("status") })
		watch.time("first-call", func() { bench.call(d, "SessionStart", "", nil) })
	}
	watch.report(b, "first-call", "git-status")
}
