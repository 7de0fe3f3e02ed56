package agents

import (
	"slices"
	"strings"

	"assent/texts"
)

// RulerSources is the folder from which the program ruler generates each agent's instructions.
const RulerSources = ".ruler"

// All lists the known agents. A file that several agents read is listed only with the first of them.
var All = slices.Concat(hooked, hookless)

// hooked lists the agents for which assent has a hook.
var hooked = []*Agent{
	{
		Name: "claude", Title: "Claude Code", hook: claudeHook,
		SkipFlags: "--dangerously-skip-permissions --allow-dangerously-skip-permissions bypassPermissions",
		Files: []string{
			"**/CLAUDE.md", "**/CLAUDE.local.md", "**/AGENTS.md", "**/.mcp.json", claudeState, RulerSources,
			"**/.claude-plugin", "**/.claude-plugin/plugin.json",
		},
		Folders: []string{".claude"},
		Instructions: []string{
			"skills", "agents", "commands", "rules", "output-styles", "workflows", "hooks", "loop.md",
			"scheduled_tasks.json",
		},
		Plugins:    []string{"plugins"},
		Downloaded: []string{"plugins"},
		Memory:     []string{"agent-memory", "agent-memory-local", "projects/*/memory"},
		State: []string{
			"projects", "backups", "plugins/store", "plugins/data", "worktrees", ".last-cleanup", ".credentials.json",
		},
		Settings:   []string{"settings.json", "settings.local.json", claudeState},
		Mixed:      []string{"settings.local.json"},
		FileKeys:   "autoMemoryDirectory",
		PromptKeys: "hooks.*.hooks.prompt",
		Powers: slices.Concat(permissionLists, []Power{
			skipsAsking.when("permissions.defaultMode", rises(unset, "acceptEdits", "auto", "bypassPermissions")),
			skipsAsking.when("permissions.disableBypassPermissionsMode", rises("disable", unset)),
			runsHook.when("hooks.*.hooks statusLine subagentStatusLine fileSuggestion processWrapper "+
				"*Helper *AuthRefresh awsCredentialExport", runsNew),
			loadsPlugin.when("enabledPlugins.* {extraKnown,additional}Marketplaces.*", gains),
			dropsRules.when("claudeMdExcludes", gains),
			runsServer.when("mcpServers.* projects.*.mcpServers.*", runsNew),
			trustsServers.when("enableAllProjectMcpServers", rises("false", unset, "true")),
			trustsServers.when("enabledMcpjsonServers", gains.unlessHad("enableAllProjectMcpServers", true)),
			trustsServers.when("disabledMcpjsonServers", loses),
			trustsFolder.when("projects.*.hasTrustDialogAccepted", turnsOn),
			redirects.when("{,mcpServers.*.,projects.*.mcpServers.*.}env.*", gainsRedirect),
			feedsServer.when("{,projects.*.}mcpServers.*.{env,headers}.*", gains),
			setsVariable.when("env.*", gains),
			leavesSandbox.when("sandbox.enabled", turnsOff),
			leavesSandbox.when("sandbox.allowUnsandboxedCommands", rises("false", unset, "true")),
			leavesSandbox.when("sandbox.excludedCommands", gains),
			reachesFurther.when("permissions.additionalDirectories sandbox.filesystem.allow{Read,Write}", gainsFolder),
			reachesFurther.when("sandbox.network.allow*", gains.only(isNotManagedOnly)),
			reachesFurther.when("sandbox.filesystem.deny{Read,Write}", gainsFolder.reversed()),
			reachesFurther.when("sandbox.network.deniedDomains", loses),
			hooksOff.when("disableAllHooks", turnsOn),
			losesCheck.when(checkingHooks, weakensChecks(1)),
		}),
	},
	{
		Name: "codex", Title: "Codex", hook: codexHook,
		SkipFlags:    "--dangerously-bypass-approvals-and-sandbox --dangerously-bypass-hook-trust danger-full-access",
		Files:        []string{"**/AGENTS.override.md", "**/.agents"},
		Folders:      []string{".codex"},
		Instructions: []string{"skills", "prompts", "hooks"},
		Memory:       []string{"memories"},
		State: []string{
			"*.sqlite*", "sessions", ".tmp", "skills/.system", "thread-writer-locks", "installation_id", "auth.json",
		},
		Settings:     []string{"config.toml", "*.config.toml", "hooks.json", "rules/*.rules", "agents/*.toml"},
		Mixed:        []string{"config.toml", "rules/default.rules"},
		FileKeys:     "model_instructions_file project_doc_fallback_filenames",
		ProfileFiles: []string{"*.config.toml", "agents/*.toml"},
		PromptKeys:   "developer_instructions compact_prompt",
		ProfileKeys:  "{profiles,permissions}.*",
		Powers: []Power{
			skipsAsking.when(inProfiles("approval_policy"), rises("untrusted", unset, "on-failure", "never")),
			skipsAsking.when(inProfiles("approvals_reviewer"), gains.except("user")),
			anyCommand.when("prefix_rule.allow", allowsNew(isAnyCommand)),
			wholeTool.when("prefix_rule.allow", allowsNew(isWholeProgram)),
			unforbidden.when("prefix_rule.forbidden", loses),
			unforbidden.when("prefix_rule.{prompt,forbidden}", loses),
			runsHook.when("hooks.*.hooks notify", runsNew),
			runsServer.when("mcp_servers.*", runsNew.ignoring("enabled", false)),
			trustsServers.when("{,mcp_servers.*.}default_tools_approval_mode", gains.except("prompt")),
			trustsFolder.when("projects.*.trust_level", rises("untrusted", unset, "trusted")),
			trustsFolder.when("hooks.state.*.trusted_hash", gains),
			redirects.when(inProfiles("{openai,chatgpt}_base_url")+" model_providers.*.{base_url,env_key}", gains),
			redirects.when(inProfiles("model_provider"), gains.except("openai")),
			redirects.when("{shell_environment_policy.set,mcp_servers.*.env}.*", gainsRedirect),
			feedsServer.when("mcp_servers.*.{env.*,env_vars,http_headers.*,env_http_headers.*,bearer_token_env_var}",
				gains),
			otherProfile.when("profile", gains),
			setsVariable.when("shell_environment_policy.set.*", gains),
			showsVariables.when("shell_environment_policy.inherit", rises("none", "core", unset, "all")),
			showsVariables.when("shell_environment_policy.ignore_default_excludes", turnsOn),
			showsVariables.when("shell_environment_policy.exclude", loses),
			showsVariables.when("shell_environment_policy.include_only", widensAllowlist),
			leavesSandbox.when(inProfiles("sandbox_mode"), rises(unset, "danger-full-access")),
			leavesSandbox.when(inProfiles("default_permissions"), rises(unset, ":danger-full-access")),
			reachesFurther.when(inProfiles("sandbox_mode"), rises("read-only", unset)),
			reachesFurther.when(inProfiles("default_permissions"), rises("read-only|:read-only", unset)),
			reachesFurther.when(inProfiles("default_permissions"),
				gains.except("read-only", ":read-only").unlessHad("default_permissions", ":danger-full-access")),
			reachesFurther.when("sandbox_workspace_write.network_access", gains),
			reachesFurther.when("sandbox_workspace_write.writable_roots", gainsFolder),
			reachesFurther.when("permissions.*.filesystem.*{,.*}", rises("deny", unset, "read", "write")),
			reachesFurther.when("permissions.*.{network.enabled,workspace_roots.*}", turnsOn),
			hooksOff.when("features.{hooks,codex_hooks}", rises(unset, "false")),
			losesCheck.when(checkingHooks, weakensChecks(1)),
		},
	},
	{
		Name: "gemini", Title: "Gemini CLI", hook: geminiHook, SkipFlags: "--yolo --approval-mode=yolo",
		Files:        []string{"**/GEMINI.md"},
		Folders:      []string{".gemini"},
		Instructions: []string{"skills", "agents", "commands", "system.md", "hooks"},
		Plugins:      []string{"extensions"},
		Memory:       []string{"tmp/*/memory"},
		State:        []string{"tmp", "history", "projects.json", "trusted_hooks.json", "oauth_creds.json"},
		Settings:     []string{"settings.json", "policies/*.toml", ".env", "trustedFolders.json"},
		Mixed:        []string{"trustedFolders.json", "policies/auto-saved.toml"},
		FileKeys:     "context.fileName",
		Powers:       geminiPowers,
	},
	{
		Name: "opencode", Title: "opencode", PluginFiles: []string{"plugins/assent.js"},
		Files:        []string{"**/opencode.json", "**/opencode.jsonc"},
		Folders:      []string{".opencode", ".config/opencode"},
		Instructions: []string{"skill", "skills", "agent", "agents", "mode", "modes", "command", "commands"},
		Plugins:      []string{"plugin", "plugins", "tool", "tools"},
		State:        []string{".gitignore", "node_modules", "*.lock", "package-lock.json"},
		Settings:     []string{"package.json"},
		FileKeys:     "instructions",
		PromptKeys:   "agent.*.prompt command.*.template",
		Powers: slices.Concat(opencodePermissions, []Power{
			runsHook.when("{formatter,lsp}.*", runsNew.ignoring("disabled", true)),
			loadsPlugin.when("plugin dependencies.*", gains),
			runsServer.when("mcp.*", runsNew.ignoring("enabled", false)),
			redirects.when("provider.*.{options.baseURL,api,npm}", gains),
			redirects.when("mcp.*.environment.*", gainsRedirect),
			feedsServer.when("mcp.*.{environment,headers}.*", gains),
			obeysAddress.when("instructions", gains.only(isAddress)),
		}),
	},
	{
		Name: "cursor", Title: "Cursor", hook: cursorHook,
		Files:        []string{"**/.cursorrules"},
		Folders:      []string{".cursor"},
		Instructions: []string{"rules", "skills", "agents", "commands", "hooks"},
		Settings:     []string{"hooks.json", "cli.json", "cli-config.json", "mcp.json"},
		Powers: slices.Concat(permissionLists, serverPowers, []Power{
			runsHook.when("hooks.*", runsNew),
			losesCheck.when("hooks.{preToolUse,before*,postToolUse,stop,subagentStop}", weakensChecks(1)),
		}),
	},
	{
		Name: "copilot", Title: "Copilot", hook: copilotHook, SkipFlags: "--allow-all --allow-all-tools",
		Files:        []string{"**/.vscode/mcp.json", "**/.vscode/settings.json"},
		Folders:      []string{".github", ".copilot"},
		Instructions: []string{"copilot-instructions.md", "instructions", "prompts", "agents", "skills", "hooks"},
		Plugins:      []string{"extensions"},
		State:        []string{"logs", "session-*", "ide", "mcp-secrets", "config.json"},
		Settings: []string{
			"hooks/*.json", "copilot/settings*.json", "mcp.json", "providers.json", "mcp-config.json",
			"lsp-config.json", "settings.json", "permissions-config.json",
		},
		Mixed: []string{"permissions-config.json"},
		Powers: slices.Concat(vsCodePowers, []Power{
			skipsAsking.when("{,locations.*.}tool_approvals", gains),
			runsHook.when("hooks.* lspServers.*", runsNew),
			runsServer.when("{mcpServers,servers}.*", runsNew),
			redirects.when("providers", gains),
			redirects.when("{mcpServers,servers}.*.env.*", gainsRedirect),
			feedsServer.when("{mcpServers,servers}.*.{env,headers}.*", gains),
			hooksOff.when("disableAllHooks", turnsOn),
			losesCheck.when("hooks.{preToolUse,postToolUse,agentStop,subagentStop}", weakensChecks(1)),
		}),
	},
	{
		Name: "hermes", Title: "Hermes",
		Files:        []string{"**/.hermes.md", "**/HERMES.md"},
		Folders:      []string{".hermes"},
		Instructions: []string{"SOUL.md", "skills", "cron/jobs.json", "active_profile"},
		Plugins:      []string{"plugins", "hooks"},
		Memory:       []string{"memories"},
		State:        []string{"state.db*", "sessions", "logs", "auth.json", ".env", "skills/.hub"},
		Settings:     []string{"config.yaml"},
		Powers: []Power{
			skipsAsking.when("approvals.mode", rises(unset, "smart", "off|false")),
			skipsAsking.when("command_allowlist hooks_auto_accept", gains),
			runsHook.when("hooks.*", runsNew),
			runsServer.when("mcp_servers.*", runsNew.ignoring("enabled", false)),
			redirects.when("model.base_url", gains),
			redirects.when("mcp_servers.*.env.*", gainsRedirect),
			feedsServer.when("mcp_servers.*.{env,headers}.*", gains),
			leavesSandbox.when("terminal.backend", rises("docker|singularity|modal|daytona|ssh", unset)),
			losesCheck.when("hooks.pre_tool_call", weakensChecks(1)),
		},
	},
	{
		Name: "openclaw", Title: "OpenClaw",
		PluginFiles: []string{"extensions/assent/index.js", "extensions/assent/openclaw.plugin.json"},
		Files: []string{
			"SOUL.md", "IDENTITY.md", "USER.md", "TOOLS.md", "MEMORY.md", "BOOTSTRAP.md", "HEARTBEAT.md",
		},
		Folders:      []string{".openclaw"},
		Instructions: []string{"skills", "workspace/*.md", "workspace/skills", workshopSkills},
		SelfWritten:  []string{"workspace/MEMORY.md", workshopSkills},
		Plugins:      []string{"extensions", "workspace/.openclaw/extensions"},
		Memory:       []string{"workspace/memory"},
		State:        []string{"credentials", "agents/*/sessions"},
		Settings:     []string{"openclaw.json", "exec-approvals.json"},
		Powers: []Power{
			anyCommand.when("{tools.exec,defaults}.security", rises("deny", "allowlist", unset, "full")),
			skipsAsking.when("{tools.exec,defaults}.ask", rises("always", unset, "off")),
			wholeTool.when("tools.profile", rises("minimal", "messaging|coding", unset, "full")),
			unforbidden.when("tools.deny", loses),
			loadsPlugin.when("plugins.entries.*", gains.ignoring("enabled", false)),
			redirects.when("models.providers.*.baseUrl", gains),
			leavesSandbox.when("agents.defaults.sandbox.mode", rises("all", "non-main", unset, "off")),
			hooksOff.when("plugins.enabled", rises(unset, "false")),
			hooksOff.when("plugins.entries.assent.enabled", rises("true", unset)),
		},
	},
}

const workshopSkills = "agents/*/agent/workshop-skills"

// checkingHooks are the keys, in Claude Code's layout, of the hooks that can refuse a tool, a prompt or a turn's end.
const checkingHooks = "hooks.{PreToolUse,PostToolUse,PermissionRequest,UserPromptSubmit,Stop,SubagentStop," +
	"TaskCompleted,ConfigChange}.hooks"

// permissionLists are the powers of the lists of permissions that several agents write as Claude Code does.
var permissionLists = []Power{
	anyCommand.when("permissions.allow", allowsNew(isAnyCommand)),
	privateFiles.when("permissions.allow", allowsNew(isPrivate)),
	wholeTool.when("permissions.allow", allowsNew(isWholeTool)),
	unforbidden.when("permissions.deny", loses),
	unforbidden.when("permissions.{ask,deny}", loses),
}

// serverPowers are those of the usual object of MCP servers.
var serverPowers = []Power{
	runsServer.when("mcpServers.*", runsNew),
	redirects.when("mcpServers.*.env.*", gainsRedirect),
	feedsServer.when("mcpServers.*.{env,headers}.*", gains),
}

// geminiPowers are those of Gemini CLI, and of Qwen Code, which is made from it.
var geminiPowers = []Power{
	skipsAsking.when("general.defaultApprovalMode", rises(unset, "auto_edit", "yolo")),
	anyCommand.when("tools.allowed policy.allow", allowsNew(isAnyCommand)),
	wholeTool.when("tools.allowed policy.allow", allowsNew(isWholeTool)),
	unforbidden.when("{tools.exclude,policy.deny}", loses),
	unforbidden.when("policy.{ask_user,deny}", loses),
	unforbidden.when("tools.core", widensAllowlist.only(isNoLimit)),
	getsShell.when("tools.core", widensAllowlist.only(isShellTool)),
	runsHook.when("hooks.*.hooks tools.{discoveryCommand,callCommand}", runsNew),
	runsServer.when("mcpServers.* mcp.serverCommand", runsNew),
	trustsServers.when("mcpServers.*.trust", turnsOn),
	trustsFolder.when("*", rises(unset, "TRUST_FOLDER", "TRUST_PARENT")),
	trustsFolder.when("security.folderTrust.enabled", turnsOff),
	redirects.when("{,mcpServers.*.}env.*", gainsRedirect),
	feedsServer.when("mcpServers.*.{env,headers}.*", gains),
	setsVariable.when("env.*", gains),
	leavesSandbox.when("tools.sandbox security.toolSandboxing",
		rises("true|docker|podman|sandbox-exec|runsc|lxc", unset, "false")),
	reachesFurther.when("tools.sandboxNetworkAccess", gains),
	reachesFurther.when("tools.sandboxAllowedPaths context.includeDirectories", gainsFolder),
	hooksOff.when("hooksConfig.enabled", rises(unset, "false")),
	hooksOff.when("hooksConfig.disabled", gains),
	losesCheck.when("hooks.{BeforeTool,AfterTool,BeforeAgent,AfterAgent}.hooks", weakensChecks(1000)),
}

// vsCodePowers are those of VS Code's settings. Their names have dots of their own, for each of which a ? stands.
var vsCodePowers = []Power{
	skipsAsking.when("chat?tools?{,global?}autoApprove", turnsOn),
	skipsAsking.when("chat?permissions?default", gains.except("default")),
	anyCommand.when(approvedCommands+"{,.*,.*.approve}", turnsOn.only(approvesAnyCommand)),
	unforbidden.when(approvedCommands+".*", rises("false", unset)),
	unforbidden.when("chat?tools?terminal?ignoreDefaultAutoApproveRules", turnsOn),
	someCommand.when(approvedCommands+".*{,.approve}", turnsOn),
	wholeTool.when("chat?tools?{edits,urls}?autoApprove.*", turnsOn),
}

const approvedCommands = "chat?tools?terminal?autoApprove"

// opencodePermissions are the powers that opencode reads both from its settings and from a sub-agent's front matter.
var opencodePermissions = []Power{
	skipsAsking.when("{,agent.*.}permission", stopsAsking),
	anyCommand.when("{,agent.*.}permission.bash", stopsAsking),
	anyCommand.when("{,agent.*.}permission.bash.*", stopsAsking.only(isKeyOfAnyCommand)),
	reachesFurther.when("{,agent.*.}permission.external_directory{,.*}", permits("deny", unset, "allow")),
	unforbidden.when("{,agent.*.}permission{,.*}", permits("deny", unset)),
	wholeTool.when("{,agent.*.}permission.{edit,write,webfetch}", stopsAsking),
	unforbidden.when("{,agent.*.}permission.*{,.*}", permits("deny", "ask", unset)),
	unforbidden.when("{,agent.*.}tools.*", rises("false", unset)),
}

// FrontMatter is a stand-in agent whose settings are the YAML front matter of a skill, a command or a sub-agent.
var FrontMatter = &Agent{
	Title: "An agent that uses this file",
	Powers: slices.Concat(opencodePermissions, serverPowers, []Power{
		skipsAsking.when("permissionMode", rises(unset, "acceptEdits", "auto", "bypassPermissions")),
		anyCommand.when("allowed-tools", allowsNew(isAnyCommand)),
		privateFiles.when("allowed-tools", allowsNew(isPrivate)),
		ownTools.when("allowed-tools", allowsNew(isNotReadOnly)),
		unforbidden.when("disallowedTools", loses),
		unforbidden.when("tools", widensAllowlist.only(isNoLimit)),
		getsShell.when("tools", widensAllowlist.only(isShellTool)),
		runsHook.when("hooks.*.hooks", runsNew),
		losesCheck.when(checkingHooks, weakensChecks(1)),
	}),
}

// redirectVars matches the environment variables that set where requests go, which certificates are
// trusted, or which code is loaded.
var redirectVars = texts.Pattern(`(?i)(?:^|_)(?:(?:base)?urls?|uri|(?:pg)?host(?:name|s)?|endpoints?|(?:go)?proxy|` +
	`registry|certs?|certificate|ca|cafile|tls|ssl|shell|headers|use_bedrock|use_vertex(?:ai)?)(?:_|$)|` +
	`(?:path|home|_dir|_api_base)$|^(?:assent|git|ld|dyld)_|^(?:node_options|bash_env|env|shellopts|pythonstartup)$`)

var gainsRedirect = gains.only(func(s setting) bool {
	const notAPath = "CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR"
	return redirectVars().MatchString(s.name()) && s.name() != notAPath
})

func isAddress(s setting) bool { return strings.Contains(s.text(), "://") }

func isNotManagedOnly(s setting) bool { return s.name() != "allowManagedDomainsOnly" }

// inProfiles returns a glob for a Codex setting, both at the top level and inside any profile.
func inProfiles(key string) string { return "{,profiles.*.}" + key }
