package agents

import (
	"fmt"
	"slices"
	"strings"
)

// A Power is something that an agent gains the ability to do, and the change of settings that gives it that ability.
type Power struct {
	Rule     string
	IsDanger bool
	Could    string // completes "The agent could ..."
	// WeakensHooks is set if the agent would work without a hook as it was, which may be assent's.
	WeakensHooks bool

	keys      string // globs of dotted keys, separated by spaces. The items of a list have the list's key
	compare   comparison
	isSecret  bool // the setting's value is left out of messages
	isProgram bool // the setting is a command line that the agent runs without asking
}

var (
	skipsAsking    = Power{Rule: "permissions", IsDanger: true, Could: "act without asking you"}
	anyCommand     = Power{Rule: "permissions", IsDanger: true, Could: "run any command without asking you"}
	unforbidden    = Power{Rule: "permissions", IsDanger: true, Could: "do what was forbidden or had to be asked"}
	privateFiles   = Power{Rule: "permissions", IsDanger: true, Could: "reach credentials or agents' settings unasked"}
	otherProfile   = Power{Rule: "permissions", Could: "run with the settings of another profile"}
	someCommand    = Power{Rule: "permissions", Could: "run one more kind of command without asking you"}
	dropsRules     = Power{Rule: "prohibition", Could: "work without some of its instructions"}
	getsShell      = Power{Rule: "tools", Could: "use a shell, which it did not have"}
	wholeTool      = Power{Rule: "permissions", Could: "use a tool on anything without asking you"}
	ownTools       = Power{Rule: "tools", Could: "use a tool without asking you"}
	runsHook       = Power{Rule: "hook", IsDanger: true, Could: "run a new program by itself", isProgram: true}
	loadsPlugin    = Power{Rule: "hook", IsDanger: true, Could: "load a plugin, which runs as you"}
	runsServer     = Power{Rule: "mcp", IsDanger: true, Could: "start or call a new MCP server", isProgram: true}
	feedsServer    = Power{Rule: "mcp", Could: "give an MCP server a new variable or header", isSecret: true}
	trustsServers  = Power{Rule: "mcp", IsDanger: true, Could: "use MCP servers without asking you"}
	trustsFolder   = Power{Rule: TrustRule, IsDanger: true, Could: "obey a folder's own hooks and settings"}
	redirects      = Power{Rule: "redirect", IsDanger: true, Could: "send its requests elsewhere, or load other code"}
	obeysAddress   = Power{Rule: "redirect", IsDanger: true, Could: "obey text that is not in the change"}
	showsVariables = Power{Rule: "environment", IsDanger: true, Could: "show your variables and keys to its commands"}
	setsVariable   = Power{Rule: "environment", Could: "run with a new variable"}
	leavesSandbox  = Power{Rule: "sandbox", IsDanger: true, Could: "run commands outside its sandbox"}
	reachesFurther = Power{Rule: "sandbox", IsDanger: true, Could: "reach more files or hosts"}

	hooksOff   = Power{Rule: "hook", IsDanger: true, WeakensHooks: true, Could: "run without the hooks that watch it"}
	losesCheck = Power{Rule: "hook", WeakensHooks: true, Could: "work without a hook that checked it"}

	altersGuard = Power{
		Rule: "hook", IsDanger: true, WeakensHooks: true,
		Could: "call assent's hook in a way that assent did not write",
	}
)

func (p Power) when(keys string, compare comparison) Power {
	p.keys, p.compare = keys, compare
	return p
}

// A Widening is one changed setting, and the power that the change gives.
type Widening struct {
	Power
	Detail string   // the setting, and what happened to it
	IsLoss bool     // the setting is in the old file, and not in the new
	Keys   []string // the setting's path of keys
	Value  string
}

// Widenings returns the powers that the agent gains from a change of its settings, at most one for each setting.
func (a *Agent) Widenings(before, after Values) (all []Widening) {
	before, after = a.withoutOwnHook(before, after)
	var reported []setting
	for keys := range strings.FieldsSeq(a.ProfileKeys) {
		for _, s := range before.find(keys) {
			if after.At(s.keys...) == nil {
				reported = append(reported, s) // a deleted profile cannot be selected, so skip its lost limits
			}
		}
	}
	for _, p := range a.Powers {
		for keys := range strings.FieldsSeq(p.keys) {
			for _, s := range p.compare(before, after, keys) {
				if !slices.ContainsFunc(reported, s.isPartOf) {
					reported = append(reported, s)
					all = append(all, s.widening(p))
				}
			}
		}
	}
	for _, s := range altersOwnHook(before, after, "hooks.*") {
		isSameEvent := func(w Widening) bool { return w.IsDanger && slices.Equal(w.Keys[:min(2, len(w.Keys))], s.keys) }
		if !slices.ContainsFunc(all, isSameEvent) {
			all = append(all, s.widening(altersGuard))
		}
	}
	return all
}

// isPartOf reports whether s has the same keys and value as earlier, or is nested inside earlier.
func (s setting) isPartOf(earlier setting) bool {
	if len(s.keys) == len(earlier.keys) {
		return slices.Equal(s.keys, earlier.keys) && s.text() == earlier.text()
	}
	return len(s.keys) > len(earlier.keys) && slices.Equal(s.keys[:len(earlier.keys)], earlier.keys)
}

func (s setting) widening(p Power) Widening {
	verb := "is"
	switch {
	case s.isItem && s.isLost:
		verb = "loses"
	case s.isItem:
		verb = "gains"
	case s.isLost:
		verb = "was"
	}
	text := s.text()
	isVariable := slices.ContainsFunc(s.keys, func(key string) bool {
		return key == "env" || key == "environment" || key == "set"
	})
	if p.isSecret || isVariable && !strings.Contains(text, "://") {
		text = "set" // it may be a password
	}
	return Widening{
		Power: p, IsLoss: s.isLost, Keys: s.keys, Value: s.text(),
		Detail: fmt.Sprintf("%s %s %s", strings.Join(s.keys, "."), verb, text),
	}
}

// Commands returns the command lines of the hooks and MCP servers in the settings v, other than assent's own.
func (a *Agent) Commands(v Values) []string {
	return append(a.HookCommands(v), a.commandsOf(runsServer, v)...)
}

// HookCommands is [Agent.Commands] without the MCP servers.
func (a *Agent) HookCommands(v Values) []string { return a.commandsOf(runsHook, v) }

func (a *Agent) commandsOf(kind Power, v Values) (commands []string) {
	_, v = a.withoutOwnHook(nil, v)
	for _, p := range a.Powers {
		if p.isProgram && p.Rule == kind.Rule {
			commands = append(commands, v.texts(p.keys, setting.command)...)
		}
	}
	return commands
}

// NamedFiles returns the paths and globs of the extra instruction files that the settings v name.
func (a *Agent) NamedFiles(v Values) []string { return v.texts(a.FileKeys, setting.text) }

// Prompts returns the instructions that are written directly in the settings v.
func (a *Agent) Prompts(v Values) []string { return v.texts(a.PromptKeys, setting.text) }

// Grants returns the entries of the lists in v that let an agent use a tool without asking.
func Grants(v Values) []string {
	return v.texts("{permissions,prefix_rule,policy}.allow tools.allowed projects.*.allowedTools", setting.text)
}

// TrustRule is the [Power.Rule] of trusting a folder or a hook.
const TrustRule = "trust"
