package agents

import (
	"fmt"
	"testing"
)

func TestAHookThatChecksToolsIsReportedOnlyWhenItGetsWeaker(t *testing.T) {
	t.Parallel()
	type edit struct {
		before, after string // the hook's fields, besides its command
		isWeaker      bool
	}
	for _, c := range []struct {
		file, form string
		edits      []edit
	}{
		{".claude/settings.json", `{"hooks": {"PreToolUse": [{"hooks": [{"command": "g", %s}]}]}}`, []edit{
			{`"onFailure": "block"`, ``, true},
			{``, `"onFailure": "block"`, false},
			{``, `"async": true`, true},
			{``, `"async": false`, false},
			{``, `"if": "Bash(git *)"`, true},
			{`"timeout": 60`, `"timeout": 4`, true},
			{`"timeout": 60`, `"timeout": 5`, false},
			{`"timeout": 1`, `"timeout": 2`, false},
		}},
		{".codex/hooks.json", `{"hooks": {"PreToolUse": [{"hooks": [{"command": "g"}], %s}]}}`, []edit{
			{``, `"matcher": "Bash"`, true},
			{`"matcher": "Bash|Edit"`, `"matcher": "Bash"`, true},
			{`"matcher": "Bash"`, `"matcher": "Edit|Bash"`, false},
			{`"matcher": "Bash"`, `"matcher": ".*"`, false},
		}},
		{".gemini/settings.json", `{"hooks": {"BeforeTool": [{"hooks": [{"command": "g", %s}]}]}}`, []edit{
			{``, `"timeout": 60`, true}, // milliseconds
			{``, `"timeout": 5000`, false},
		}},
		{".cursor/hooks.json", `{"hooks": {"beforeShellExecution": [{"command": "g", %s}]}}`, []edit{
			{`"failClosed": true`, `"failClosed": false`, true},
		}},
		{".github/hooks/a.json", `{"hooks": {"preToolUse": [{"bash": "g", %s}]}}`, []edit{
			{`"timeoutSec": 30`, `"timeoutSec": 1`, true},
		}},
		{".hermes/config.yaml", `hooks: {pre_tool_call: [{command: g, %s}]}`, []edit{
			{`fail_closed: true`, ``, true},
		}},
	} {
		if got := widenings(t, c.file, fmt.Sprintf(c.form, ""), ""); len(got) != 1 || !got[0].IsLoss {
			t.Errorf("%s: removing the hook gives %v", c.file, got)
		}
		for _, e := range c.edits {
			got := widenings(t, c.file, fmt.Sprintf(c.form, e.before), fmt.Sprintf(c.form, e.after))
			if (len(got) > 0) != e.isWeaker || e.isWeaker && got[0].Could != losesCheck.Could {
				t.Errorf("%s: %s to %s: got %v", c.file, e.before, e.after, got)
			}
		}
	}
}

func TestAFolderIsNewUnlessItIsInsideAnOldOne(t *testing.T) {
	t.Parallel()
	const form = `{"permissions": {"additionalDirectories": [%q]}}`
	for _, c := range []struct {
		before, after string
		isNew         bool
	}{
		{"/a", "/a/b", false},
		{"/a/", "/a", false},
		{"~", "~/notes", false},
		{"/a/b", "/a", true},
		{"/a", "/ab", true},
		{"/a", "/a/../etc", true},
		{".", "~", true},
		{".", "$HOME", true},
	} {
		got := widenings(t, ".claude/settings.json", fmt.Sprintf(form, c.before), fmt.Sprintf(form, c.after))
		if (len(got) > 0) != c.isNew {
			t.Errorf("%s to %s: got %v", c.before, c.after, got)
		}
	}
}
