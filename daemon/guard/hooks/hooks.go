// Package hooks has an adapter for each third-party agent. An adapter decodes the agent's hook calls, encodes
// the replies, and adds assent's hook to the agent's settings. To add an agent, add a row to [All].
package hooks

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs"
	"assent/configs/agents"
)

// An Adapter describes how to install and answer the hook of one agent.
type Adapter struct {
	Name         string
	Markers      []string // a project that has any of these files uses the agent
	Folder       string   // the agent's own folder, relative to the user's home folder
	FolderEnv    string   // the environment variable that overrides Folder
	SwitchFiles  []string // the files in Folder that can switch hooks off
	ProjectFiles []File   // the files that get the hook when a project is guarded
	FolderFiles  []string // the files that get the hook when Folder is guarded

	IgnoresAfterHook bool // the agent ignores the reply of a hook that runs after a tool
	Untried          bool // the adapter follows the agent's manual, and has never been run with the agent

	format format
	answer func(Call, Answer) object
	// steps implements [Hook.SetupSteps]. It is nil if the agent needs no setup.
	steps func(ctx context.Context, h Hook, dir string) []string
}

// A File is a settings file or a plugin of an agent, to which assent adds its hook.
type File struct {
	Path        string
	IsLocal     bool // git should ignore it
	IsUserLevel bool // Path is relative to the agent's own folder, and not to the project
}

// An Answer is the hook's reply, in the same form for every agent. The zero value lets the tool run.
type Answer struct {
	Refusal  string // why the tool must not run
	ForAgent string
	ForOwner string
}

type object = map[string]any

// All lists the adapters.
var All = []*Adapter{
	{
		Name: "claude", Markers: []string{"CLAUDE.md", ".claude", ".mcp.json"},
		Folder: ".claude", FolderEnv: "CLAUDE_CONFIG_DIR", SwitchFiles: []string{"settings.json"},
		// When started in a subfolder, Claude Code runs only the hooks of the local file.
		ProjectFiles: []File{{Path: ".claude/settings.json"}, {Path: ".claude/settings.local.json", IsLocal: true}},
		FolderFiles:  []string{"settings.json"},
		format: jsonFormat{
			start: "SessionStart", before: "PreToolUse", after: []string{"PostToolUse", "PostToolUseFailure"},
			entry: nested(timeout), failsClosed: object{"onFailure": "block"},
		},
		answer: blockReply, steps: claudeSteps,
	},
	{
		Name: "codex", Markers: []string{"AGENTS.md", ".codex"},
		Folder: ".codex", FolderEnv: "CODEX_HOME", SwitchFiles: []string{"config.toml", "hooks.json"},
		ProjectFiles: []File{{Path: ".codex/hooks.json"}}, FolderFiles: []string{"hooks.json"},
		format: jsonFormat{
			start: "SessionStart", before: "PreToolUse", after: []string{"PostToolUse"},
			entry: nested(timeout), failsClosed: object{"onFailure": "block"},
		},
		answer: blockReply, steps: codexSteps,
	},
	{
		Name: "gemini", Markers: []string{"GEMINI.md", ".gemini"},
		Folder: ".gemini", SwitchFiles: []string{"settings.json", "trustedFolders.json"},
		// When started in a subfolder, Gemini CLI runs only the user-level hooks.
		ProjectFiles: []File{{Path: ".gemini/settings.json"}, {Path: "settings.json", IsUserLevel: true}},
		FolderFiles:  []string{"settings.json"},
		format: jsonFormat{
			start: "SessionStart", before: "BeforeTool", after: []string{"AfterTool"}, entry: nested(1000 * timeout),
		},
		answer: blockReply, steps: geminiSteps,
	},
	{
		Name: "opencode", Markers: []string{"opencode.json", "opencode.jsonc", ".opencode"}, Folder: ".config/opencode",
		ProjectFiles: []File{{Path: ".opencode/plugins/assent.js"}}, FolderFiles: []string{"plugins/assent.js"},
		format: pluginFormat("opencode"), answer: blockReply,
	},
	{
		Name: "cursor", Markers: []string{".cursor", ".cursorrules"}, Untried: true,
		Folder: ".cursor", SwitchFiles: []string{"hooks.json"},
		ProjectFiles: []File{{Path: ".cursor/hooks.json"}}, FolderFiles: []string{"hooks.json"},
		format: jsonFormat{
			start: "sessionStart", before: "preToolUse", after: []string{"postToolUse", "postToolUseFailure"},
			entry: func(h object) object { return merge(h, object{"timeout": timeout}) }, isVersioned: true,
		},
		answer: func(_ Call, a Answer) object {
			return object{"permission": deny(a), "agent_message": a.Refusal, "additional_context": a.ForAgent}
		},
	},
	{
		Name: "copilot", Markers: []string{".github/copilot-instructions.md", ".github/instructions", ".github/hooks"},
		Folder: ".copilot", FolderEnv: "COPILOT_HOME", SwitchFiles: []string{"settings.json", "config.json"},
		ProjectFiles: []File{{Path: ".github/hooks/assent.json"}}, FolderFiles: []string{"hooks/assent.json"},
		format: jsonFormat{
			start: "sessionStart", before: "preToolUse", after: []string{"postToolUse", "postToolUseFailure"},
			entry: func(h object) object {
				return object{"type": "command", "bash": h["command"], "timeoutSec": timeout}
			},
			isVersioned: true,
		},
		answer: func(_ Call, a Answer) object {
			return object{
				"permissionDecision": deny(a), "permissionDecisionReason": a.Refusal, "additionalContext": a.ForAgent,
			}
		},
		steps: copilotSteps,
	},
	{
		Name: "hermes", Markers: []string{".hermes.md", "HERMES.md"}, IgnoresAfterHook: true,
		Folder: ".hermes", FolderEnv: "HERMES_HOME", SwitchFiles: []string{"config.yaml", hermesConsents},
		ProjectFiles: []File{{Path: "config.yaml", IsUserLevel: true}}, FolderFiles: []string{"config.yaml"},
		format: yamlFormat{"pre_llm_call", "pre_tool_call", "post_tool_call"},
		answer: func(c Call, a Answer) object {
			return merge(blockReply(c, Answer{Refusal: a.Refusal}), object{"context": a.ForAgent})
		},
		steps: hermesSteps,
	},
	{
		Name: "openclaw", Markers: []string{"SOUL.md"}, IgnoresAfterHook: true,
		Folder: ".openclaw", FolderEnv: "OPENCLAW_STATE_DIR", SwitchFiles: []string{"openclaw.json"},
		ProjectFiles: []File{
			{Path: ".openclaw/extensions/assent/index.js"},
			{Path: ".openclaw/extensions/assent/openclaw.plugin.json"},
		},
		FolderFiles: []string{
			"workspace/.openclaw/extensions/assent/index.js",
			"workspace/.openclaw/extensions/assent/openclaw.plugin.json",
		},
		format: pluginFormat("openclaw"), answer: blockReply, steps: openclawSteps,
	},
}

// timeout is how many seconds an agent waits for the hook before it lets the tool run anyway.
const timeout = 60

// Names returns the short name of each adapter, such as "claude".
func Names() (names []string) {
	for _, a := range All {
		names = append(names, a.Name)
	}
	return names
}

// Named returns the adapter with this short name, in any letter case, or nil.
func Named(name string) *Adapter {
	if i := slices.Index(Names(), strings.ToLower(name)); i >= 0 {
		return All[i]
	}
	return nil
}

// Title returns the agent's display name, such as "Claude Code".
func (a *Adapter) Title() string { return agents.Named(a.Name).Title }

// Dir returns the absolute path of the agent's own folder.
func (a *Adapter) Dir() string {
	return cmp.Or(os.Getenv(a.FolderEnv), filepath.Join(userHome(), a.Folder))
}

func userHome() string {
	dir, _ := os.UserHomeDir() // a user with no home folder has no agent's folder either
	return dir
}

// HasFilesIn reports whether dir has any of the agent's Markers.
func (a *Adapter) HasFilesIn(dir string) bool {
	return slices.ContainsFunc(a.Markers, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
}

// IsHookedIn reports whether any of the agent's files in the project at dir has assent's hook.
func (a *Adapter) IsHookedIn(dir string) bool {
	return slices.ContainsFunc(a.ProjectFiles, func(f File) bool {
		text, err := configs.ReadText(os.DirFS(dir), f.Path)
		return err == nil && !f.IsUserLevel && Hook{Adapter: a, File: f.Path}.IsIn(text)
	})
}

// SetupSteps returns what the owner must still do, such as trust the folder, before the agent runs its hooks in dir.
func (h Hook) SetupSteps(ctx context.Context, dir string) []string {
	if h.steps == nil {
		return nil
	}
	return h.steps(ctx, h, dir)
}

// Caller returns the agent that really called a's hook. Copilot and Cursor also run the hooks of Claude Code.
func (a *Adapter) Caller() *Adapter {
	for variable, name := range map[string]string{"COPILOT_CLI": "copilot", "CURSOR_VERSION": "cursor"} {
		if a.Name == "claude" && os.Getenv(variable) != "" && os.Getenv("CLAUDECODE") == "" {
			return Named(name)
		}
	}
	return a
}

// Reply converts an answer to the JSON object that the agent expects.
func (a *Adapter) Reply(c Call, answer Answer) any {
	reply := a.answer(c, answer)
	maps.DeleteFunc(reply, func(_ string, value any) bool { return value == "" })
	return reply
}

// blockReply builds a reply in Claude Code's format, which most agents accept.
func blockReply(c Call, a Answer) object {
	reply := object{"systemMessage": a.ForOwner}
	if a.Refusal != "" {
		reply["decision"], reply["reason"] = "block", a.Refusal
	} else if a.ForAgent != "" {
		reply["hookSpecificOutput"] = object{"hookEventName": c.Event, "additionalContext": a.ForAgent}
	}
	return reply
}

// deny returns "deny" for a refusal, and otherwise "". An "allow" would skip the agent's own permission prompt.
func deny(a Answer) string {
	if a.Refusal == "" {
		return ""
	}
	return "deny"
}

func merge(o, more object) object {
	maps.Copy(o, more)
	return o
}

func nested(timeout int) func(object) object {
	return func(h object) object {
		return object{"hooks": []object{merge(h, object{"type": "command", "timeout": timeout})}}
	}
}
