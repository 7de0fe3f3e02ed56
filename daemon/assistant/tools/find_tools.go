package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assent/daemon/assistant/consent"
	"assent/texts"
)

// FindTools is the name of the tool that searches the MCP servers' tools, when they do not all fit the prompt.
const FindTools = "find_tools"

type findToolsArgs struct {
	Words string `json:"words"`
}

// Finder returns a [FindTools] tool that searches the given MCP tools.
func Finder(all List) Tool {
	var servers []string
	for _, tool := range all {
		servers = append(servers, tool.MCP.Server)
	}
	return define(FindTools, all.runFindTools, Tool{
		Description: fmt.Sprintf("Find more tools. You are shown only some of the %d that these servers have: %s.",
			len(all), strings.Join(slices.Compact(servers), ", ")),
		schema: fixed(`{"type":"object","properties":{
			"words":{"type":"string","description":"What the tool should do, or a server's name"}
		},"required":["words"]}`),
		Kind: consent.Reads,
	})
}

func (l List) runFindTools(_ context.Context, _ *Call, a findToolsArgs) (Result, error) {
	const maxFound = 8
	found := l.Rank(a.Words)
	if len(found) == 0 {
		return Result{Status: OK, Content: "No tool has those words. Try others, or a server's name."}, nil
	}
	content := "You can now call these:\n"
	for _, tool := range found[:min(len(found), maxFound)] {
		content += fmt.Sprintf("%s: %.150s\n", tool.Name, texts.OneLine(tool.Description))
	}
	return Result{Status: OK, Content: content}, nil
}
