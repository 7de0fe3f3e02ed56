package main

import (
	"fmt"
	"os"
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

// attended is a conversation of Claude Code's at which a person says yes.
type attended struct {
	guardBench
	d          developer
	transcript *os.File
	uses       int
}

// attend starts a conversation whose transcript already has that many megabytes.
func (b guardBench) attend(d developer, megabytes int) *attended {
	name := filepath.Join(b.TempDir(), "transcript.jsonl")
	transcript, err := os.Create(name)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = transcript.Close() })
	fmt.Fprint(transcript, strings.Repeat(JSON(object{"text": strings.Repeat("x", 988)})+"\n", 1000*megabytes))
	a := &attended{guardBench: b, d: d, transcript: transcript}
	a.call("SessionStart", nil)
	return a
}

func (a *attended) call(event string, input object) string {
	call := object{
		"hook_event_name": event, "session_id": "s", "transcript_path": a.transcript.Name(),
		"prompt": "Add a rule", "prompt_id": fmt.Sprint("prompt", a.uses),
	}
	if input != nil {
		call["tool_name"], call["tool_input"], call["tool_use_id"] = "Write", input, fmt.Sprint("use", a.uses)
	}
	cmd := withEnv(a.d.hook("claude", JSON(call)), "CLAUDE_CODE_SESSION_ID=s", "CLAUDE_CODE_SESSION_ATTENDED=1")
	cmd.Path = a.program
	return must(a, cmd)
}

// addRule times the hook's part in a turn that adds a rule.
func (a *attended) addRule(watch stopwatch, name string) {
	a.uses++
	rules := fmt.Sprint("# Rules\n- Rule ", a.uses, ".\n")
	input := object{"file_path": "AGENTS.md", "content": rules}
	watch.time("prompt"+name, func() { a.call("UserPromptSubmit", nil) })
	watch.time("question"+name, func() { Mentions(a, a.call("PreToolUse", input), `"ask"`) })
	a.d.Write("AGENTS.md", rules)
	watch.time("yes"+name, func() {
		a.call("PostToolUse", input)
		fmt.Fprintln(a.transcript, JSON(object{
			"type": "user", "permissionDecision": object{"decision": "accept", "source": "user_temporary"},
			"message": object{"content": []object{{"tool_use_id": fmt.Sprint("use", a.uses)}}},
		}))
		a.call("Stop", nil)
	})
}

func BenchmarkAsking(b *testing.B) {
	bench, watch := newGuardBench(b), stopwatch{}
	old := withGuard(bench.project(100_000), "claude")
	bench.age(old)
	people := map[string]*attended{
		"": bench.attend(withGuard(bench.project(100), "claude"), 0), "-large": bench.attend(old, 200),
	}
	queued := withGuard(bench.project(100), "claude")
	for b.Loop() {
		watch.time("version", func() { must(b, exec.Command(bench.program, "version")) })
		for name, person := range people {
			person.addRule(watch, name)
		}
		n := people[""].uses
		watch.time("queue", func() {
			bench.call(queued, "PreToolUse", "Write", object{"file_path": "AGENTS.md", "content": fmt.Sprint("- ", n)})
			approve := queued.command("approve", "--yes", fmt.Sprint(n))
			approve.Path = bench.program
			must(b, approve)
		})
	}
	Mentions(b, people[""].d.run("verify"), fmt.Sprint(people[""].uses, " applied"))
	watch.report(b, "prompt", "version", "question", "version", "yes", "queue",
		"prompt-large", "prompt", "question-large", "question", "yes-large", "yes")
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
