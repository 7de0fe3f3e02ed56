package tools

import (
	"slices"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/llm"
	"assent/texts/rank"
)

// BuiltIn returns assent's own tools, in the order in which a model is told of them. A new tool is one file in
// this package and one name here.
func BuiltIn() List {
	return List{
		editPlaybook, editSettings, editSource, editSchedule, remember, runSnippet, runScript, renderPreview, fetchURL,
		readFile, listFiles, searchFiles, recallTool, listProposals,
	}
}

// init registers the tools of the kind Acts with configs, so that each gets a setting and shows on schedules' cards.
func init() {
	actions := slices.DeleteFunc(BuiltIn(), func(t Tool) bool { return t.Kind != consent.Acts })
	configs.RegisterActionTools(actions.Names()...)
}

// A List is an ordered set of tools.
type List []Tool

// Find returns the first tool with the given name.
func (l List) Find(name string) (Tool, bool) {
	if i := slices.IndexFunc(l, func(t Tool) bool { return t.Name == name }); i >= 0 {
		return l[i], true
	}
	return Tool{}, false
}

// Names returns the name of each tool.
func (l List) Names() (names []string) {
	for _, t := range l {
		names = append(names, t.Name)
	}
	return names
}

// Specs returns what a model is told of each tool. It skips a tool that cannot run on this machine.
func (l List) Specs() (specs []llm.ToolSpec) {
	for _, t := range l {
		if spec := t.Spec(); spec.Schema != nil {
			specs = append(specs, spec)
		}
	}
	return specs
}

// Rank returns the tools whose name or description shares a word with text, the best match first.
func (l List) Rank(text string) List {
	return rank.Tools(l, text, func(t Tool) (string, string) { return t.Name, t.Description })
}
