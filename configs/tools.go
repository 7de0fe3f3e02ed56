package configs

// The names of the built-in tools that settings refer to. Package tools takes these names from here.
const (
	FetchURLTool   = "fetch_url"
	RunSnippetTool = "run_snippet"
	RunScriptTool  = "run_script"
	RememberTool   = "remember"
)

// ActionTools lists the built-in tools that act outside the home. Each gets a setting under tools, and a schedule's
// card names those that its runs may use unasked.
var ActionTools = []string{FetchURLTool, RunSnippetTool, RunScriptTool}

// PolicyKey returns the key under the setting tools that governs a tool. One key covers both ways to run code.
func PolicyKey(tool string) string {
	if tool == RunScriptTool {
		return RunSnippetTool
	}
	return tool
}

func toolSettings() (rows []setting) {
	for _, tool := range append(ActionTools, RememberTool) {
		if PolicyKey(tool) == tool {
			rows = append(rows, setting{"tools." + tool, ownerOnly, "", policy})
		}
	}
	return rows
}
