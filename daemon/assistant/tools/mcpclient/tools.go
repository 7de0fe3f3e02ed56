package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"assent/texts"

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

func (s *session) call(ctx context.Context, name string, arguments map[string]any) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, s.limits.call)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()

	answer, err := s.client.CallTool(limited, &mcp.CallToolParams{Name: name, Arguments: arguments})
	switch {
	case err == nil && answer.NeedsInput():
		return Result{}, s.explain(serverErrorf("asked for more input, which assent does not give"))
	case err == nil:
		return s.resultOf(answer), nil
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case limited.Err() != nil:
		err = timeoutError(s.limits.call)
	}
	return Result{}, fmt.Errorf("the call may or may not have taken effect: %w", s.explain(err))
}

// A Result is a tool's answer, as text.
type Result struct {
	Text    string
	IsError bool // the tool says that it failed
}

func (s *session) resultOf(answer *mcp.CallToolResult) Result {
	text := textOf(answer)
	if answer.IsError {
		text = hideSecrets(s.settings, text)
	}
	return Result{Text: truncate(text, s.limits.result), IsError: answer.IsError}
}

func textOf(answer *mcp.CallToolResult) string {
	var parts []string
	if answer.StructuredContent != nil && !slices.ContainsFunc(answer.Content, isText) {
		parts = append(parts, texts.JSON(answer.StructuredContent))
	}
	for _, content := range answer.Content {
		if part := contentAsText(content); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "\n")
}

func isText(content mcp.Content) bool {
	text, ok := content.(*mcp.TextContent)
	return ok && text.Text != ""
}

func contentAsText(content mcp.Content) string {
	switch c := content.(type) {
	case *mcp.TextContent:
		return c.Text
	case *mcp.ImageContent:
		return placeholder("an image", c.MIMEType, c.Data)
	case *mcp.AudioContent:
		return placeholder("audio", c.MIMEType, c.Data)
	case *mcp.ResourceLink:
		return strings.TrimSpace(fmt.Sprintf("[link to %s: %s] %s", c.Name, c.URI, c.Description))
	case *mcp.EmbeddedResource:
		if r := c.Resource; r != nil && len(r.Blob) > 0 {
			return placeholder(r.URI, r.MIMEType, r.Blob)
		} else if r != nil {
			return fmt.Sprintf("[%s]\n%s", r.URI, r.Text)
		}
	}
	return "[left out: content that is not text]"
}

func placeholder(what, mediaType string, data []byte) string {
	return fmt.Sprintf("[left out: %s, %s, %d bytes]", what, cmp.Or(mediaType, "of unknown type"), len(data))
}
