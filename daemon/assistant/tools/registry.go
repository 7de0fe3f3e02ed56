package tools

import "slices"

// A Source supplies tools. It is asked whenever they are needed, so its list may
// change while the daemon runs.
type Source func() []Tool

// BuiltIn is the source of assent's own tools. A new one is a file in this package
// and a name in this list.
func BuiltIn() []Tool {
	return []Tool{
		editPlaybook, editSettings, editSource, editSchedule, remember, runSnippet, runScript, renderPreview, fetchURL,
		readFile, listFiles, searchFiles, recallTool, listProposals,
	}
}

// A Registry is all the sources of a home's tools.
type Registry []Source

// All returns every tool, in the order in which a model is told of them.
func (r Registry) All() (all []Tool) {
	for _, source := range r {
		all = append(all, source()...)
	}
	return all
}

// Find returns the tool with this name. Of two, the earlier source's counts.
func (r Registry) Find(name string) (Tool, bool) {
	all := r.All()
	if i := slices.IndexFunc(all, func(t Tool) bool { return t.Name == name }); i >= 0 {
		return all[i], true
	}
	return Tool{}, false
}

// Names lists the tools.
func (r Registry) Names() (names []string) {
	for _, t := range r.All() {
		names = append(names, t.Name)
	}
	return names
}
