package mcpclient

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Tool is a server's definition of one tool. What the server claims of its effects is left out.
type Tool struct {
	Server      string
	Name        string // the server's own
	Description string
	Schema      json.RawMessage // of its input: compact, with sorted keys
}

func (t Tool) equal(other Tool) bool {
	return t.Server == other.Server && t.Name == other.Name && t.Description == other.Description &&
		bytes.Equal(t.Schema, other.Schema)
}

// list asks the server for its tools. If that fails, or ctx ends first, the session is closed.
func (s *session) list(ctx context.Context) ([]Tool, error) {
	defer s.endWith(ctx)()
	s.changed.Store(false) // before asking, so that a change during the answer is not lost
	tools, err := s.readPages()
	if err != nil {
		s.end(err)
		return nil, s.explain(err)
	}
	return tools, nil
}

func (s *session) readPages() ([]Tool, error) {
	if offers := s.client.InitializeResult().Capabilities; offers == nil || offers.Tools == nil {
		return nil, faultf("offers no tools, and assent uses nothing else of a server")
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
			tools, seen[tool.Name] = append(tools, tool), true
			size += len(tool.Name) + len(tool.Description) + len(tool.Schema)
		}
		switch cursor = page.NextCursor; {
		case len(tools) > s.limits.tools:
			return nil, faultf("has more than %d tools", s.limits.tools)
		case size > s.limits.definitions:
			return nil, faultf("takes more than %d KiB to define its tools", s.limits.definitions>>10)
		case cursor == "":
			return tools, nil
		}
	}
	return nil, faultf("lists its tools on more than %d pages", s.limits.pages)
}

// schemaOf always returns an object, since a model's provider refuses a whole request for one that is not.
func schemaOf(tool *mcp.Tool) json.RawMessage {
	if object, ok := tool.InputSchema.(map[string]any); ok {
		if schema, err := json.Marshal(object); err == nil {
			return schema
		}
	}
	return json.RawMessage(`{"type":"object"}`)
}
