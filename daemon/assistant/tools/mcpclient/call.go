package mcpclient

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assent/texts"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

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
