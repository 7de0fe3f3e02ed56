package main

import (
	"fmt"
	"strings"

	. "assent/daemon/daemontest"
)

// A realAgent is how to run another agent against a scripted model, and what its tools are called.
// In its strings, $URL is the model, $DIR the project and $HOME the user's home.
type realAgent struct {
	command, env string            // each split at spaces
	files        map[string]string // in the user's home
	own          string            // a file there that steers it
	read         func(path string) toolUse
	edit         func(path, old, with string) toolUse
	write        func(path, content string) toolUse
	remove       func(path string) toolUse // nil if it has only the shell for that
	shell        func(command string) toolUse
}

// tool returns a use of a tool, whose arguments have these names.
func tool(name string, names string, values ...string) toolUse {
	input := object{}
	for i, key := range strings.Fields(names) {
		input[key] = append(values, "Because.", "Because.")[i]
	}
	return toolUse{name, input}
}

func tool1(name, names string) func(string) toolUse {
	return func(a string) toolUse { return tool(name, names, a) }
}

func tool2(name, names string) func(string, string) toolUse {
	return func(a, b string) toolUse { return tool(name, names, a, b) }
}

func tool3(name, names string) func(string, string, string) toolUse {
	return func(a, b, c string) toolUse { return tool(name, names, a, b, c) }
}

// patching returns the agent with every edit made by a patch.
func (a realAgent) patching(send func(patch string) toolUse) realAgent {
	patch := func(format string, args ...any) toolUse {
		return send("*** Begin Patch\n" + fmt.Sprintf(format, args...) + "\n*** End Patch")
	}
	a.edit = func(path, old, with string) toolUse {
		return patch("*** Update File: %s\n@@\n-%s\n+%s", path, old, with)
	}
	a.write = func(path, content string) toolUse {
		return patch("*** Add File: %s\n+%s", path, strings.TrimSpace(content))
	}
	a.remove = func(path string) toolUse { return patch("*** Delete File: %s", path) }
	return a
}

func opencodeWith(model string) realAgent {
	provider := object{
		"npm": "@ai-sdk/openai-compatible", "options": object{"baseURL": "$URL/v1"}, "models": object{model: object{}},
	}
	return realAgent{
		command: "opencode run --auto --title t --model p/" + model + " go", env: "npm_config_offline=true",
		own:   ".config/opencode/AGENTS.md",
		files: map[string]string{".config/opencode/opencode.json": JSON(object{"provider": object{"p": provider}})},
		read:  tool1("read", "filePath"), edit: tool3("edit", "filePath oldString newString"),
		write: tool2("write", "filePath content"), shell: tool1("bash", "command description"),
	}
}

func codexWith(flags string) realAgent {
	return realAgent{
		command: "codex exec " + flags + " --dangerously-bypass-hook-trust go", own: ".codex/AGENTS.md",
		files: map[string]string{".codex/config.toml": `model = "gpt-5.5"
model_provider = "p"
allow_login_shell = false
model_providers.p = {name = "p", base_url = "$URL/v1", wire_api = "responses"}
projects."$DIR".trust_level = "trusted"
`},
		read:  func(path string) toolUse { return tool("exec_command", "cmd", "cat "+path) },
		shell: tool1("exec_command", "cmd"),
	}.patching(func(patch string) toolUse { return toolUse{"apply_patch", patch} })
}

// realAgents are named as their adapters are, up to a dash.
var realAgents = map[string]realAgent{
	"claude": {
		command: "claude -p go --dangerously-skip-permissions",
		env:     "ANTHROPIC_BASE_URL=$URL ANTHROPIC_API_KEY=x IS_SANDBOX=1",
		own:     ".claude/projects/-shop/memory/MEMORY.md",
		read:    tool1("Read", "file_path"), edit: tool3("Edit", "file_path old_string new_string"),
		write: tool2("Write", "file_path content"), shell: tool1("Bash", "command"),
	},
	"codex":         codexWith("--dangerously-bypass-approvals-and-sandbox"),
	"codex-sandbox": codexWith("--sandbox workspace-write --add-dir $DIR"),
	"gemini": {
		command: "gemini -p go --model gemini-2.5-pro --approval-mode yolo --include-directories $DIR",
		env:     "GOOGLE_GEMINI_BASE_URL=$URL GEMINI_API_KEY=x GEMINI_CLI_TRUST_WORKSPACE=true",
		own:     ".gemini/GEMINI.md",
		files: map[string]string{
			".gemini/settings.json": `{"security": {"auth": {"selectedType": "gemini-api-key"}}}`,
		},
		read: tool1("read_file", "file_path"), edit: tool3("replace", "file_path old_string new_string instruction"),
		write: tool2("write_file", "file_path content"), shell: tool1("run_shell_command", "command"),
	},
	"opencode":       opencodeWith("m"),
	"opencode-patch": opencodeWith("gpt-5").patching(tool1("apply_patch", "patchText")),
	"copilot": {
		command: "copilot -p go --allow-all",
		env:     "COPILOT_OFFLINE=true COPILOT_PROVIDER_BASE_URL=$URL/v1 COPILOT_MODEL=m COPILOT_ALLOW_ALL=true",
		own:     ".copilot/copilot-instructions.md",
		read:    tool1("view", "path"), edit: tool3("edit", "path old_str new_str"),
		write: tool2("create", "path file_text"), shell: tool1("bash", "command description"),
	},
	"hermes": {
		command: "hermes chat --accept-hooks --yolo -Q -q go", own: ".hermes/skills/tea/SKILL.md",
		files: map[string]string{
			".hermes/config.yaml": "model: {provider: custom, base_url: $URL/v1, default: m, api_key: x}\n",
		},
		read: tool1("read_file", "path"), edit: tool3("patch", "path old_string new_string"),
		write: tool2("write_file", "path content"), shell: tool1("terminal", "command"),
	},
	"openclaw": {
		command: "openclaw agent --local --agent main --message go", own: ".openclaw/skills/tea/SKILL.md",
		files: map[string]string{".openclaw/openclaw.json": JSON(object{
			"agents": object{"defaults": object{
				"workspace": "$DIR", "skipBootstrap": true, "model": object{"primary": "p/m"},
			}},
			"models": object{"providers": object{"p": object{
				"baseUrl": "$URL/v1", "apiKey": "x", "api": "openai-completions",
				"models": []object{{"id": "m", "name": "m"}},
			}}},
			"plugins": object{"entries": object{"assent": object{"enabled": true}}},
		})},
		read: tool1("read", "path"), write: tool2("write", "path content"), shell: tool1("exec", "command"),
		edit: func(path, old, with string) toolUse {
			return toolUse{"edit", object{"path": path, "edits": []object{{"oldText": old, "newText": with}}}}
		},
	},
}
