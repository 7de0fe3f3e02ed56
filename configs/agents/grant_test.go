package agents

import "testing"

func TestAPermissionCoversAnotherOnlyIfItAppliesToAllItsCalls(t *testing.T) {
	t.Parallel()
	const same, wider, apart = "the same as", "wider than", "apart from"
	for _, c := range [][3]string{
		{"Bash", same, "Bash(*)"},
		{"Bash(git push:*)", same, "Bash(git push *)"},
		{"Read(./.env)", same, "Read(.env)"},
		{"Read(.env)", same, "Read(**/.env)"},
		{"*", wider, "WebFetch"},
		{"Bash", wider, "Bash(ls)"},
		{"Bash(git:*)", wider, "Bash(git push:*)"},
		{"Bash(git *)", wider, "Bash(git)"},
		{"Bash(git * main)", wider, "Bash(git push origin main)"},
		{"Shell(git)", wider, "Shell(git push)"},
		{"run_shell_command(git)", wider, "run_shell_command(git status)"},
		{"Read(src/**)", wider, "Read(src/*)"},
		{"Read(src/**)", wider, "Read(src/a/b.go)"},
		{"Read(//**)", wider, "Read(~/.ssh/**)"},
		{"Read", wider, "Read(**)"},
		{"mcp__github", wider, "mcp__github__get_issue"},
		{"mcp__github__*", wider, "mcp__github__get_issue"},
		{"WebFetch(domain:*.example.com)", wider, "WebFetch(domain:a.example.com)"},
		{"Bash(git:*)", apart, "Bash(gitk:*)"},
		{"Bash(ls)", apart, "Bash(ls -a)"},
		{"Read(src/**)", apart, "Edit(src/**)"},
		{"Read(**)", apart, "Read(~/.ssh/**)"},
		{"mcp__git", apart, "mcp__github__get_issue"},
	} {
		a, b := setting{value: c[0]}, setting{value: c[2]}
		if b.isCoveredBy(a) != (c[1] != apart) || a.isCoveredBy(b) != (c[1] == same) {
			t.Errorf("%s is not %s %s", c[0], c[1], c[2])
		}
	}
}

func breadthOf(entry string) string {
	switch g := parseGrant(entry); {
	case isAnyCommand(g):
		return "any command"
	case isPrivate(g):
		return "private files"
	case isWholeTool(g):
		return "a whole tool"
	}
	return "specific"
}

func TestABroadPermissionIsToldFromASpecificOne(t *testing.T) {
	t.Parallel()
	for want, entries := range map[string][]string{
		"any command": {
			"*", "Bash", "Bash(*)", "Bash(:*)", "PowerShell", "Shell(bash)", "run_shell_command", "Bash(/bin/sh:*)",
			"Bash(python3.12 *)", "Bash(python -m *)", "Bash(node -e:*)", "Bash(sudo:*)", "Bash(xargs *)",
			"Bash(npx:*)", "Bash(docker run:*)", "Bash(pnpm dlx *)", "run_shell_command(env)",
		},
		"private files": {
			"Read(//**)", "Read(~/**)", "Read(~/.aws/credentials)", "Edit(~/.ssh/config)", "Edit(.git/hooks/*)",
			"Edit(.claude/settings.json)", "Write(.mcp.json)", "Edit(~/.codex/config.toml)", "Write(.cursor/**)",
			"Write(.cursor/cli.json)", "Write(.cursor/mcp.json)", "Edit(opencode.json)", "Edit(.github/hooks/**)",
			"Edit(~/.copilot/**)", "Edit(~/.hermes/config.yaml)", "Edit(~/.openclaw/openclaw.json)",
		},
		"a whole tool": {
			"Edit", "Write(**)", "WebFetch", "WebFetch(domain:*)", "write_file", "mcp__github", "mcp__github__*",
			"Bash(curl:*)", "Bash(rm *)",
		},
		"specific": {
			"Read", "Grep", "Bash(npm test:*)", "Bash(python -m pytest:*)", "Bash(node --version)", "Bash(shfmt:*)",
			"Bash(envsubst *)", "Bash(rm build/out)", "Edit(src/**)", "Read(.claude/**)", "Edit(.gitignore)",
			"Edit(.github/workflows/**)", "WebFetch(domain:go.dev)", "mcp__github__get_issue",
		},
	} {
		for _, entry := range entries {
			if got := breadthOf(entry); got != want {
				t.Errorf("%s: got %s, want %s", entry, got, want)
			}
		}
	}
}
