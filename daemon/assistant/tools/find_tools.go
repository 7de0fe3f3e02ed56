package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assent/daemon/assistant/consent"
	"assent/texts"
	"assent/texts/rank"
)

// FindTools is the name of the tool that a model is offered when the servers' tools do not all fit its prompt.
const FindTools = "find_tools"

// Finder returns that tool, for the servers' tools that a turn may use.
func Finder(all []Tool) Tool {
	var servers []string
	for _, tool := range all {
		servers = append(servers, tool.Served.Server)
	}
	return Tool{
		Name: FindTools,
		Description: fmt.Sprintf("Find more tools. You are shown only some of the %d that these servers have: %s.",
			len(all), strings.Join(slices.Compact(servers), ", ")),
		schema: fixed(`{"type":"object","properties":{
			"words":{"type":"string","description":"What the tool should do, or a server's name"}
		},"required":["words"]}`),
		Kind: consent.Reads, ChatOnly: true,
		run: func(_ context.Context, c *Call) (Result, error) {
			const mostFound = 8
			var a struct{ Words string }
			if err := c.decode(&a); err != nil {
				return Result{}, err
			}
			found := Rank(all, a.Words)
			if len(found) == 0 {
				return Result{Status: OK, Content: "No tool has those words. Try others, or a server's name."}, nil
			}
			content := "You can now call these:\n"
			for _, tool := range found[:min(len(found), mostFound)] {
				content += fmt.Sprintf("%s: %.150s\n", tool.Name, texts.OneLine(tool.Description))
			}
			return Result{Status: OK, Content: content}, nil
		},
	}
}

// Rank returns the tools that share a word with a passage, the most alike first.
func Rank(all []Tool, passage string) []Tool {
	return rank.Tools(all, passage, func(t Tool) (string, string) { return t.Name, t.Description })
}
