package mcpclient

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Tool is a server's definition of one tool. Its annotations, such as read-only, are untrusted and left out.
type Tool struct {
	Server      string
	Name        string // as the server names it
	Description string
	Schema      json.RawMessage // the JSON schema of its arguments: compact, with sorted keys
}

// list asks the server for its tools. If that fails, or ctx ends first, the session is closed.
func (s *session) list(ctx context.Context) ([]Tool, error) {
	defer s.endWith(ctx)()
	s.changed.Store(false) // before asking, so that a change during the answer is not lost
	tools, err := s.readPages()
	if err != nil {
		return nil, s.explain(s.fail(err))
	}
	return tools, nil
}

func (s *session) readPages() ([]Tool, error) {
	if offers := s.client.InitializeResult().Capabilities; offers == nil || offers.Tools == nil {
		return nil, serverErrorf("offers no tools, and assent uses nothing else of a server")
	}
	var tools []Tool
	seen, size, cursor := map[string]bool{}, 0, ""
	for range s.limits.pages {
		page, err := s.client.ListTools(s.ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, err
		}
		for _, given := range page.Tools {
			if given.Name == "" || seen[given.Name] {
				continue
			}
			tool := Tool{s.settings.Name, given.Name, given.Description, schemaOf(given)}
			tools = append(tools, tool)
			seen[tool.Name] = true
			size += len(tool.Name) + len(tool.Description) + len(tool.Schema)
		}
		cursor = page.NextCursor
		switch {
		case len(tools) > s.limits.tools:
			return nil, serverErrorf("has more than %d tools", s.limits.tools)
		case size > s.limits.definitions:
			return nil, serverErrorf("takes more than %d KiB to define its tools", s.limits.definitions>>10)
		case cursor == "":
			return tools, nil
		}
	}
	return nil, serverErrorf("lists its tools on more than %d pages", s.limits.pages)
}

// schemaOf returns a tool's input schema. It is always an object, because model APIs reject any other.
func schemaOf(tool *mcp.Tool) json.RawMessage {
	if object, ok := tool.InputSchema.(map[string]any); ok {
		if schema, err := json.Marshal(object); err == nil {
			return schema
		}
	}
	return json.RawMessage(`{"type":"object"}`)
}
