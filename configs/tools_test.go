package configs

// These tests do not link package tools, which registers the real list.
func init() { RegisterActionTools(RunSnippetTool, RunScriptTool, "fetch_url") }
