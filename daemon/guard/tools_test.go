package guard_test

import (
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/guard/hooks"
)

func TestAToolThatIsNotKnownToBeHarmlessIsWatched(t *testing.T) {
	p := newProject(t)
	for _, tool := range []string{"Monitor", "run_in_terminal", "desktop_start_process"} {
		p.expectRefusal(p.call("PreToolUse", tool, object{"command": "assent approve 1 --yes"}), "the owner's alone")
	}
	input := object{"path": "CLAUDE.md"}
	p.call("PreToolUse", "files_append", input)
	p.Write("CLAUDE.md", rules+"- Four.\n")
	Mentions(t, p.call("PostToolUse", "files_append", input), "was put back")

	step := func(old, with string) object {
		return object{"filePath": "CLAUDE.md", "oldString": old, "newString": with}
	}
	steps := []object{step("One", "1"), step("Two", "2")}
	for agent, u := range map[string]toolUse{
		"claude":  {tool: "create_file", input: object{"filePath": "AGENTS.md", "content": "A.\n"}},
		"copilot": {tool: "multi_replace_string_in_file", input: object{"replacements": steps}},
	} {
		said := p.as(agent, "editor").call("PreToolUse", u.tool, u.input)
		Mentions(t, said, `Output":{"hookEventName":"PreToolUse","permissionDecision":"deny"`, "as proposal")
	}
	call := "\ufeff" + JSON(object{"hook_event_name": "preToolUse", "cwd": p.Dir, "tool_name": "Read"})
	p.expectSilence(strings.TrimPrefix(JSON(p.guard().Hook(t.Context(), hooks.Named("cursor"), []byte(call))), "{}"))
}
