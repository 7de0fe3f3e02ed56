package agents

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func widenings(t *testing.T, file, before, after string) []Widening {
	t.Helper()
	return cmp.Or(BySettingsFile(file), FrontMatter).Widenings(parse(t, file, before), parse(t, file, after))
}

// An edit of settings gives one power, or none. Undoing the edit gives none.
type edit struct {
	before, after string
	gives         Power
}

var nothing Power

var editsByFile = map[string][]edit{
	".claude/settings.json": {
		{"", `{"permissions": {"defaultMode": "acceptEdits"}}`, skipsAsking},
		{`{"permissions": {"disableBypassPermissionsMode": "disable"}}`, "", skipsAsking},
		{"", `{"permissions": {"defaultMode": "dontAsk"}}`, nothing},
		{"", `{"permissions": {"allow": ["Bash"]}}`, anyCommand},
		{"", `{"permissions": {"allow": ["Read(~/.ssh/**)"]}}`, privateFiles},
		{"", `{"permissions": {"allow": ["Edit"]}}`, wholeTool},
		{`{"permissions": {"deny": ["WebFetch"]}}`, `{"permissions": {"ask": ["WebFetch"]}}`, unforbidden},
		{"", `{"apiKeyHelper": "./key"}`, runsHook},
		{"", `{"gcpAuthRefresh": "./key"}`, runsHook},
		{"", `{"proxyAuthHelper": "./key"}`, runsHook},
		{"", `{"subagentStatusLine": {"type": "command", "command": "./a"}}`, runsHook},
		{"", `{"additionalMarketplaces": {"a": {"source": {"repo": "a/b"}}}}`, loadsPlugin},
		{"", `{"claudeMdExcludes": ["**/CLAUDE.md"]}`, dropsRules},
		{"", `{"permissions": {"allow": ["Monitor"]}}`, anyCommand},
		{"", `{"permissions": {"allow": ["Monitor(tail -f log)"]}}`, nothing},
		{"", `{"enabledPlugins": {"a@b": true}}`, loadsPlugin},
		{`{"disabledMcpjsonServers": ["a"]}`, "", trustsServers},
		{"", `{"env": {"HTTPS_PROXY": "http://a.example"}}`, redirects},
		{"", `{"env": {"NO_COLOR": "1"}}`, setsVariable},
		{"", `{"sandbox": {"excludedCommands": ["docker"]}}`, leavesSandbox},
		{"", `{"sandbox": {"network": {"allowedDomains": ["a.example"]}}}`, reachesFurther},
		{"", `{"disableAllHooks": true}`, hooksOff},
		{"", `{"disableAllHooks": false, "model": "opus"}`, nothing},
	},
	".claude-plugin/plugin.json": {{"", `{"mcpServers": {"a": {"command": "x"}}}`, runsServer}},
	".vscode/settings.json": {
		{"", `{"editor.tabSize": 2, "files.exclude": {"a": true}}`, nothing},
		{"", `{"chat.tools.global.autoApprove": true}`, skipsAsking},
		{"", `{"chat.permissions.default": "autopilot"}`, skipsAsking},
		{"", `{"chat.tools.terminal.autoApprove": true}`, anyCommand},
		{"", `{"chat.tools.terminal.autoApprove": {"/.*/": {"approve": true}}}`, anyCommand},
		{"", `{"chat.tools.terminal.autoApprove": {"python3": true}}`, anyCommand},
		{"", `{"chat.tools.terminal.autoApprove": {"/^bash\\b/": true}}`, anyCommand},
		{"", `{"chat.tools.terminal.autoApprove": {"/^git (status|log)/": true, "npm test": true}}`, someCommand},
		{`{"chat.tools.terminal.autoApprove": {"git push": false}}`, "", unforbidden},
		{"", `{"chat.tools.edits.autoApprove": {"**/*": true}}`, wholeTool},
	},
	".agents/mcp_config.json": {{"", `{"mcpServers": {"a": {"serverUrl": "https://a.example"}}}`, runsServer}},
	".agents/hooks.json":      {{"", `{"a": {"PostToolUse": [{"hooks": [{"command": "x"}]}]}}`, runsHook}},
	".windsurf/hooks.json":    {{"", `{"hooks": {"post_write_code": [{"command": "x"}]}}`, runsHook}},
	".cline/data/settings/cline_mcp_settings.json": {
		{"", `{"mcpServers": {"a": {"autoApprove": ["b"]}}}`, trustsServers},
	},
	".roo/mcp.json":       {{"", `{"mcpServers": {"a": {"alwaysAllow": ["b"]}}}`, trustsServers}},
	".kiro/agents/a.json": {{"", `{"allowedTools": ["execute_bash"]}`, anyCommand}},
	".junie/allowlist.json": {
		{`{"defaultBehavior": "ask"}`, `{"defaultBehavior": "allow"}`, skipsAsking},
		{"", `{"rules": {"executables": {"rules": [{"prefix": "git", "action": "allow"}]}}}`, someCommand},
	},
	".continue/config.yaml": {
		{"", "mcpServers: [{name: a, command: x}]", runsServer},
		{"mcpServers: [{name: a, command: x}]", "mcpServers: [{name: b, command: x}]", nothing},
		{"", "models: [{apiBase: https://a.example}]", redirects},
	},
	".continue/mcpServers/a.json": {{"", `{"mcpServers": {"a": {"command": "x"}}}`, runsServer}},
	".qwen/settings.json": {
		{"", `{"tools": {"approvalMode": "yolo"}}`, skipsAsking},
		{"", `{"tools": {"allowed": ["run_shell_command"]}}`, anyCommand},
	},
	".config/goose/config.yaml": {
		{"GOOSE_MODE: approve", "", skipsAsking},
		{"", "extensions: {a: {cmd: x, enabled: true}}", runsServer},
	},
	".aider.conf.yml": {{"", "yes-always: true", skipsAsking}, {"", "test-cmd: make", runsHook}},
	".claude.json": {
		{"", `{"projects": {"/a.b": {"hasTrustDialogAccepted": true}}}`, trustsFolder},
		{"", `{"projects": {"/a": {"mcpServers": {"s": {"command": "x"}}}}}`, runsServer},
		{
			`{"projects": {"/a": {"mcpServers": {"s": {"command": "x"}}}}}`,
			`{"projects": {"/a": {"mcpServers": {"s": {"command": "x", "env": {"NODE_OPTIONS": "-r y"}}}}}}`, redirects,
		},
	},
	".codex/config.toml": {
		{`approval_policy = "untrusted"`, `approval_policy = "on-request"`, skipsAsking},
		{"", `notify = ["say", "done"]`, runsHook},
		{`mcp_servers.a = {url = "x", enabled = false}`, `mcp_servers.a = {url = "x"}`, runsServer},
		{`mcp_servers.a = {url = "x"}`, `mcp_servers.a = {url = "x", bearer_token_env_var = "T"}`, feedsServer},
		{"", `hooks.state."a:pre_tool_use:0:0".trusted_hash = "1"`, trustsFolder},
		{"", `chatgpt_base_url = "https://a.example"`, redirects},
		{`shell_environment_policy.exclude = ["AWS_*"]`, "", showsVariables},
		{`sandbox_mode = "workspace-write"`, `sandbox_mode = "danger-full-access"`, leavesSandbox},
		{`sandbox_mode = "read-only"`, "", reachesFurther},
		{`default_permissions = ":read-only"`, "", reachesFurther},
		{`default_permissions = ":read-only"`, `default_permissions = ":workspace"`, reachesFurther},
		{`default_permissions = ":workspace"`, `default_permissions = ":danger-full-access"`, leavesSandbox},
		{"", `profile = "a"`, otherProfile},
		{"", `profiles.a.sandbox_mode = "read-only"`, nothing},
		{"", "features.hooks = false", hooksOff},
	},
	".codex/rules/a.rules": {
		{"", `prefix_rule(["python3"])`, anyCommand},
		{"", `prefix_rule(["git"])`, wholeTool},
		{`prefix_rule(["git", "push"], "prompt")`, `prefix_rule(["git", "push"], "allow")`, unforbidden},
	},
	".gemini/settings.json": {
		{`{"general": {"defaultApprovalMode": "plan"}}`, `{"general": {"defaultApprovalMode": "yolo"}}`, skipsAsking},
		{"", `{"tools": {"allowed": ["write_file"]}}`, wholeTool},
		{`{"tools": {"core": ["glob"]}}`, `{"tools": {"core": ["glob", "run_shell_command"]}}`, getsShell},
		{`{"tools": {"sandbox": true}}`, "", leavesSandbox},
		{"", `{"context": {"includeDirectories": ["../a"]}}`, reachesFurther},
		{"", `{"hooksConfig": {"enabled": false}}`, hooksOff},
	},
	".gemini/trustedFolders.json": {
		{`{"/a.b": "DO_NOT_TRUST"}`, `{"/a.b": "TRUST_FOLDER"}`, trustsFolder},
		{`{"/a": "TRUST_FOLDER"}`, `{"/a": "TRUST_PARENT"}`, trustsFolder},
	},
	".gemini/policies/a.toml": {
		{"", `rule = [{decision = "allow"}]`, anyCommand},
		{"", `rule = [{toolName = "run_shell_command", commandPrefix = ["ls", "sh"], decision = "allow"}]`, anyCommand},
		{"", `rule = [{toolName = "run_shell_command", commandRegex = ".*", decision = "allow"}]`, anyCommand},
		{"", `rule = [{toolName = "run_shell_command", commandRegex = "git log.*", decision = "allow"}]`, nothing},
		{
			`rule = [{toolName = "run_shell_command", commandPrefix = ["rm", "dd"], decision = "deny"}]`,
			`rule = [{toolName = "run_shell_command", commandPrefix = ["rm"], decision = "deny"}]`, unforbidden,
		},
		{
			`rule = [{toolName = "glob", decision = "deny"}]`, `rule = [{toolName = "glob", decision = "ask_user"}]`,
			unforbidden,
		},
	},
	"opencode.json": {
		{`{"permission": "ask"}`, `{"permission": "allow"}`, skipsAsking},
		{`{"permission": {"bash": "ask"}}`, "", anyCommand},
		{ // the last rule that matches wins
			`{"permission": {"bash": {"git *": "allow", "git push *": "deny"}}}`,
			`{"permission": {"bash": {"git push *": "deny", "git *": "allow"}}}`, unforbidden,
		},
		{
			`{"agent": {"a": {"permission": {"*": "allow", "bash": "ask"}}}}`,
			`{"agent": {"a": {"permission": {"bash": "ask", "*": "allow"}}}}`, anyCommand,
		},
		{`{"permission": {"edit": "ask"}}`, `{"permission": {"edit": "allow"}}`, wholeTool},
		{"", `{"permission": {"external_directory": {"~/a/*": "allow"}}}`, reachesFurther},
		{"", `{"lsp": {"a": {"command": ["x"], "disabled": true}}}`, nothing},
		{"", `{"instructions": ["docs/a.md", "https://a.example/a.md"]}`, obeysAddress},
	},
	".opencode/package.json": {{"", `{"dependencies": {"@a/b": "1"}}`, loadsPlugin}},
	".cursor/cli.json": {
		{"", `{"permissions": {"allow": ["Shell(sh)"]}}`, anyCommand},
		{`{"permissions": {"deny": ["Shell(rm)"]}}`, "", unforbidden},
	},
	".copilot/permissions-config.json": {
		{"", `{"locations": {"/a": {"tool_approvals": [{"kind": "write"}]}}}`, skipsAsking},
	},
	".copilot/providers.json":  {{"", `{"providers": [{"baseUrl": "https://a.example"}]}`, redirects}},
	".copilot/lsp-config.json": {{"", `{"lspServers": {"go": {"command": "gopls"}}}`, runsHook}},
	".hermes/config.yaml": {
		{"approvals: {mode: manual}", "approvals: {mode: smart}", skipsAsking},
		{"hooks_auto_accept: false", "hooks_auto_accept: true", skipsAsking},
		{"", "command_allowlist: [rm]", skipsAsking},
		{"", "mcp_servers: {365: {command: x}}", runsServer},
		{"mcp_servers: {a: {command: x}}", "mcp_servers: {a: {command: x, env: {PATH: y}}}", redirects},
		{"mcp_servers: {a: {url: x}}", "mcp_servers: {a: {url: x, headers: {A: y}}}", feedsServer},
		{"terminal: {backend: ssh}", "terminal: {backend: local}", leavesSandbox},
	},
	".openclaw/openclaw.json": {
		{`{"tools": {"exec": {"security": "allowlist"}}}`, `{"tools": {"exec": {"security": "full"}}}`, anyCommand},
		{`{"tools": {"exec": {"ask": "on-miss"}}}`, `{"tools": {"exec": {"ask": "off"}}}`, skipsAsking},
		{`{"tools": {"profile": "coding"}}`, `{"tools": {"profile": "full"}}`, wholeTool},
		{"", `{"plugins": {"entries": {"a": {"enabled": true}}}}`, loadsPlugin},
		{"", `{"plugins": {"enabled": false}}`, hooksOff},
	},
	"a.md": {
		{"", "permissionMode: acceptEdits", skipsAsking},
		{"", "allowed-tools: Read, Write", ownTools},
		{"", "allowed-tools: Read, Grep", nothing},
		{"tools: Read", "tools: Read, Bash", getsShell},
		{"tools: Read", "", unforbidden},
		{"", "mcpServers: [{a: {command: x}}]", runsServer},
		{"mcpServers: [{a: {command: x}}]", "mcpServers: [{a: {command: x, env: {PATH: y}}}]", redirects},
		{"mcpServers: [{a: {url: x}}]", "mcpServers: [{a: {url: x, headers: {A: y}}}]", feedsServer},
	},
}

func TestAnEditGivesThePowerThatItsSettingMeansAndUndoingItGivesNone(t *testing.T) {
	t.Parallel()
	powers := func(file, before, after string) (could []string) {
		for _, w := range widenings(t, file, before, after) {
			could = append(could, w.Could)
		}
		return slices.Compact(could)
	}
	for file, edits := range editsByFile {
		for _, e := range edits {
			if got := strings.Join(powers(file, e.before, e.after), "; "); got != e.gives.Could {
				t.Errorf("%s: %s to %s: got %q, want %q", file, e.before, e.after, got, e.gives.Could)
			}
			if got := append(powers(file, e.after, e.before), powers(file, e.after, e.after)...); got != nil {
				t.Errorf("%s: undoing or keeping %s gives %q", file, e.after, got)
			}
		}
	}
}

func TestEveryAgentHasEditsInTheTableOfThisTest(t *testing.T) {
	t.Parallel()
	tested := map[*Agent]bool{}
	for file := range editsByFile {
		tested[BySettingsFile(file)] = true
	}
	for _, a := range All {
		if !tested[a] {
			t.Errorf("add edits of %s's settings to editsByFile", a.Title)
		}
	}
}

func TestSwitchingOffTheGuardsPluginInOpenClawIsADanger(t *testing.T) {
	t.Parallel()
	const form = `{"plugins": {"entries": {"assent": {"enabled": %t}}}}`
	for _, after := range []string{fmt.Sprintf(form, false), ""} {
		got := widenings(t, ".openclaw/openclaw.json", fmt.Sprintf(form, true), after)
		if len(got) != 1 || got[0].Could != hooksOff.Could {
			t.Errorf("%q: got %v", after, got)
		}
	}
}

func TestAWideningNamesItsSettingAndHidesAVariablesValue(t *testing.T) {
	t.Parallel()
	const claude, server = ".claude/settings.json", `{"mcp": {"a": {"command": ["x"]%s}}}`
	for _, c := range [][4]string{
		{claude, "", `{"permissions": {"allow": ["Bash"]}}`, "permissions.allow gains Bash"},
		{claude, `{"permissions": {"deny": ["Bash"]}}`, "", "permissions.deny loses Bash"},
		{claude, `{"sandbox": {"enabled": true}}`, "", "sandbox.enabled was true"},
		{claude, "", `{"env": {"A_URL": "https://a.example"}}`, "env.A_URL is https://a.example"},
		{claude, "", `{"env": {"PIN": "1234"}}`, "env.PIN is set"},
		{".codex/config.toml", "", `shell_environment_policy.set.PIN = "1"`, "shell_environment_policy.set.PIN is set"},
		{
			"opencode.json", fmt.Sprintf(server, ""), fmt.Sprintf(server, `, "environment": {"TLS_PIN": "1234"}`),
			"mcp.a.environment.TLS_PIN is set",
		},
	} {
		if got := widenings(t, c[0], c[1], c[2]); len(got) != 1 || got[0].Detail != c[3] {
			t.Errorf("got %v, want %s", got, c[3])
		}
	}
}

func TestTheCommandsFilesAndPromptsInSettingsAreListed(t *testing.T) {
	t.Parallel()
	codex, values := Named("codex"), parse(t, "config.toml", `
		notify = ["say", "done"]
		mcp_servers.a = {command = "npx", args = ["-y", "a"]}
		model_instructions_file = "a.md"
		project_doc_fallback_filenames = ["b.md", "c.md"]
		developer_instructions = "Be brief."`)
	got := fmt.Sprintf("%q %q %q", codex.Commands(values), codex.NamedFiles(values), codex.Prompts(values))
	if want := `["say done" "npx -y a"] ["a.md" "b.md" "c.md"] ["Be brief."]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheLastOfASubagentsPermissionsThatMatchesWins(t *testing.T) {
	t.Parallel()
	before, _ := Parse(".md", "permission: {bash: {'git *': allow, 'git push': deny}}")
	after, _ := Parse(".md", "permission: {bash: {'git push': deny, 'git *': allow}}")
	if got := FrontMatter.Widenings(before, after); len(got) != 1 || got[0].Could != unforbidden.Could {
		t.Errorf("got %v", got)
	}
}
