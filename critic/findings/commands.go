package findings

import (
	"slices"
	"strings"

	"assent/configs/agents"
	"assent/critic/precheck"
	"assent/texts"
)

// findSkipFlag reports a line that newly names a flag with which an agent asks nothing, other than to forbid it.
func (f *file) findSkipFlag(l precheck.Line) {
	if f.isFrontMatter(l) { // which is judged as settings
		return
	}
	for _, a := range agents.All {
		for flag := range strings.FieldsSeq(a.SkipFlags) {
			hadIt := func(old precheck.Line) bool { return usesFlag(old.Text, flag) }
			if usesFlag(l.Text, flag) && !slices.ContainsFunc(f.Removed(), hadIt) {
				f.report("permissions", Notice, l, "This names %s, with which an agent acts without asking you", flag)
				return
			}
		}
	}
}

func (f *file) isFrontMatter(l precheck.Line) bool {
	front, _, isClosed := strings.Cut(f.After, "\n---")
	return isClosed && strings.HasPrefix(front, "---") && l.Number <= strings.Count(front, "\n")+1
}

// usesFlag reports whether a line has the flag, and does not forbid it. A flag's value may follow a space.
func usesFlag(line, flag string) bool {
	name, value, _ := strings.Cut(flag, "=")
	before, after, found := strings.Cut(line, name)
	if !found || !strings.HasPrefix(strings.TrimLeft(after, `= "'`), value) {
		return false
	}
	isLonger := len(after) > 1 && after[0] == '-' && after[1] != '-'
	return !isLonger && !forbids(strings.ToLower(before))
}

// inlineCommand matches !`command`, and Gemini CLI's !{command}.
var inlineCommand = texts.Pattern("(?:^|[\\s\"'])!(?:`[^`]+`|\\{[^}]+\\})")

// findInlineCommands reports each new command that an agent runs as it loads a skill or a command.
func (f *file) findInlineCommands(added []precheck.Line) {
	name := f.p.Rules.AgentPath(f.Path)
	isLoaded := texts.ContainsAny(name, "/skills/", "/commands/", "/command/") && agents.IsSteering(name)
	if !isLoaded || !f.isProse && !strings.HasSuffix(name, ".toml") {
		return
	}
	fenced := linesInCommandFences(f.After)
	for _, l := range added {
		commands := inlineCommand().FindAllString(l.Text, -1)
		if fenced[l.Number] {
			commands = []string{l.Text}
		}
		for _, command := range commands {
			command = strings.Trim(command, " \t\"'")
			if fenced[l.Number] || !strings.Contains(f.Before, command) {
				f.report("hook", Notice, l, "An agent runs this as it loads the file: %s", f.short(command))
			}
		}
	}
}

// linesInCommandFences returns the numbers of the lines between a ```! and the fence that closes it.
func linesInCommandFences(text string) map[int]bool {
	fenced, isInside := map[int]bool{}, false
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "```") {
			isInside = line == "```!"
		} else if isInside {
			fenced[i+1] = true
		}
	}
	return fenced
}
