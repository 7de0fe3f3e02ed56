package tools

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/runner/snippet"
	"assent/texts"
)

// RunScript is the name of the tool that runs one of a skill's scripts.
const RunScript = configs.RunScriptTool

// RunScriptArgs are the arguments of [RunScript].
type RunScriptArgs struct {
	Skill  string   `json:"skill"`
	Script string   `json:"script"`
	Args   []string `json:"args"`
	Stdin  string   `json:"stdin"`
}

func (RunScriptArgs) tool() string { return RunScript }

var runScript = define(RunScript, prepareScript, Tool{
	Description: "Run a script of a skill, in that skill's folder, which is read-only, " +
		"with no network and none of the owner's files. Returns what it prints.",
	schema: fixed(`{"type":"object","properties":{
		"skill":{"type":"string"},
		"script":{"type":"string","description":"Its path in the skill, such as scripts/count.py"},
		"args":{"type":"array","items":{"type":"string"},"description":"One item each; no shell reads them"},
		"stdin":{"type":"string"}
	},"required":["skill","script"]}`),
	Kind:  consent.Acts,
	Fence: RunFence,
	whyUnavailable: func(c *configs.Config) string {
		if slices.ContainsFunc(c.Skills(), func(s configs.Skill) bool { return len(Scripts(c, s)) > 0 }) {
			return ""
		}
		return "no skill has a script in Python, JavaScript or shell whose interpreter is installed"
	},
})

// Scripts lists the files of a skill that can be run on this machine.
func Scripts(c *configs.Config, skill configs.Skill) []string {
	return slices.DeleteFunc(slices.Clone(skill.Files), func(file string) bool {
		lang := snippet.ScriptLanguage(c.FS, skill.Path(file))
		return lang == nil || path.Base(file) == "__init__.py" || !slices.Contains(snippet.Present(), lang.Name)
	})
}

func prepareScript(_ context.Context, c *Call, a RunScriptArgs) (Result, error) {
	config := c.Version.Config // a snapshot, so the script cannot change while the owner is asked
	skill, err := config.FindSkill(a.Skill)
	if err == nil {
		a.Script, err = findScript(config, skill, a.Script)
	}
	if err != nil {
		return Result{}, err
	}
	p, loaded, err := snippet.PrepareScript(snippet.Script{
		Files: config.FS, Folder: skill.Dir, Names: skill.Files, Name: a.Script, Args: a.Args,
		Conditions: c.conditions(a.Stdin),
	})
	if err != nil {
		return Result{}, err
	}
	a.Skill = strings.TrimPrefix(skill.Dir, "skills/")
	file := skill.Path(a.Script)
	fields := []Field{
		{Label: "Script", Text: texts.OneLine(file) + ", as of " + c.Version.Commit.Short()},
		{Label: "Code", Text: p.Code, Lang: p.Lang},
	}
	if len(loaded) > 0 {
		fields = append(fields, Field{Label: "Loads", Text: texts.OneLine(strings.Join(loaded, ", "))})
	}
	// The arguments come last, so that a long script does not push them off the screen.
	fields = append(fields, Field{Label: "Arguments", Text: visibleJSON(a.Args), Lang: "json"})
	action := &Action{Arguments: a, Card: &Card{Question: "Run this script?", Yes: "Run", Fields: fields}}
	shown := Run{Lang: "json", Code: visibleJSON(append([]string{file}, a.Args...))}
	return c.pendingRun(p, "script", action, shown), nil
}

// findScript returns the script's path within the skill. The given name may be that path, a path from the top of the
// home, or a file name that only one script has.
func findScript(c *configs.Config, skill configs.Skill, given string) (string, error) {
	name := strings.TrimPrefix(path.Clean(strings.TrimSpace(given)), skill.Dir+"/")
	if slices.Contains(skill.Files, name) && snippet.ScriptLanguage(c.FS, skill.Path(name)) != nil {
		return name, nil
	}
	scripts := Scripts(c, skill)
	named := slices.DeleteFunc(slices.Clone(scripts), func(file string) bool { return path.Base(file) != name })
	if len(named) == 1 {
		return named[0], nil
	}
	return "", fmt.Errorf("%s has no script %.200q in Python, JavaScript or shell on the main branch; it has %.600s",
		skill.Dir, given, cmp.Or(strings.Join(scripts, ", "), "none"))
}

// visibleJSON returns items as an indented JSON list in which every invisible character is escaped.
func visibleJSON(items []string) string {
	var out strings.Builder
	for _, r := range texts.IndentedJSON(append([]string{}, items...)) {
		if r == '\n' || unicode.IsPrint(r) && !texts.IsHidden(r) {
			out.WriteRune(r)
			continue
		}
		for _, half := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, half)
		}
	}
	return out.String()
}
