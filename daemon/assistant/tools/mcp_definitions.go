package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"assent/daemon/assistant/tools/mcpclient"
	"assent/gitops"
	"assent/texts"
)

// acceptedDefinitions stores the description and schema of each MCP tool as the owner accepted them. Adding a server
// accepts the tools that it first lists. A new or changed tool must be shown on a card, so a server cannot silently
// change what an allowed tool says or takes.
type acceptedDefinitions struct {
	Servers map[string]map[string]*definition `json:"servers"`
}

type definition struct {
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

func definitionOf(tool mcpclient.Tool) definition { return definition{tool.Description, tool.Schema} }

func (d definition) text() string {
	var schema any
	_ = json.Unmarshal(d.Schema, &schema) // the MCP client has already parsed it
	return texts.Terminated(d.Description) + texts.IndentedJSON(schema) + "\n"
}

// diff returns the patch from an earlier definition to d. Earlier may be nil.
func (d definition) diff(earlier *definition) string {
	c := gitops.Change{Path: "tool", Old: gitops.NewFile(nil, 0), New: gitops.NewFile([]byte(d.text()), 0)}
	if earlier != nil {
		c.Old = gitops.NewFile([]byte(earlier.text()), 0)
	}
	_, hunks, isText := strings.Cut(c.Patch(), " @@\n")
	if !isText {
		return fmt.Sprintf("%q", d.text())
	}
	return hunks
}

// acceptedTools returns a server's accepted tools by name. If the server is new, it first accepts the listed tools.
func (m *MCPTools) acceptedTools(ctx context.Context, listing mcpclient.Listing) (map[string]*definition, error) {
	stored, err := m.accepted.Read()
	accepted, isKnown := stored.Servers[listing.Server]
	if isKnown || err != nil || len(listing.Tools) == 0 {
		return accepted, err
	}
	if err := m.accept(ctx, listing.Tools...); err != nil {
		return nil, err
	}
	stored, err = m.accepted.Read()
	return stored.Servers[listing.Server], err
}

// accept stores the tools' current definitions as the ones that the owner has accepted.
func (m *MCPTools) accept(ctx context.Context, tools ...mcpclient.Tool) error {
	return m.accepted.Update(ctx, func(stored *acceptedDefinitions) {
		if stored.Servers == nil {
			stored.Servers = map[string]map[string]*definition{}
		}
		for _, tool := range tools {
			if stored.Servers[tool.Server] == nil {
				stored.Servers[tool.Server] = map[string]*definition{}
			}
			stored.Servers[tool.Server][tool.Name] = new(definitionOf(tool))
		}
	})
}
