package hooks

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"assent/configs/agents"
)

func TestTheFilesOfEveryAdapterAreGuarded(t *testing.T) {
	for _, a := range All {
		for _, h := range append(a.ProjectHooks("."), a.hooksIn(a.Folder, a.FolderFiles)...) {
			path := h.File
			if !agents.IsSteering(path) {
				t.Errorf("an agent could edit %s", path)
			}
		}
	}
}

func TestAHookIsAddedBesideTheOwnersLinesAndTakenOutAgain(t *testing.T) {
	for name, texts := range map[string][]string{
		"claude": {
			"", "{\n  \"model\": \"x\"\n}\n", "{\n\t// mine\n\t\"a\": [1, 2] // too\n}\n",
			"{\n    \"hooks\": {\n        \"PreToolUse\": [\n" +
				"            {\"hooks\": [{\"command\": \"lint\"}]}\n        ]\n    }\n}\n",
		},
		"cursor": {
			"", "{\n  \"version\": 1,\n  \"hooks\": {\n    \"afterFileEdit\": [{\"command\": \"a\"}]\n  }\n}\n",
		},
		"opencode": {""},
		"hermes": {
			"", "# mine\nmodel: x\n", "hooks:\n    on_session_end:\n        - command: a\nmodel: x\n",
			"hooks:\n  pre_tool_call:\n  - command: lint # mine\n    timeout: 5\n",
		},
	} {
		h := Hook{Adapter: Named(name), File: "plugins/assent.js"}
		for _, text := range texts {
			added, err := h.Add(text)
			file := map[bool]string{true: "a.yaml", false: "a.json"}[name == "hermes"]
			if _, parseErr := agents.Parse(file, added); err != nil ||
				parseErr != nil && name != "opencode" || h.IsIn(text) || !h.IsIn(added) {
				t.Errorf("%s: %v, %v\n%s", name, err, parseErr, added)
			}
			if removed, err := h.Remove(added); err != nil || removed != text {
				t.Errorf("%s: %v\n%q\nwas\n%q", name, err, removed, text)
			}
		}
	}
}

func TestAFileThatCannotTakeAHookIsNamed(t *testing.T) {
	for name, texts := range map[string][]string{
		"claude":   {"[]", "{", `{"hooks": []}`, `{"hooks": {"PreToolUse": 1}}`},
		"opencode": {"export const mine = 1\n"},
		"hermes": {
			"a: [", "{a: b}", "- a", "text", "hooks: {a: []}", "hooks: [a]", "hooks:\n  pre_tool_call: [a]",
			"a: b\n---\nc: d\n", "hooks:\n  pre_tool_call:\n    a: b\n",
		},
	} {
		for _, text := range texts {
			if added, err := (Hook{Adapter: Named(name), File: "a.js"}).Add(text); err == nil {
				t.Errorf("%s: %q became %q", name, text, added)
			}
		}
	}
}

func TestEachAgentsEditsAreWorkedOut(t *testing.T) {
	const text = "a\n  b\nc\na\n"
	patch := func(body string) string {
		data, _ := json.Marshal("*** Begin Patch\n" + body + "\n*** End Patch\n")
		return `{"tool_name": "apply_patch", "tool_input": {"command": ` + string(data) + `}}`
	}
	for _, test := range []struct{ call, want string }{
		{
			`{"tool_name": "edit", "tool_input": {"filePath": "f", ` +
				`"oldString": "a", "newString": "x", "replaceAll": true}}`,
			"f:x\n  b\nc\nx\n",
		},
		{
			`{"toolName": "edit", "toolArgs": "{\"path\": \"f\", \"old_str\": \"c\", \"new_str\": \"\"}"}`,
			"f:a\n  b\n\na\n",
		},
		{
			`{"tool_name": "edit", "tool_input": {"path": "f", "edits": [{"oldText": "b", "newText": "x"}]}}`,
			"f:a\n  x\nc\na\n",
		},
		{`{"tool_name": "Write", "tool_input": {"file_path": "f", "contents": ""}}`, "f:"},
		{`{"toolName": "str_replace_editor", "toolArgs": {"command": "view", "path": "f"}}`, ""},
		{patch("*** Add File: f\n+x\n*** Delete File: g"), "f:x\n g:deleted"},
		{patch("*** Update File: f\n@@ c\n-a\n+x"), "f:a\n  b\nc\nx\n"},
		{patch("*** Update File: f\n@@\n-a\n+x\n*** End of File"), "f:a\n  b\nc\nx\n"},
		{patch("*** Update File: f\n@@\n-a\n+x\n@@\n-a\n+y"), "f:x\n  b\nc\ny\n"},
		{patch("*** Update File: f\n*** Move to: g\n@@\n-b\n+x"), "fg:a\nx\nc\na\n"},
		{patch("*** Update File: f\n@@\n+x"), "f:" + text + "x\n"},
		{patch("*** Move File: f -> g"), "fg:" + text},
		{patch("  *** Update File: f\nwhat"), "f:error"},
		{`{"toolName": "apply_patch", "toolArgs": "*** Delete File: f"}`, "f:deleted"},
	} {
		c, err := User("/").Decode([]byte(test.call), "/")
		var got []string
		for _, e := range c.Edits {
			edited, err := e.Apply(text)
			if e.Delete {
				edited = "deleted"
			} else if err != nil {
				edited = "error"
			}
			got = append(got, fmt.Sprint(e.From, e.Path, ":", edited))
		}
		if err != nil || strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %q, %v", test.call, got, err)
		}
	}
}

func TestNoAnswerSaysYesForTheAgentsOwner(t *testing.T) {
	for _, a := range All {
		silent, _ := json.Marshal(a.Reply(Call{Moment: Before}, Answer{}))
		refusal, _ := json.Marshal(a.Reply(Call{Moment: Before}, Answer{Refusal: "No."}))
		if string(silent) != "{}" || !strings.Contains(string(refusal), "No.") {
			t.Errorf("%s: %s and %s", a.Name, silent, refusal)
		}
	}
}

func TestAHookForOneProjectGivesWayToTheOneForAll(t *testing.T) {
	const command = `assent guard hook NAME --home '/my shop'`
	for name, text := range map[string]string{
		"gemini": `{"hooks": {"BeforeTool": [{"hooks": [{"command": "` + command + `"}]}]}}`,
		"hermes": "hooks:\n  pre_tool_call:\n    - {command: \"" + command + "\", timeout: 60}\n",
	} {
		h, text := Hook{Adapter: Named(name), File: "a"}, strings.ReplaceAll(text, "NAME", name)
		added, err := h.Add(text)
		removed, _ := h.Remove(text)
		if err != nil || h.IsIn(text) || !h.IsIn(added) || strings.Contains(added+removed, "shop") ||
			fmt.Sprint(h.FormerProjects(text)) != "[/my shop]" {
			t.Errorf("%s: %v, %q\n%s\n%s", name, err, h.FormerProjects(text), added, removed)
		}
	}
}

func TestEachAgentsEventsAreToldApart(t *testing.T) {
	for call, want := range map[string]Moment{
		`{"hook_event_name": "SessionStart"}`: Start, `{"source": "new"}`: Start,
		`{"hook_event_name": "UserPromptSubmit"}`: Prompt, `{"hook_event_name": "BeforeAgent"}`: Prompt,
		`{"hook_event_name": "pre_llm_call"}`: Prompt, `{"hook_event_name": "Stop"}`: Stop,
		`{"hook_event_name": "AfterAgent"}`: Stop, `{"stopReason": "end_turn"}`: Stop,
		`{"hook_event_name": "PermissionRequest", "tool_name": "Bash"}`: Asking,
		`{"hook_event_name": "AfterTool", "tool_name": "x"}`:            After,
		`{"toolName": "x", "toolResult": {}}`:                           After, `{"toolName": "x"}`: Before,
	} {
		if c, err := User("/").Decode([]byte(call), "/"); err != nil || c.Moment != want {
			t.Errorf("%s is at moment %d, %v", call, c.Moment, err)
		}
	}
}
