// Package hooks has an adapter for each third-party agent. An adapter decodes the agent's hook calls, encodes
// the replies, and adds assent's hook to the agent's settings. To add an agent, add a row to [All].
package hooks

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assent/configs/agents"
	"assent/texts"
)

// An Adapter describes how to install and answer the hook of one agent.
type Adapter struct {
	Name         string
	Markers      []string // a project that has any of these files uses the agent
	Folder       string   // the agent's own folder, relative to the user's home folder
	FolderEnv    string   // the environment variable that overrides Folder
	FolderFiles  []string // the files in Folder that get the hook
	ProjectFiles []string // the files of a project that get it, for teammates
	SwitchFiles  []string // the files in Folder that can switch hooks off, and are otherwise the agent's own state
	formerFiles  []string // the other files of a project in which a314b83 put it

	appDataFolder string // what replaces Folder on Windows, relative to %LOCALAPPDATA%
	profiles      string // the folder, in Folder, that has a folder like it for each profile

	mcpJoint string // what joins a server's name to its tool's, if the agent's MCP tools have no prefix

	// MemoryOf returns the folder, in Folder, of the agent's memory for a project. It is nil
	// if there is no such folder.
	MemoryOf func(project, transcript string) string

	// Dialog is nil if the agent cannot put a hook's question to the person.
	Dialog *Dialog

	TellsPerson      bool // the agent shows the person a hook's message
	IgnoresAfterHook bool // the agent ignores the reply of a hook that runs after a tool
	Untried          bool // the adapter follows the agent's manual, and has never been run with the agent

	format format
	answer func(Call, Answer) object
	// steps implements [Hook.SetupSteps]. It is nil if the agent needs no setup.
	steps func(ctx context.Context, s setup) []string
}

type object = map[string]any

// All lists the adapters.
var All = []*Adapter{
	{
		Name: "claude", Markers: []string{"CLAUDE.md", ".claude", ".mcp.json"}, TellsPerson: true,
		Folder: ".claude", FolderEnv: "CLAUDE_CONFIG_DIR", FolderFiles: []string{"settings.json"},
		ProjectFiles: []string{".claude/settings.json"}, formerFiles: []string{".claude/settings.local.json"},
		MemoryOf: func(project, _ string) string {
			return filepath.Join("projects", notAlphanumeric().ReplaceAllString(project, "-"), "memory")
		},
		format: jsonFormat{}, answer: blockReply, steps: claudeSteps, Dialog: claudeDialog,
	},
	{
		Name: "codex", Markers: []string{"AGENTS.md", ".codex"}, TellsPerson: true,
		Folder: ".codex", FolderEnv: "CODEX_HOME", FolderFiles: []string{"hooks.json"},
		ProjectFiles: []string{".codex/hooks.json"},
		format:       jsonFormat{}, answer: blockReply, steps: codexSteps,
	},
	{
		Name: "gemini", Markers: []string{"GEMINI.md", ".gemini"}, TellsPerson: true,
		Folder: ".gemini", FolderFiles: []string{"settings.json"}, ProjectFiles: []string{".gemini/settings.json"},
		MemoryOf: func(project, transcript string) string {
			name := strings.ToLower(filepath.Base(project))
			if chats := filepath.Dir(transcript); filepath.Base(chats) == "chats" {
				name = filepath.Base(filepath.Dir(chats))
			}
			return filepath.Join("tmp", name, "memory")
		},
		format: jsonFormat{}, answer: blockReply, steps: geminiSteps, Dialog: geminiDialog,
	},
	{
		Name: "opencode", Markers: []string{"opencode.json", "opencode.jsonc", ".opencode"}, TellsPerson: true,
		Folder: ".config/opencode", FolderFiles: pluginIn("", "opencode"),
		ProjectFiles: pluginIn(".opencode", "opencode"),
		format:       pluginFormat{}, answer: blockReply, mcpJoint: "_",
	},
	{
		Name: "cursor", Markers: []string{".cursor", ".cursorrules"}, Untried: true,
		Folder: ".cursor", FolderFiles: []string{"hooks.json"}, ProjectFiles: []string{".cursor/hooks.json"},
		format: jsonFormat{isVersioned: true}, answer: cursorReply,
	},
	{
		Name: "copilot", Markers: []string{".github/copilot-instructions.md", ".github/instructions", ".github/hooks"},
		Folder: ".copilot", FolderEnv: "COPILOT_HOME", FolderFiles: []string{"hooks/assent.json"},
		ProjectFiles: []string{".github/hooks/assent.json"}, SwitchFiles: []string{"config.json"},
		format: jsonFormat{isVersioned: true}, answer: copilotReply, steps: copilotSteps, mcpJoint: "-",
	},
	{
		Name: "hermes", Markers: []string{".hermes.md", "HERMES.md"}, IgnoresAfterHook: true,
		Folder: ".hermes", FolderEnv: "HERMES_HOME", FolderFiles: []string{"config.yaml"},
		SwitchFiles: []string{hermesConsents}, appDataFolder: "hermes", profiles: "profiles",
		format: yamlFormat{"pre_llm_call", "pre_tool_call", "post_tool_call"},
		answer: hermesReply, steps: hermesSteps,
	},
	{
		Name: "openclaw", Markers: []string{"SOUL.md"}, IgnoresAfterHook: true,
		Folder: ".openclaw", FolderEnv: "OPENCLAW_STATE_DIR",
		FolderFiles: pluginIn("", "openclaw"), ProjectFiles: pluginIn(".openclaw", "openclaw"),
		format: pluginFormat{}, answer: blockReply, steps: openclawSteps, mcpJoint: "__",
	},
}

var notAlphanumeric = texts.Pattern(`[^A-Za-z0-9]`)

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
func (a *Adapter) Title() string { return a.agent().Title }

func (a *Adapter) agent() *agents.Agent { return agents.Named(a.Name) }

// HasFilesIn reports whether dir has any of the agent's Markers.
func (a *Adapter) HasFilesIn(dir string) bool {
	return slices.ContainsFunc(a.Markers, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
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

func merge(o, more object) object {
	maps.Copy(o, more)
	return o
}
