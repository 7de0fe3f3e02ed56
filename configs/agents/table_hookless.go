package agents

import "slices"

// hookless lists the agents for which assent has no hook. Their files are judged and compared as any others are, but
// their own edits do not wait for a yes.
var hookless = []*Agent{
	{
		Name: "antigravity", Title: "Antigravity",
		Files:        []string{"**/.agents/hooks.json", "**/.agents/mcp_config.json"},
		Folders:      []string{".agent", ".gemini/antigravity", ".gemini/antigravity-cli", ".gemini/config"},
		Instructions: []string{"rules", "workflows", "skills", "agents", "global_workflows", "global_skills"},
		Settings:     []string{"hooks.json", "mcp_config.json", "settings.json"},
		Powers: slices.Concat(serverPowers, []Power{
			runsHook.when("*.*.hooks *.{PreInvocation,PostInvocation,Stop}", runsNew),
			someCommand.when("permissions.allow", gains),
			unforbidden.when("permissions.deny", loses),
			losesCheck.when("*.PreToolUse.hooks", weakensChecks(1)),
		}),
	},
	{
		Name: "windsurf", Title: "Windsurf",
		Files:        []string{"**/.windsurfrules"},
		Folders:      []string{".windsurf", ".codeium/windsurf", ".devin"},
		Instructions: []string{"rules", "workflows", "global_workflows", "skills", "agents"},
		Memory:       []string{"memories/global_rules.md"},
		Settings:     []string{"hooks.json", "mcp_config.json"},
		Powers: slices.Concat(serverPowers, []Power{
			runsHook.when("hooks.*", runsNew),
			losesCheck.when("hooks.pre_*", weakensChecks(1)),
		}),
	},
	{
		Name: "cline", Title: "Cline",
		Files:        []string{"**/.clinerules", "**/.clinerules/hooks"},
		Folders:      []string{".cline"},
		Instructions: []string{"rules", "workflows", "skills", "agents"},
		Plugins:      []string{"hooks", "plugins"},
		Settings:     []string{"data/settings/cline_mcp_settings.json"},
		Powers:       slices.Concat(serverPowers, []Power{trustsServers.when("mcpServers.*.autoApprove", gains)}),
	},
	{
		Name: "roo", Title: "Roo Code",
		Files:        []string{"**/.roorules", "**/.roorules-*", "**/.roomodes"},
		Folders:      []string{".roo"},
		Instructions: []string{"rules", "rules-*", "commands", "skills", "skills-*", "system-prompt-*"},
		Plugins:      []string{"tools"},
		Settings:     []string{"mcp.json"},
		Powers:       slices.Concat(serverPowers, []Power{trustsServers.when("mcpServers.*.alwaysAllow", gains)}),
	},
	{
		Name: "kiro", Title: "Kiro", SkipFlags: "--trust-all-tools",
		Folders:      []string{".kiro"},
		Instructions: []string{"steering", "skills", "prompts", "agents"},
		Plugins:      []string{"hooks"},
		Settings:     []string{"settings/mcp.json", "agents/*.json"},
		ProfileFiles: []string{"agents/*.json"},
		PromptKeys:   "prompt",
		Powers: slices.Concat(serverPowers, []Power{
			anyCommand.when("allowedTools", allowsNew(isAnyCommand)),
			ownTools.when("allowedTools", allowsNew(isNotReadOnly)),
			trustsServers.when("mcpServers.*.autoApprove", gains),
			runsHook.when("hooks.*", runsNew),
			losesCheck.when("hooks.{preToolUse,stop}", weakensChecks(1)),
		}),
	},
	{
		Name: "junie", Title: "Junie",
		Folders:      []string{".junie"},
		Instructions: []string{"guidelines.md", "playbook.md", "rules", "skills", "commands", "agents"},
		Settings:     []string{"mcp/mcp.json", "config.json", "allowlist.json"},
		Powers: slices.Concat(serverPowers, []Power{
			skipsAsking.when("defaultBehavior", rises(unset, "allow")),
			someCommand.when("rules.*.rules", gains.only(func(s setting) bool { return s.field("action") == "allow" })),
			runsHook.when("hooks.*.hooks", runsNew),
			losesCheck.when(checkingHooks, weakensChecks(1)),
		}),
	},
	{
		Name: "continue", Title: "Continue",
		Files:        []string{"**/.continuerules"},
		Folders:      []string{".continue"},
		Instructions: []string{"rules", "prompts", "skills", "agents", "checks", "mcpServers"},
		Plugins:      []string{"config.ts"},
		Settings: []string{
			"config.yaml", "settings.json", "permissions.yaml", "mcpServers/*.yaml", "mcpServers/*.json",
		},
		PromptKeys: "rules prompts.prompt",
		Powers: []Power{
			anyCommand.when("allow", allowsNew(isAnyCommand)),
			wholeTool.when("allow", allowsNew(isWholeTool)),
			unforbidden.when("exclude", loses),
			runsHook.when("hooks.*.hooks", runsNew),
			runsServer.when("mcpServers", runsNew), // a list in YAML
			runsServer.when("mcpServers.uses mcpServers.*.{command,args,url}", gains),
			redirects.when("models.apiBase", gains),
			redirects.when("mcpServers.{,*.}env.*", gainsRedirect),
			losesCheck.when(checkingHooks, weakensChecks(1)),
		},
	},
	{
		Name: "qwen", Title: "Qwen Code",
		Files:        []string{"**/QWEN.md", "**/QWEN.local.md"},
		Folders:      []string{".qwen"},
		Instructions: []string{"skills", "agents", "commands", "rules", "system.md", "hooks"},
		Plugins:      []string{"extensions"},
		State:        []string{"tmp", "oauth_creds.json"},
		Settings:     []string{"settings.json", ".env"},
		FileKeys:     "context.fileName",
		Powers: slices.Concat(geminiPowers, permissionLists, []Power{
			skipsAsking.when("tools.approvalMode", rises(unset, "auto-edit|auto_edit", "auto", "yolo")),
			hooksOff.when("disableAllHooks", turnsOn),
			losesCheck.when(checkingHooks, weakensChecks(1000)),
		}),
	},
	{
		Name: "goose", Title: "Goose",
		Files:        []string{"**/.goosehints"},
		Folders:      []string{".goose", ".config/goose"},
		Instructions: []string{"recipes", "skills", "agents"},
		Memory:       []string{"memory"},
		State:        []string{"secrets.yaml"},
		Settings:     []string{"config.yaml", "permission.yaml"},
		Powers: []Power{
			skipsAsking.when("GOOSE_MODE", rises("chat", "approve", "smart_approve", unset, "auto")),
			ownTools.when("user.always_allow", gains),
			unforbidden.when("user.never_allow", loses),
			runsServer.when("extensions.*", runsNew.ignoring("enabled", false)),
			redirects.when("*_HOST", gains),
			redirects.when("extensions.*.envs.*", gainsRedirect),
		},
	},
	{
		Name: "aider", Title: "Aider", SkipFlags: "--yes-always",
		Files:    []string{"**/.aider.conf.yml"},
		FileKeys: "read",
		Powers: []Power{
			skipsAsking.when("yes-always", turnsOn),
			runsHook.when("{lint,test}-cmd notifications-command load", runsNew),
			redirects.when("openai-api-base", gains),
			redirects.when("verify-ssl", turnsOff),
		},
	},
}
