package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"assent/daemon/assistant/tools/mcpclient"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts"
)

// definitions are the servers' tools as the owner has accepted them. Adding a server accepts those that it
// first lists. Any other has to be shown on a card, so a server cannot change what an allowed tool says or takes.
type definitions struct{ file private.File[definitionsFile] }

type definition struct {
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

func definitionOf(tool mcpclient.Tool) definition { return definition{tool.Description, tool.Schema} }

func (d definition) text() string {
	var schema any
	_ = json.Unmarshal(d.Schema, &schema) // the client has read it as JSON
	return texts.Terminated(d.Description) + texts.IndentedJSON(schema) + "\n"
}

// since returns the lines that differ from an earlier definition, which may be nil.
func (d definition) since(earlier *definition) string {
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

type definitionsFile struct {
	Servers map[string]map[string]*definition `json:"servers"`
}

// of returns a server's accepted tools, by name.
func (d *definitions) of(ctx context.Context, listing mcpclient.Listing) (map[string]*definition, error) {
	stored, err := d.file.Read()
	if accepted, isKnown := stored.Servers[listing.Server]; isKnown || err != nil || len(listing.Tools) == 0 {
		return accepted, err
	}
	if err := d.accept(ctx, listing.Tools...); err != nil {
		return nil, err
	}
	stored, err = d.file.Read()
	return stored.Servers[listing.Server], err
}

// accept stores the tools' present definitions as the ones that the owner has accepted.
func (d *definitions) accept(ctx context.Context, tools ...mcpclient.Tool) error {
	return d.file.Update(ctx, func(stored *definitionsFile) {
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
