package agents

import (
	"slices"
	"strings"
	"testing"
)

func TestAGlobMatchesAPathOrAFolderAboveItInAnyLetterCase(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		glob, path string
		want       bool
	}{
		{"docs", "docs/a/b.md", true},
		{"docs/", "docs/a.md", true},
		{"./docs", "docs/a.md", true},
		{"/docs", "docs/a.md", true},
		{"Docs/*.MD", "dOCS/a.md", true},
		{"**/a.md", "a.md", true},
		{"**/a.md", "x/y/a.md", true},
		{"{a,b}.md", "b.md", true},
		{"docs", "docs2/a.md", false},
		{"docs", "x/docs/a.md", false},
		{"*.md", "docs/a.md", false},
		{"a.md", "a.md.bak", false},
		{"[", "a", false},
	} {
		if got := Match([]string{c.glob}, c.path); got != c.want {
			t.Errorf("%s on %s: got %t", c.glob, c.path, got)
		}
	}
}

func kindOf(file string) string {
	switch settings, plugin := BySettingsFile(file), ByPluginFile(file); {
	case IsState(file):
		return "state"
	case !steers(file):
		return "source"
	case plugin != nil:
		return plugin.Name + " plugin"
	case settings != nil:
		return settings.Name + " settings"
	}
	return "instructions"
}

func TestEachAgentsRealFilesAreKnownForWhatTheyAre(t *testing.T) {
	t.Parallel()
	for want, files := range map[string]string{
		"instructions": `CLAUDE.md web/CLAUDE.md CLAUDE.local.md .claude/CLAUDE.md AGENTS.md AGENTS.override.md
			.claude/skills/a/run.py web/.claude/skills/a/SKILL.md .claude/agents/a.md .claude/rules/go/a.md
			.claude/projects/-home-me/memory/MEMORY.md .agents/skills/a/SKILL.md .codex/memories/a.md GEMINI.md
			.gemini/commands/git/a.toml .gemini/system.md .gemini/tmp/shop/memory/a.md .config/opencode/AGENTS.md
			.opencode/agent/a.md .opencode/modes/a.md .cursorrules .cursor/rules/a.mdc .github/copilot-instructions.md
			.github/instructions/a.instructions.md .hermes.md .hermes/SOUL.md .hermes/memories/USER.md
			.hermes/cron/jobs.json SOUL.md .openclaw/workspace/HEARTBEAT.md .openclaw/workspace/memory/a.md
			.claude/scheduled_tasks.json .claude/loop.md .claude-plugin/marketplace.json .agents/rules/a.md
			.openclaw/agents/main/agent/workshop-skills/a/SKILL.md .hermes/active_profile .agent/workflows/a.md
			.windsurfrules .codeium/windsurf/memories/global_rules.md .clinerules .clinerules/a.md .roomodes
			.roorules-code .roo/rules-code/a.md .kiro/steering/a.md .junie/guidelines.md .continue/rules/a.md QWEN.md
			.goosehints .config/goose/memory/a.txt`,
		"claude settings": ".claude/settings.json web/.claude/settings.local.json .mcp.json .claude.json",
		"codex settings": `.codex/config.toml .codex/fast.config.toml .codex/hooks.json .codex/rules/a.rules
			.codex/agents/a.toml`,
		"gemini settings":   ".gemini/settings.json .gemini/.env .gemini/policies/a.toml .gemini/trustedFolders.json",
		"opencode settings": "opencode.json opencode.jsonc .config/opencode/opencode.json .opencode/package.json",
		"cursor settings":   ".cursor/hooks.json .cursor/cli.json .cursor/cli-config.json .cursor/mcp.json",
		"copilot settings": `.github/hooks/a.json .github/copilot/settings.local.json .github/mcp.json
			.copilot/permissions-config.json .vscode/mcp.json .vscode/settings.json`,
		"hermes settings":   ".hermes/config.yaml",
		"openclaw settings": ".openclaw/openclaw.json .openclaw/exec-approvals.json",
		"claude plugin":     ".claude/plugins/cache/a/b/1/hooks/run.sh",
		"cline plugin":      ".clinerules/hooks/PreToolUse",
		"kiro plugin":       ".kiro/hooks/a.kiro.hook",
		"aider settings":    ".aider.conf.yml",
		"gemini plugin":     ".gemini/extensions/a/gemini-extension.json",
		"opencode plugin":   ".opencode/plugins/a.ts .config/opencode/tool/a.js",
		"copilot plugin":    ".copilot/extensions/a/extension.mjs",
		"hermes plugin":     ".hermes/plugins/a/__init__.py",
		"openclaw plugin":   ".openclaw/extensions/a/index.js .openclaw/workspace/.openclaw/extensions/a/index.js",
		"state": `.claude/projects/-home-me/1.jsonl .claude/.credentials.json .claude/plugins/data/a/b
			.claude/worktrees/a/CLAUDE.md
			.codex/auth.json .codex/state_5.sqlite-wal .codex/skills/.system/a/SKILL.md .gemini/tmp/shop/logs.json
			.gemini/oauth_creds.json .opencode/node_modules/a/AGENTS.md .opencode/bun.lock .copilot/session-state/a
			.hermes/.env .hermes/state.db .hermes/skills/.hub/a .openclaw/agents/main/sessions/1.jsonl`,
		"source": `README.md package.json settings.json docs/claude.txt claude/settings.json .github/workflows/ci.yml
			.github/CODEOWNERS .vscode/launch.json docs/TOOLS.md .env .kiro/specs/a/tasks.md .aider.chat.history.md
			.continue/sessions/1.json .gemini/antigravity/brain/a/task.md`,
	} {
		for file := range strings.FieldsSeq(files) {
			if got := kindOf(file); got != want {
				t.Errorf("%s: got %s, want %s", file, got, want)
			}
		}
	}
}

func TestGlobsInAFolderAreRelativeToIt(t *testing.T) {
	t.Parallel()
	if globs := GlobsIn(".claude"); !Match(globs, "skills/a/SKILL.md") || Match(globs, "projects/a/1.jsonl") {
		t.Errorf(".claude: %q", globs)
	}
	got, want := GlobsIn(".openclaw/workspace"), []string{"*.md", ".openclaw/extensions", "memory", "skills"}
	if !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := GlobsIn(".clau"); got != nil {
		t.Errorf("the start of a folder's name has the globs %q", got)
	}
}

func TestAMemoryIsKnownInAnyLetterCase(t *testing.T) {
	for path, want := range map[string]bool{
		".claude/projects/shop/memory/tea.md": true, "a/.Claude/Agent-Memory/tea.md": true, "src/memory/tea.md": false,
	} {
		if IsMemory(path) != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}
