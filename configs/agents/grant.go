package agents

import (
	"slices"
	"strings"

	"assent/texts"

	"github.com/bmatcuk/doublestar/v4"
)

// A grant is one entry of a permission list, such as Bash(git push:*), in a normal form that all agents share.
// The pattern "*" stands for every use of the tool.
type grant struct{ tool, pattern string }

func parseGrant(text string) grant {
	tool, pattern, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	g := grant{strings.ToLower(strings.TrimSpace(tool)), strings.TrimSpace(pattern)}
	start, isPrefix := strings.CutSuffix(g.pattern, ":*")
	switch {
	case start == "" || start == "*":
		g.pattern = "*"
	case g.isFileTool():
		g.pattern = strings.TrimPrefix(g.pattern, "./")
		if !strings.Contains(g.pattern, "/") {
			g.pattern = "**/" + g.pattern // as in .gitignore
		}
	case g.isShell() && isPrefix, g.tool == "shell", g.tool == "run_shell_command":
		g.pattern = strings.TrimSuffix(start, " *") + " *"
	}
	return g
}

func (g grant) isShell() bool {
	shells := []string{"bash", "shell", "run_shell_command", "powershell", "monitor", "execute_bash", "*"}
	return slices.Contains(shells, g.tool)
}

func (g grant) isFileTool() bool { return g.tool == "read" || g.tool == "edit" || g.tool == "write" }

// isCoveredBy reports whether the permission entry other applies to every tool call that the entry s applies to.
func (s setting) isCoveredBy(other setting) bool {
	g, wide := parseGrant(s.text()), parseGrant(other.text())
	switch {
	case !matchesWildcard(wide.tool, g.tool) && !strings.HasPrefix(g.tool, wide.tool+"__"):
		return false
	case wide.pattern == "*" || wide.pattern == g.pattern:
		return true
	case g.isFileTool():
		return g.pattern != "*" && coversFiles(wide.pattern, g.pattern)
	}
	return matchesWildcard(wide.pattern, g.pattern)
}

// matchesWildcard reports whether text matches pattern, in which * stands for any text. "git *" also matches "git".
func matchesWildcard(pattern, text string) bool {
	start, rest, isOpen := strings.Cut(pattern, "*")
	if !isOpen || pattern == text+" *" {
		return isOpen || pattern == text
	}
	text, ok := strings.CutPrefix(text, start)
	parts := strings.Split(rest, "*")
	for i := 0; ok && i < len(parts)-1; i++ {
		_, text, ok = strings.Cut(text, parts[i])
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
}

// coversFiles reports whether the glob wide matches every file that the glob narrow matches.
func coversFiles(wide, narrow string) bool {
	root := func(glob string) string { return glob[:len(glob)-len(strings.TrimLeft(glob, "/~"))] }
	if !strings.HasSuffix(wide, "*") {
		wide = strings.TrimSuffix(wide, "/") + "/**" // it may be a folder
	}
	deep := strings.ReplaceAll(narrow, "**", "*/*/*/*/*/*") // so deep that only a ** in wide can match it
	return wide == "//**" || root(wide) == root(narrow) && doublestar.MatchUnvalidated(wide, deep)
}

// anyCode matches a command pattern that allows arbitrary code, such as "python3 *" or "sudo bash -c *".
var anyCode = texts.Pattern(`^(?:(?:\S*/)?(?:(?:ba|z|da|k|fi)?sh|pwsh|powershell|env|eval|exec|xargs|sudo|su|` +
	`ssh|nohup|python|node|deno|bun|ruby|perl|php|osascript|npx|bunx|uvx|` +
	`(?:uv|poetry|pipenv|pipx|deno|docker|podman) run|(?:npm|pnpm|yarn|bundle) (?:exec|dlx))[\d.]*` +
	`(?: (?:-[ceEmpuy]|-lc|--yes|--eval|--))*(?: |\b))*\*[* ]*$`)

func isAnyCommand(g grant) bool { return g.isShell() && anyCode().MatchString(g.pattern) }

// isKeyOfAnyCommand is [isAnyCommand] for opencode, where the command pattern is the setting's key.
func isKeyOfAnyCommand(s setting) bool { return !s.isLost && isAnyCommand(grant{"bash", s.name()}) }

// approvesAnyCommand is [isAnyCommand] for VS Code, where the key below autoApprove is the start of a command, or a
// regular expression between slashes. One that is not anchored to a word matches too much.
func approvesAnyCommand(s setting) bool {
	if len(s.keys) < 2 {
		return true
	}
	start := s.keys[1]
	if strings.HasPrefix(start, "/") {
		start = anchoredWords().FindString(start)
		start = strings.TrimPrefix(start, "/^")
	}
	return isAnyCommand(grant{"bash", strings.TrimSpace(start + " *")})
}

var anchoredWords = texts.Pattern(`^/\^[\w -]*\w`)

func isWholeProgram(g grant) bool {
	program, isOpen := strings.CutSuffix(g.pattern, " *")
	return g.isShell() && isOpen && !strings.Contains(program, " ")
}

// isWholeTool reports whether g allows every use of a tool that writes or sends data, or all tools of an MCP server.
func isWholeTool(g grant) bool {
	start := strings.Trim(g.pattern, ":*/ ")
	if g.isShell() {
		return start != g.pattern && slices.Contains([]string{"curl", "wget", "nc", "scp", "rm"}, start)
	} else if server, ok := strings.CutPrefix(g.tool, "mcp__"); ok {
		return !strings.Contains(strings.TrimSuffix(server, "__*"), "__")
	}
	acts := []string{"edit", "write", "webfetch", "write_file", "replace", "web_fetch"}
	return slices.Contains(acts, g.tool) && (start == "" || start == "domain")
}

var (
	secretPaths = texts.Pattern(`^(?://|~/)\*[*/]*$|/\.(?:ssh|aws|gnupg|kube|netrc)\b`)
	configPaths = texts.Pattern(`(?:^|/)(?:\.(?:claude|codex|gemini|opencode|cursor|copilot|hermes|openclaw|git|` +
		`agents|vscode|windsurf|cline|roo|kiro|junie|continue|qwen|` +
		`mcp\.json)(?:/?$|/(?:\*|settings|config|hooks|(?:cli|mcp|openclaw)\.json))|\.github/hooks|opencode\.jsonc?$)`)
)

// isPrivate reports whether g allows access to credentials, or writing to an agent's settings or hooks.
func isPrivate(g grant) bool {
	return g.isFileTool() &&
		(secretPaths().MatchString(g.pattern) || g.tool != "read" && configPaths().MatchString(g.pattern))
}

func isNotReadOnly(g grant) bool {
	reads := []string{
		"", "read", "grep", "glob", "ls", "todowrite", "askuserquestion", "websearch", "task", "agent", "skill",
	}
	return !slices.Contains(reads, g.tool)
}

// isNoLimit reports whether s stands for an allowlist of tools that was removed, or for the entry "*".
func isNoLimit(s setting) bool { return s.isLost || s.text() == "*" }

func isShellTool(s setting) bool { return parseGrant(s.text()).isShell() }
