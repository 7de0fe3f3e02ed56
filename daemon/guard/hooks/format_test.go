package hooks

import (
	"strings"
	"testing"

	"assent/configs/agents"
	"assent/texts"
)

func TestTheHooksThatA314b83WroteAreReplacedAndRemoved(t *testing.T) {
	const line = "command -v assent >/dev/null || exit 0; assent guard hook "
	const plugin = "// " + agents.PluginMark + "\n"
	for name, text := range map[string]string{
		"claude":   `{"hooks": {"PreToolUse": [{"hooks": [{"command": "` + line + `claude"}]}]}}`,
		"gemini":   `{"hooks": {"BeforeTool": [{"hooks": [{"command": "` + line + `gemini --home /shop"}]}]}}`,
		"cursor":   `{"version": 1, "hooks": {"preToolUse": [{"command": "` + line + `cursor"}]}}`,
		"copilot":  `{"version": 1, "hooks": {"preToolUse": [{"bash": "` + line + `copilot"}]}}`,
		"hermes":   "hooks:\n  pre_tool_call:\n    - {command: \"assent guard hook hermes --home /shop\"}\n",
		"opencode": plugin,
	} {
		a := Named(name)
		h := a.hooksIn(a.Folder, a.FolderFiles)[0]
		replaced, _ := h.Add(text)
		if h.IsIn(text) || !h.IsIn(replaced) || texts.ContainsAny(replaced, line, "/shop") {
			t.Errorf("%s became\n%s", name, replaced)
		}
		if rest, err := h.Remove(text); rest != "" || err != nil {
			t.Errorf("%s leaves %q, %v", name, rest, err)
		}
	}
}

func TestAHookThatIsOutdatedOrForSomeToolsIsReplacedAndTheOwnersHooksKeepTheirPlaces(t *testing.T) {
	const (
		earlier = `{"command": "command -v assent >/dev/null || exit 0; assent guard hook codex"}`
		byHand  = `{"command": "/opt/assent guard hook codex"}`
		lint    = `{"command":"lint"}`
		lints   = `{"hooks":[` + lint + `]}`
	)
	h := Hook{Adapter: Named("codex")}
	ours := texts.JSON(h.agent().HookEntry("PreToolUse"))
	for before, want := range map[string]string{
		`{"hooks": [` + earlier + `]},` + lints:                   ours + "," + lints,
		`{"matcher": "Bash", "hooks": [` + byHand + `]},` + lints: ours + "," + lints,
		`{"hooks": [` + lint + "," + earlier + `]}`:               lints + "," + ours,
		`{"matcher": "*", "hooks": [` + byHand + `]}`:             `{"hooks":[` + byHand + `],"matcher":"*"}`,
	} {
		added, _ := h.Add(`{"hooks": {"PreToolUse": [` + before + `]}}`)
		values, err := agents.Parse("a.json", added)
		got := texts.JSON(values.At("hooks", "PreToolUse"))
		if err != nil || got != "["+strings.Replace(want, `"command": `, `"command":`, 1)+"]" {
			t.Errorf("%s became %s, %v", before, got, err)
		}
	}
}
