package agents

import (
	"embed"
	"maps"
	"path"
	"slices"
	"strings"

	"assent/texts"
)

// This file has the entries and the plugins that `assent guard install` writes. The rules know them from here too, so
// that exactly these are no finding.

// HookTimeout is how many seconds an agent waits for assent's hook.
const HookTimeout = 60

type object = map[string]any

// ownHook says how an agent's JSON settings call assent. Their key "hooks" has a list of entries for each event.
type ownHook struct {
	start, before string // the events for the start of a conversation, and for a tool that is about to run
	others        string // the remaining events, separated by spaces
	failsClosed   object // the fields that make the agent refuse a tool if the hook fails
	isNested      bool   // an entry is a group of hooks, and not one hook
	fields        func(hookLine) object
}

var blocksOnFailure = object{"onFailure": "block"}

var claudeHook = ownHook{
	start: "SessionStart", before: "PreToolUse", failsClosed: blocksOnFailure, isNested: true,
	others: "PostToolUse PostToolUseFailure PermissionRequest UserPromptSubmit Stop",
	fields: func(l hookLine) object {
		return object{"type": "command", "command": l.forAnyShell(), "timeout": HookTimeout}
	},
}

var codexHook = ownHook{
	start: "SessionStart", before: "PreToolUse", failsClosed: blocksOnFailure, isNested: true,
	others: "PostToolUse PermissionRequest UserPromptSubmit Stop",
	fields: func(l hookLine) object {
		return object{
			"type": "command", "command": l.forSh(), "commandWindows": l.forPowerShell(), "timeout": HookTimeout,
		}
	},
}

var geminiHook = ownHook{
	start: "SessionStart", before: "BeforeTool", isNested: true,
	others: "AfterTool Notification BeforeAgent AfterAgent",
	fields: func(l hookLine) object {
		// Gemini CLI prints the name with each message, or else the whole command line.
		return object{"type": "command", "name": "assent", "command": l.forAnyShell(), "timeout": 1000 * HookTimeout}
	},
}

var cursorHook = ownHook{
	start: "sessionStart", before: "preToolUse", others: "postToolUse postToolUseFailure stop",
	failsClosed: object{"failClosed": true},
	fields:      func(l hookLine) object { return object{"command": l.forAnyShell(), "timeout": HookTimeout} },
}

var copilotHook = ownHook{
	start: "sessionStart", before: "preToolUse", others: "postToolUse postToolUseFailure userPromptSubmitted agentStop",
	fields: func(l hookLine) object {
		return object{"type": "command", "bash": l.forSh(), "powershell": l.forPowerShell(), "timeoutSec": HookTimeout}
	},
}

// HookEvents returns the events for which the agent's JSON settings call assent.
func (a *Agent) HookEvents() []string {
	return strings.Fields(a.hook.start + " " + a.hook.before + " " + a.hook.others)
}

// HookEntry returns assent's entry in the list for one of [Agent.HookEvents]. It runs for every tool.
func (a *Agent) HookEntry(event string) map[string]any {
	fields := a.hook.fields(hookLine{command: a.HookCommand(), isStart: event == a.hook.start})
	if event == a.hook.before {
		maps.Copy(fields, a.hook.failsClosed)
	}
	if a.hook.isNested {
		return object{"hooks": []any{fields}}
	}
	return fields
}

// withoutOwnHook returns two versions of settings without assent's hook, for each event at which the later one has
// exactly assent's entry. So adding or upgrading the hook makes no difference, while changing or removing it does.
func (a *Agent) withoutOwnHook(before, after Values) (Values, Values) {
	for _, event := range a.HookEvents() {
		exact := texts.JSON(a.HookEntry(event))
		isExact := func(entry any) bool { return texts.JSON(entry) == exact }
		if slices.ContainsFunc(after.entries(event), isExact) {
			before = before.withoutEntries(event, func(entry any) bool { return isExact(entry) || a.isFormer(entry) })
			after = after.withoutEntries(event, isExact)
		}
	}
	return before, after
}

// isFormer reports whether an entry has only a hook that a314b83 wrote.
func (a *Agent) isFormer(entry any) bool {
	if group, _ := asObject(entry)["hooks"].([]any); len(group) == 1 {
		entry = group[0]
	}
	return a.IsFormerHookLine(setting{value: entry}.command())
}

func (v Values) entries(event string) []any {
	list, _ := v.At("hooks", event).([]any)
	return list
}

func (v Values) withoutEntries(event string, isUnwanted func(entry any) bool) Values {
	if len(v.entries(event)) == 0 {
		return v
	}
	rest, hooks := maps.Clone(v), maps.Clone(asObject(v["hooks"]))
	hooks[event] = slices.DeleteFunc(slices.Clone(v.entries(event)), isUnwanted)
	rest["hooks"] = hooks
	return rest
}

// altersOwnHook finds the new or changed entries that call assent's hook. The exact ones are left out by then, so these
// have something more or less, such as a variable, a matcher or another timeout.
var altersOwnHook = gains.only(func(s setting) bool { return strings.Contains(s.text(), "assent guard hook") })

//go:embed plugins
var plugins embed.FS

// PluginMark is in each file of assent's plugins.
const PluginMark = "written by assent guard install"

// Plugin returns the text of a file of assent's plugin for the agent, or "" if the plugin has no file at that path.
func (a *Agent) Plugin(file string) string {
	isFile := func(own string) bool { return strings.HasSuffix("/"+file, "/"+own) }
	if !slices.ContainsFunc(a.PluginFiles, isFile) {
		return ""
	}
	source, _ := plugins.ReadFile("plugins/" + a.Name + path.Ext(file)) // a test reads each
	shared, _ := plugins.ReadFile("plugins/ask.js")
	ask := strings.NewReplacer(
		`["ARGUMENTS"]`, texts.JSON(strings.Fields(a.HookCommand())[1:]), `"NOT INSTALLED"`, texts.JSON(NotInstalled),
		"LINK FOLDER", LinkFolder, "export function", "function",
	).Replace(string(shared))
	// An installed plugin must be one file, so the source of ask.js replaces its import.
	return strings.Replace(string(source), "import { ask } from \"./ask.js\";\n", ask, 1)
}
