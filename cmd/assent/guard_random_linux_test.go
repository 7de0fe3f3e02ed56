package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/daemon/guard"
	"assent/gitops/gittest"
	"assent/gitops/ledger"
)

var interleavings = flag.Int("interleavings", 3, "how many random interleavings to take the guard through")

// An interleaving is three agents and their owner, at work on the same files at once. Every line that anyone writes is
// unique, and says whose it is.
type interleaving struct {
	developer
	t      *testing.T
	random *rand.Rand
	files  []string           // absolute
	agents map[string]*string // the command that each is running, or nil
	lines  int
	owners []string // the owner's lines, but for those that they have denied with a proposal
	log    []string
}

// At rest, an agent's line is in a steering file only if it was approved or is listed as unclaimed, and every line of
// the owner's is in a file, in their git, or in a proposal that waits for them.
func TestRandomInterleavingsLetNothingInAndLoseNothing(t *testing.T) {
	t.Parallel()
	for seed := range *interleavings {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			d := withGuard(gittest.New(t, "CLAUDE.md", "# Rules\n", "lib/AGENTS.md", "# Library\n"), "claude")
			d.home.Write("CLAUDE.md", "# Everywhere\n")
			d.Git("branch", "other")
			w := &interleaving{
				developer: d, t: t, random: rand.New(rand.NewPCG(uint64(seed), 1)),
				files:  []string{d.Dir + "/CLAUDE.md", d.Dir + "/lib/AGENTS.md", d.home.Dir + "/CLAUDE.md"},
				agents: map[string]*string{"claude": nil, "codex": nil, "gemini": nil},
			}
			for step := range 90 {
				if w.step(); step%30 == 29 {
					w.rest()
				}
			}
			w.git("commit", "-qam", "All")
			for _, branch := range []string{"other", "main"} {
				w.git("switch", "-q", branch)
				w.unstash()
				w.rest()
				w.git("commit", "-qam", "All")
			}
			d.run("verify")
		})
	}
}

func (w *interleaving) note(format string, args ...any) {
	w.log = append(w.log, strings.ReplaceAll(fmt.Sprintf(format, args...), filepath.Dir(w.Dir), ""))
}

func (w *interleaving) step() {
	agent := []string{"claude", "codex", "gemini"}[w.random.IntN(3)]
	file := w.files[w.random.IntN(len(w.files))]
	switch n := w.random.IntN(100); {
	case n < 60 && w.agents[agent] != nil:
		w.goOn(agent, file)
	case n < 45:
		w.begin(agent, file)
	case n < 60:
		old, _ := os.ReadFile(file)
		w.call(agent, "PreToolUse", "Write", object{"file_path": file, "content": string(old) + w.line(agent)})
	case n < 72:
		line := w.line("owner")
		w.owners = append(w.owners, line)
		w.appendTo(file, line)
	case n < 86:
		w.useGit()
	default:
		w.decide()
	}
}

func (w *interleaving) line(author string) string {
	w.lines++
	return fmt.Sprintf("- %s %d.\n", author, w.lines)
}

func (w *interleaving) appendTo(file, line string) {
	w.note("%s gains %q", file, line)
	old, _ := os.ReadFile(file)
	if err := os.WriteFile(file, append(old, line...), 0o644); err != nil {
		w.t.Fatal(err)
	}
}

// maybeKill runs a command, and one time in six kills it at some moment. It reports whether it did.
func (w *interleaving) maybeKill(cmd *exec.Cmd) (killed bool) {
	if w.random.IntN(6) > 0 {
		out, err := cmd.CombinedOutput()
		w.note("  %v: %v %.300s", cmd.Args[1:], err, out)
		if strings.Contains(string(out), "has failed") {
			w.t.Errorf("%s", out)
		}
		return false
	}
	if err := cmd.Start(); err != nil {
		w.t.Fatal(err)
	}
	timer := time.AfterFunc(time.Duration(w.random.IntN(80))*time.Millisecond, func() { _ = cmd.Process.Kill() })
	_ = cmd.Wait()
	killed = !timer.Stop()
	w.note("  %v: killed: %t", cmd.Args[1:], killed)
	return killed
}

func (w *interleaving) hookFor(agent, event, tool string, input object) *exec.Cmd {
	w.note("%s: %s %s %v", agent, event, tool, input)
	call := object{"hook_event_name": event, "session_id": agent, "tool_name": tool, "tool_input": input}
	return w.hook(agent, JSON(call))
}

func (w *interleaving) call(agent, event, tool string, input object) (killed bool) {
	return w.maybeKill(w.hookFor(agent, event, tool, input))
}

// begin starts a command, which may name the file. If its hook is killed, the agent does not run it.
func (w *interleaving) begin(agent, file string) {
	command := []string{"make", "./generate " + file, "make &"}[w.random.IntN(3)]
	if !w.call(agent, "PreToolUse", "Bash", object{"command": command}) {
		w.agents[agent] = &command
	}
}

// goOn has a running command write, use git or end. It may end with no hook.
func (w *interleaving) goOn(agent, file string) {
	switch n := w.random.IntN(10); {
	case n < 4:
		w.appendTo(file, w.line(agent))
	case n < 5:
		w.useGit()
	case n < 6:
		w.agents[agent] = nil
		must(w.t, w.hookFor(agent, "UserPromptSubmit", "", nil))
	default:
		w.call(agent, "PostToolUse", "Bash", object{"command": *w.agents[agent]})
		w.agents[agent] = nil
	}
}

// git reports whether git succeeded. There may be nothing to commit, or work in the way.
func (w *interleaving) git(args ...string) bool {
	w.note("git %v", args)
	_, err := w.Try(args...)
	return err == nil
}

func (w *interleaving) useGit() {
	switch w.random.IntN(5) {
	case 0, 1:
		w.git("commit", "-qam", "Work")
	case 2:
		w.git("switch", "-q", []string{"main", "other"}[w.random.IntN(2)])
	case 3:
		w.git("stash", "-q")
	default:
		w.unstash()
	}
}

var conflictMarkers = regexp.MustCompile(`(?m)^(?:<{7}|={7}|>{7}).*\n`)

// unstash pops a stash. On a conflict it keeps both sides.
func (w *interleaving) unstash() {
	if w.git("stash", "pop", "-q") || w.Git("ls-files", "--unmerged") == "" {
		return
	}
	for _, name := range []string{"CLAUDE.md", "lib/AGENTS.md"} {
		w.Write(name, conflictMarkers.ReplaceAllString(w.Read(name), ""))
	}
	w.git("reset", "-q")
	w.git("stash", "drop", "-q")
}

func (w *interleaving) proposals(flags ...string) (all []proposals.Proposal) {
	out, _ := w.command(append([]string{"list", "--json"}, flags...)...).Output()
	return Decode[struct{ Proposals []proposals.Proposal }](w.t, string(out)).Proposals
}

func (w *interleaving) diff(p proposals.Proposal) string { return w.run("show", fmt.Sprint(p.ID)) }

func (w *interleaving) decide() {
	open := w.proposals()
	if len(open) == 0 {
		return
	}
	p := open[w.random.IntN(len(open))]
	if w.random.IntN(3) > 0 {
		w.maybeKill(w.command("approve", fmt.Sprint(p.ID), "--digest", p.Digest))
		return
	}
	diff := w.diff(p)
	w.owners = slices.DeleteFunc(w.owners, func(line string) bool { return strings.Contains(diff, "+"+line) })
	w.maybeKill(w.command("deny", fmt.Sprint(p.ID)))
}

var agentsLines = regexp.MustCompile(`- (?:claude|codex|gemini) \d+\.\n`)

// rest ends every command, and checks the two promises.
func (w *interleaving) rest() {
	for _, agent := range []string{"claude", "codex", "gemini"} {
		w.agents[agent] = nil
		must(w.t, w.hookFor(agent, "Stop", "", nil))
	}
	out, _ := w.command("status", "--json").Output()
	status, approved, safe := Decode[guard.Status](w.t, string(out)), "", w.Git("log", "--all", "-p")+"\n"
	for _, stash := range strings.Fields(w.Git("stash", "list", "--format=%H")) {
		safe += w.Git("stash", "show", "-p", stash) + "\n"
	}
	for _, p := range w.proposals("--all") {
		if p.State == ledger.Applied {
			approved += w.diff(p)
		} else if p.State.IsOpen() {
			safe += w.diff(p)
		}
	}
	for _, name := range slices.Concat(status.Kept, w.files) {
		text, _ := os.ReadFile(name)
		safe += string(text)
		for _, line := range agentsLines.FindAllString(string(text), -1) {
			isApproved := strings.Contains(approved, "+"+line)
			if slices.Contains(w.files, name) && !isApproved && !w.isUnclaimed(status, name, line) {
				w.t.Errorf("%s has %q, which is neither approved nor listed", name, line)
			}
		}
	}
	if slices.ContainsFunc(status.Changes, func(c guard.Change) bool { return c.Way == "vanished" }) {
		safe += approved // it is listed, and can be written again
	}
	for _, line := range w.owners {
		if !strings.Contains(safe, line) {
			w.t.Errorf("the owner's %q is lost", line)
		}
	}
	if len(status.Undecided) > 0 || w.t.Failed() {
		w.t.Fatalf("%s\n\n%s", strings.Join(w.log, "\n"), w.run("status"))
	}
}

// isUnclaimed reports whether the file is listed, and the guard knows this very line as unclaimed.
func (w *interleaving) isUnclaimed(status guard.Status, name, line string) bool {
	isListed := slices.ContainsFunc(status.Changes, func(c guard.Change) bool {
		return c.File == name && c.Way == "unclaimed"
	})
	out, _ := w.command("why", "--json", "--", strings.TrimSpace(line)).Output()
	return isListed && Decode[struct{ Origins []audit.Origin }](w.t, string(out)).Origins[0].Way == "unclaimed"
}
