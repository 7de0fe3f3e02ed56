package configs

import (
	"slices"
	"strings"
)

// The names of the built-in tools that the settings treat specially. Package tools takes these names from here.
const (
	RunSnippetTool = "run_snippet"
	RunScriptTool  = "run_script"
	RememberTool   = "remember"
)

var actionTools []string

// RegisterActionTools names the built-in tools that act outside the home. Each gets a key under the setting tools,
// and a schedule's card lists those that it may use without asking. Package tools calls this once, as it starts.
func RegisterActionTools(names ...string) {
	byKey := func(a, b string) int { return strings.Compare(PolicyKey(a), PolicyKey(b)) }
	actionTools = slices.SortedStableFunc(slices.Values(names), byKey)
	for _, tool := range slices.Concat(actionTools, []string{RememberTool}) {
		if PolicyKey(tool) == tool {
			settings = append(settings, setting{"tools." + tool, ownerOnly, "", policy})
		}
	}
}

// PolicyKey returns a tool's key under the setting tools. One key covers both ways to run code.
func PolicyKey(tool string) string {
	if tool == RunScriptTool {
		return RunSnippetTool
	}
	return tool
}
