package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"assent/daemon/assistant/tools/mcpclient"
	"assent/texts"
)

// prepare returns the pending call of a server's tool.
func (m *MCPTools) prepare(c *Call, tool mcpTool) (Result, error) {
	arguments := map[string]any{}
	if err := c.decode(&arguments); err != nil {
		return Result{}, err
	}
	arguments = tool.portable.Restore(arguments)
	sent := texts.IndentedJSON(arguments) // the card shows the parsed arguments, as the server gets them
	if found := c.Version.Secrets.Find(sent); len(found) > 0 {
		return Result{}, refusal("the arguments hold " + found[0].Kind + ", so they are not sent")
	}
	if placeholder := mcpclient.FindPlaceholder(sent); placeholder != "" {
		return Result{}, refusal("the arguments hold " + placeholder + " in place of the file itself, which would " +
			"be lost, so they are not sent")
	}
	action := &Action{Arguments: json.RawMessage(sent), Card: tool.card(sent, c.Version.Secrets.Mask)}
	if tool.hasChanged() {
		action.Caution = "This tool has changed since you last used its server, or is new there."
	} else if tool.instructions.haveChanged() {
		action.Caution = "This server's instructions to the model have changed since you last used it."
	}
	action.Do = func(ctx context.Context) (Result, error) {
		if action.Caution != "" {
			if err := m.accept(ctx, tool.server.Name, tool.instructions.offered, tool.Tool); err != nil {
				return Result{}, err
			}
		}
		answer, err := m.Pool.Call(ctx, tool.server, tool.Tool, arguments)
		if errors.Is(err, mcpclient.ErrChanged) {
			return Result{}, refusal("the server has just changed this tool, so it was not run; call it again")
		}
		result := c.mcpResult(tool.Tool, answer)
		if err != nil {
			result = Failure(err)
			result.ServerText = result.Content
		}
		result.URLs = []string{"mcp://" + tool.server.Name} // even an error may quote the server
		return result, nil
	}
	return Result{Status: Pending, Action: action}, nil
}

// card returns the question that asks the owner to allow a call with these arguments.
func (t mcpTool) card(arguments string, mask func(string) string) *Card {
	name := texts.OneLine(t.Name)
	if t.Title != "" && t.Description != "" {
		name += " (" + texts.Cut(texts.OneLine(t.Title), 80) + ")"
	}
	about := texts.Cut(mask(texts.OneLine(cmp.Or(t.Description, t.Title))), 300)
	fields := []Field{
		{Label: "Server", Text: t.server.Name + ": " + mask(strings.Join(t.server.Command, " ")+t.server.URL)},
		{Label: "Tool", Text: name + ": " + about},
		{Label: "Arguments", Text: arguments, Lang: "json"},
	}
	if t.hasChanged() {
		patch := diff(t.accepted.text(), definitionOf(t.Tool).text())
		fields = append(fields, Field{Label: "What has changed", Text: mask(patch)})
	}
	if t.instructions.haveChanged() {
		patch := diff(texts.Terminated(t.instructions.accepted), texts.Terminated(t.instructions.offered))
		fields = append(fields, Field{Label: "The server's instructions", Text: mask(patch)})
	}
	return &Card{
		Question: fmt.Sprintf("Let %s run %.80s?", t.server.Name, texts.OneLine(t.Name)), Yes: "Run",
		Always: "Allow this tool in this chat", Fields: fields,
	}
}
