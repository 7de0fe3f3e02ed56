package mcpclient

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"assent/texts"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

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
	return Result{Text: cut(text, s.limits.result), IsError: answer.IsError}
}

func textOf(answer *mcp.CallToolResult) string {
	var parts []string
	if answer.StructuredContent != nil && !slices.ContainsFunc(answer.Content, isText) {
		parts = append(parts, texts.JSON(answer.StructuredContent))
	}
	for _, content := range answer.Content {
		if part := describe(content); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "\n")
}

func isText(content mcp.Content) bool {
	text, ok := content.(*mcp.TextContent)
	return ok && text.Text != ""
}

func describe(content mcp.Content) string {
	switch c := content.(type) {
	case *mcp.TextContent:
		return c.Text
	case *mcp.ImageContent:
		return leftOut("an image", c.MIMEType, c.Data)
	case *mcp.AudioContent:
		return leftOut("audio", c.MIMEType, c.Data)
	case *mcp.ResourceLink:
		return strings.TrimSpace(fmt.Sprintf("[link to %s: %s] %s", c.Name, c.URI, c.Description))
	case *mcp.EmbeddedResource:
		if r := c.Resource; r != nil && len(r.Blob) > 0 {
			return leftOut(r.URI, r.MIMEType, r.Blob)
		} else if r != nil {
			return fmt.Sprintf("[%s]\n%s", r.URI, r.Text)
		}
	}
	return "[left out: content that is not text]"
}

func leftOut(what, mediaType string, data []byte) string {
	return fmt.Sprintf("[left out: %s, %s, %d bytes]", what, cmp.Or(mediaType, "of unknown type"), len(data))
}
