package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

var crashes = flag.Int("crashes", 18, "how many times to kill assent in the middle of a write")

// killAfter runs a command and sends it SIGKILL after a while: alone, as a user
// would, or with the gits it has started, as a container's runtime would. It
// returns what the command printed and whether it was still running.
func killAfter(t *testing.T, cmd *exec.Cmd, delay time.Duration, withGit bool) (printed string, killed bool) {
	t.Helper()
	var output Buffer
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &output, &output, &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	select {
	case err := <-done:
		if err != nil {
			t.Fatalf("%v: %v\n%s", cmd.Args, err, &output)
		}
		return output.String(), false
	case <-time.After(delay):
	}
	_ = cmd.Process.Signal(syscall.SIGSTOP)
	if withGit {
		for _, child := range children(cmd.Process.Pid) {
			_ = syscall.Kill(-child, syscall.SIGKILL) // each git leads a group of its own
		}
	}
	_ = cmd.Process.Kill()
	killed = <-done != nil
	return output.String(), killed
}

func children(parent int) (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, e := range entries {
		stat, _ := os.ReadFile("/proc/" + e.Name() + "/stat")
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) > 1 && fields[1] == strconv.Itoa(parent) {
			pid, _ := strconv.Atoi(e.Name())
			pids = append(pids, pid)
		}
	}
	return pids
}

func TestAKillAtAnyMomentLosesNothing(t *testing.T) {
	t.Parallel()
	r := New(t)
	random := rand.New(rand.NewPCG(1, 0))
	r.Write("memory/USER.md", "The owner's uncommitted edit.\n")
	for i := range 5 { // so that each move of main has something to restack
		r.Propose(ledger.Pending, Append("memory/MEMORY.md", fmt.Sprint("Waiting ", i)))
	}
	took := map[string]time.Duration{}
	for round, kills := 0, 0; kills < *crashes; round++ {
		line := fmt.Sprintf("Round %d.", round)
		step := []string{"propose", "approve", "restack"}[round%3]
		var cmd *exec.Cmd
		var p *proposals.Proposal
		switch step {
		case "propose":
			cmd = assent(t, r.Dir, "propose", "-m", line, "--append", "playbooks/main.md=-")
			cmd.Stdin = strings.NewReader(line)
		case "approve":
			first := r.Propose(ledger.Pending, Append("playbooks/main.md", "First of a batch "+line[6:]))
			p = r.Propose(ledger.Pending, Append("playbooks/main.md", line),
				Write(fmt.Sprintf("skills/s%d/SKILL.md", round), strings.Repeat(line+"\n", 9999)))
			cmd = assent(t, r.Dir, "approve", first.Branch, p.Branch, "--yes")
		case "restack":
			r.Commit("owners", line)
			cmd = assent(t, r.Dir, "list")
		}
		delay, start := time.Minute, time.Now()
		if took[step] > 0 { // the first of each runs to its end, to be timed
			delay = time.Duration(random.Int64N(int64(took[step])))
		}
		printed, killed := killAfter(t, cmd, delay, random.IntN(3) > 0)
		if killed {
			kills++
		} else {
			took[step] = time.Since(start)
		}

		context := fmt.Sprintf("round %d, %s killed after %s", round, step, delay)
		if out, err := assent(t, r.Dir, "verify").CombinedOutput(); err != nil {
			t.Fatalf("%s: verify: %v\n%s", context, err, out)
		}
		r.Git("fsck", "--strict", "--no-dangling")
		status := r.Git("status", "--porcelain")
		if status != " M memory/USER.md" || r.Read("memory/USER.md") != "The owner's uncommitted edit.\n" {
			t.Fatalf("%s: the status is\n%s", context, status)
		}
		checkAfterCrash(t, r, context, line, printed, p)
	}
}

func checkAfterCrash(t *testing.T, r *Rig, context, line, printed string, approving *proposals.Proposal) {
	t.Helper()
	recent, err := r.Audit.List(t.Context(), audit.Query{Page: audit.Page{Limit: 2}})
	if err != nil {
		t.Fatalf("%s: %v", context, err)
	}
	last, onMain := recent[0], strings.Contains(r.Git("show", "main:playbooks/main.md"), line)
	switch {
	case strings.Contains(printed, "is pending") && (last.Justification != line || last.State != ledger.Pending),
		strings.Contains(printed, "Applied") && !onMain:
		t.Fatalf("%s: it said %q, and that is lost", context, printed)
	case approving != nil && onMain != (last.State == ledger.Applied), approving == nil && onMain:
		t.Fatalf("%s: proposal %d is %s, and on main: %t", context, last.ID, last.State, onMain)
	case approving != nil && recent[1].State != last.State:
		t.Fatalf("%s: of one batch, one proposal is %s and the other %s", context, recent[1].State, last.State)
	case last.Source != nil || last.State == ledger.Denied || last.State == ledger.Superseded:
		t.Fatalf("%s: the crash was taken for the owner's doing: %+v", context, last.Summary)
	case last.ID > 5 && last.State.IsOpen():
		r.Approve(last)
	}
	for id := 1; id <= 5; id++ {
		if p := r.Expect(id, ledger.Pending); string(p.Base) != r.Tip("main") {
			t.Fatalf("%s: proposal %d is not a fast-forward", context, id)
		}
	}
}

// The edit is on disk, or in a proposal, or both. Capturing again finishes the job, and makes no second proposal.
func TestAKillDuringACaptureLosesNothing(t *testing.T) {
	t.Parallel()
	d, random := withGuard(storysProject(t), "claude"), rand.New(rand.NewPCG(2, 0))
	committed, took := d.Read("AGENTS.md"), map[bool]time.Duration{}
	shellHook := func(event string) *exec.Cmd {
		return d.hook("claude", JSON(object{
			"hook_event_name": event, "tool_name": "Bash", "tool_input": object{"command": "echo >>AGENTS.md"},
		}))
	}
	for round, kills := 0, 0; kills < *crashes/2; round++ {
		line, byHook := fmt.Sprintf("- Round %d.\n", round), round%2 == 0
		capture := func() *exec.Cmd { return d.command("capture", "-m", "Why") }
		if byHook {
			capture = func() *exec.Cmd { return shellHook("PostToolUse") }
			must(t, shellHook("PreToolUse"))
		}
		d.Write("AGENTS.md", committed+line)
		d.Git("add", "AGENTS.md")
		delay, start := time.Minute, time.Now()
		if took[byHook] > 0 {
			delay = time.Duration(random.Int64N(int64(took[byHook])))
		}
		if _, killed := killAfter(t, capture(), delay, random.IntN(3) > 0); killed {
			kills++
			_ = os.Remove(d.Dir + "/.git/index.lock") // as after any git that is killed
		} else {
			took[byHook] = time.Since(start)
		}
		if d.Read("AGENTS.md") == committed+line {
			must(t, capture())
		}
		must(t, d.hook("claude", `{"hook_event_name": "Stop"}`))
		id := strconv.Itoa(round + 1)
		Mentions(t, d.run("show", id), "is pending", "+"+line)
		d.run("deny", id)
		status := d.Git("status", "--porcelain")
		if status != "" || d.run("list") != "No open proposals.\n" {
			t.Fatalf("round %d, killed after %s: the status is\n%s", round, delay, status)
		}
	}
	d.run("verify")
}

// The script runs in a mount namespace of its own, on a small tmpfs. It approves
// with ever more free space, so that each write in turn is the one that fails.
const fullDisk = `
set -e
mount -t tmpfs -o size=4m tmpfs "$1"
cd "$1"
assent init home >/dev/null 2>&1
cd home
echo one | assent propose -m One --append memory/MEMORY.md=- >/dev/null 2>&1
before=$(git for-each-ref)

mount -o remount,ro "$1" 2>/dev/null || mount -o remount,bind,ro "$1"
assent approve 1 --yes && exit 1
assent list
[ "$(git for-each-ref)" = "$before" ]
mount -o remount,rw "$1" 2>/dev/null || mount -o remount,bind,rw "$1"

pages=0
while :; do
	printf "%$((pages * 4096))s" '' >../spare
	cat /dev/zero >../filler 2>/dev/null || :
	: >../spare
	assent approve 1 --yes && break
	: >../filler
	assent verify >/dev/null
	[ -z "$(git status --porcelain)" ]
	case $(assent list 2>&1) in *pending*) ;; *) break ;; esac
	pages=$((pages + 1))
done
: >../filler
git fsck --no-dangling
assent verify
`

func TestAFullOrReadOnlyDiskGivesAClearErrorAndLosesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if out, err := exec.Command("unshare", "-Urm", "mount", "-t", "tmpfs", "tmpfs", dir).CombinedOutput(); err != nil {
		t.Skipf("a private tmpfs is not to be had: %v %s", err, out)
	}
	out, err := exec.CommandContext(t.Context(), "unshare", "-Urm", "sh", "-c", fullDisk, "sh", dir).CombinedOutput()
	Mentions(t, string(out), "cannot write to the repository", "read-only file system", "1  pending", "o space left",
		"1 applied proposal")
	if err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
