package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"assent/daemon/assistant/tools/mcpclient"
	"assent/gitops"
	"assent/texts"
)

// acceptedDefinitions stores the description and schema of each MCP tool, and each server's instructions, as the owner
// accepted them. Adding a server accepts what it first gives. Anything new or changed must be shown on a card, so a
// server cannot silently change what an allowed tool says or takes.
type acceptedDefinitions struct {
	Servers      map[string]map[string]*definition `json:"servers"`
	Instructions map[string]string                 `json:"instructions"` // "" for a server that has none
}

type definition struct {
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

func definitionOf(tool mcpclient.Tool) *definition {
	return &definition{cmp.Or(tool.Description, tool.Title), tool.Schema}
}

// text returns the definition as a card shows it, or "" for nil.
func (d *definition) text() string {
	if d == nil {
		return ""
	}
	var schema any
	_ = json.Unmarshal(d.Schema, &schema) // the MCP client has already parsed it
	return texts.Terminated(d.Description) + texts.IndentedJSON(schema) + "\n"
}

// serverInstructions are a server's advice to the model, as it gives them now and as the owner accepted them.
type serverInstructions struct{ offered, accepted string }

func (i serverInstructions) haveChanged() bool { return i.offered != i.accepted }

// diff returns the patch from one text to another.
func diff(before, after string) string {
	c := gitops.Change{Path: "tool", Old: gitops.NewFile([]byte(before), 0), New: gitops.NewFile([]byte(after), 0)}
	_, hunks, isText := strings.Cut(c.Patch(), " @@\n")
	if !isText {
		return fmt.Sprintf("%q", after)
	}
	return hunks
}

// acceptedFor returns what the owner has accepted. If the server is new, it first accepts what the listing has.
func (m *MCPTools) acceptedFor(ctx context.Context, listing mcpclient.Listing) (acceptedDefinitions, error) {
	stored, err := m.accepted.Read()
	_, hasInstructions := stored.Instructions[listing.Server]
	if hasInstructions || err != nil || len(listing.Tools) == 0 {
		return stored, err
	}
	tools := listing.Tools
	if stored.Servers[listing.Server] != nil { // an earlier version of assent stored the tools and no instructions
		tools = nil
	}
	if err := m.accept(ctx, listing.Server, listing.Instructions, tools...); err != nil {
		return stored, err
	}
	return m.accepted.Read()
}

// accept stores a server's instructions, and the current definitions of some of its tools, as accepted by the owner.
func (m *MCPTools) accept(ctx context.Context, server, instructions string, tools ...mcpclient.Tool) error {
	return m.accepted.Update(ctx, func(stored *acceptedDefinitions) {
		if stored.Servers == nil {
			stored.Servers = map[string]map[string]*definition{}
		}
		if stored.Servers[server] == nil {
			stored.Servers[server] = map[string]*definition{}
		}
		if stored.Instructions == nil {
			stored.Instructions = map[string]string{}
		}
		stored.Instructions[server] = instructions
		for _, tool := range tools {
			stored.Servers[server][tool.Name] = definitionOf(tool)
		}
	})
}
