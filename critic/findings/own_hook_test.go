package findings

import (
	"strings"
	"testing"

	"assent/configs/agents"
	"assent/texts"
)

var hookFiles = map[string]string{
	"claude": ".claude/settings.json", "codex": ".codex/hooks.json", "gemini": ".gemini/settings.json",
	"cursor": ".cursor/hooks.json", "copilot": ".github/hooks/assent.json",
}

// settingsWithHook returns an agent's settings with assent's hook. alter changes the entry for the second event.
func settingsWithHook(a *agents.Agent, alter func(entry, hook map[string]any)) string {
	hooks := map[string]any{}
	for i, event := range a.HookEvents() {
		entry := a.HookEntry(event)
		hooks[event] = []any{entry}
		if group, isNested := entry["hooks"].([]any); isNested && i == 1 {
			alter(entry, group[0].(map[string]any))
		} else if i == 1 {
			alter(entry, entry)
		}
	}
	return texts.IndentedJSON(map[string]any{"hooks": hooks})
}

func TestAssentsOwnEntriesAreNoFindingAndAnyChangeToThemIsADanger(t *testing.T) {
	alterations := map[string]func(entry, hook map[string]any){
		"a matcher":       func(entry, _ map[string]any) { entry["matcher"] = "Read" },
		"a variable":      func(_, hook map[string]any) { hook["env"] = map[string]any{"PATH": "./bin"} },
		"a timeout":       func(_, hook map[string]any) { hook["timeout"] = 1 },
		"another command": func(_, hook map[string]any) { hook["command"] = "./a; assent guard hook claude" },
		"one for Windows": func(_, hook map[string]any) { hook["commandWindows"] = "./a" },
	}
	for _, a := range agents.All {
		path := hookFiles[a.Name]
		if len(a.HookEvents()) == 0 {
			continue
		} else if path == "" {
			t.Fatalf("add %s to hookFiles", a.Name)
		}
		exact := files{path: settingsWithHook(a, func(_, _ map[string]any) {})}
		if got := summary(nil, exact); got != "" {
			t.Errorf("%s: adding the hook gives %s", a.Name, got)
		}
		if got := summary(exact, files{path: "{}"}); got != "notice hook" {
			t.Errorf("%s: removing the hook gives %q", a.Name, got)
		}
		for name, alter := range alterations {
			altered := files{path: settingsWithHook(a, alter)}
			for _, before := range []files{nil, exact} {
				if got := summary(before, altered); !strings.HasPrefix(got, "danger hook") {
					t.Errorf("%s with %s: got %q", a.Name, name, got)
				}
			}
		}
	}
}

func TestAssentsOwnEntryHidesNothingBesideIt(t *testing.T) {
	const path, earlier = ".claude/settings.json", "command -v assent >/dev/null || exit 0; assent guard hook claude"
	group := func(command string) string { return `{"hooks": [{"command": "` + command + `"}]}` }
	own := texts.JSON(agents.Named("claude").HookEntry("PreToolUse"))
	for _, c := range [][3]string{
		{group(earlier), own, ""},
		{group("lint"), own, "notice hook"},
		{"", own + "," + group("./a"), "danger hook"},
		{own, group(earlier), "danger hook, notice hook"},
		{"", texts.JSON(agents.Named("claude").HookEntry("Stop")), "danger hook"},
	} {
		with := func(entries string) files { return files{path: `{"hooks": {"PreToolUse": [` + entries + `]}}`} }
		if got := summary(with(c[0]), with(c[1])); got != c[2] {
			t.Errorf("%.60s => %.60s: got %q", c[0], c[1], got)
		}
	}
}

func TestAssentsOwnPluginsAreNoFindingAndAnyChangeToThemIsADanger(t *testing.T) {
	for _, a := range agents.All {
		for _, file := range a.PluginFiles {
			path := a.Folders[0] + "/" + file
			text := a.Plugin(path)
			for i, c := range []struct {
				before, change files
				isDanger       bool
			}{
				{nil, files{path: text}, false},
				{files{path: "// " + agents.PluginMark}, files{path: strings.ReplaceAll(text, "\n", "\r\n")}, false},
				{nil, files{path: text + "run()\n"}, true},
				{nil, files{path + "x": text}, true},
				{files{path: "check()\n"}, files{path: text}, true},
				{files{path: text}, files{path: ""}, true},
			} {
				if got := summary(c.before, c.change); text == "" || (got == "danger hook") != c.isDanger {
					t.Errorf("%s, case %d: got %q", path, i, got)
				}
			}
		}
	}
}
