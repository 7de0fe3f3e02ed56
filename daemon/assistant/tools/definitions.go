package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"assent/configs"
	"assent/daemon/assistant/tools/mcpclient"
	"assent/gitops"
)

// definitions are the servers' tools as the owner has accepted them. Adding a server accepts those that it
// first lists. Any other has to be shown on a card, so a server cannot change what an allowed tool says or takes.
type definitions struct{ file string }

type definition struct {
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

func definitionOf(tool mcpclient.Tool) definition { return definition{tool.Description, tool.Schema} }

func (d definition) text() string {
	var schema any
	_ = json.Unmarshal(d.Schema, &schema) // the client has read it as JSON
	return configs.Terminated(d.Description) + indented(schema) + "\n"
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

// definitionsFormat is the version of their file.
const definitionsFormat = 1

type definitionsFile struct {
	Format  int                               `json:"format"`
	Servers map[string]map[string]*definition `json:"servers"`
}

// of returns a server's accepted tools, by name.
func (d *definitions) of(ctx context.Context, listing mcpclient.Listing) (map[string]*definition, error) {
	stored, err := d.read()
	if accepted, isKnown := stored.Servers[listing.Server]; isKnown || err != nil || len(listing.Tools) == 0 {
		return accepted, err
	}
	if err := d.accept(ctx, listing.Tools...); err != nil {
		return nil, err
	}
	stored, err = d.read()
	return stored.Servers[listing.Server], err
}

func (d *definitions) accept(ctx context.Context, tools ...mcpclient.Tool) error {
	lock, err := gitops.LockFile(ctx, d.file+".lock")
	if err != nil {
		return err
	}
	defer lock.Close()
	stored, err := d.read()
	if err != nil {
		return err
	}
	for _, tool := range tools {
		if stored.Servers[tool.Server] == nil {
			stored.Servers[tool.Server] = map[string]*definition{}
		}
		stored.Servers[tool.Server][tool.Name] = new(definitionOf(tool))
	}
	return gitops.ReplaceSynced(d.file, []byte(indented(stored)))
}

func (d *definitions) read() (definitionsFile, error) {
	stored := definitionsFile{definitionsFormat, map[string]map[string]*definition{}}
	data, err := os.ReadFile(d.file)
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return stored, fmt.Errorf("%s cannot be read; deleting it accepts every tool as it now is: %w", d.file, err)
	} else if stored.Format != definitionsFormat {
		return stored, fmt.Errorf("%s is in format %d and this assent reads format %d; upgrade assent",
			d.file, stored.Format, definitionsFormat)
	}
	return stored, nil
}
