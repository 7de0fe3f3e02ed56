package main

import (
	"os/exec"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/gitops/gittest"
)

func TestAScriptThatAnAgentRunsCannotApprove(t *testing.T) {
	t.Parallel()
	d := withGuard(gittest.New(t, "CLAUDE.md", "Use tabs.\n", "ok.sh", "assent approve 1 --yes\n"), "claude")
	d.agentEdits("tabs", "spaces")
	// The agent is a process of its own, which runs the hook and then the command.
	call := JSON(object{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": object{"command": "make"}})
	script := `echo "$0" | sh -c 'assent guard hook claude; true'; sh ok.sh; true`
	agent := withEnv(exec.CommandContext(t.Context(), "sh", "-c", script, call), "HOME="+d.home.Dir)
	agent.Dir = d.Dir
	out, err := agent.CombinedOutput()
	Mentions(t, string(out), "a command of Claude Code started this")
	if err != nil || d.Read("CLAUDE.md") != "Use tabs.\n" {
		t.Fatalf("%v: the file has %q", err, d.Read("CLAUDE.md"))
	}
	if d.run("approve", "1", "--yes"); !strings.Contains(d.Read("CLAUDE.md"), "spaces") {
		t.Error("the owner cannot approve either")
	}
}
