package tools

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"sync/atomic"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools/mcpclient"
	"assent/daemon/home"
	"assent/daemon/llm/toolschema"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts"
)

// MCPTools provides the tools of the owner's MCP servers. It is safe for concurrent use.
type MCPTools struct {
	Pool *mcpclient.Pool

	accepted private.File[acceptedDefinitions]
	latest   atomic.Pointer[catalog]
	told     sync.Map // the set of warnings that the owner has had
}

// A catalog is what one refresh found. It is not changed afterwards.
type catalog struct {
	tools        List
	instructions map[string]string // by server
	warnings     []string
	schemas      map[string]toolschema.Portable // by original; the next refresh need not rewrite these
}

// NewMCPTools returns the MCP tools of a home. It has no tools, and starts no server, until [MCPTools.Refresh].
func NewMCPTools(repo *gitops.Repo, pool *mcpclient.Pool) *MCPTools {
	m := &MCPTools{Pool: pool, accepted: private.In[acceptedDefinitions](repo.Private(), private.MCPTools)}
	m.latest.Store(&catalog{})
	return m
}

// List returns the tools that the latest refresh found.
func (m *MCPTools) List() List { return m.latest.Load().tools }

// Instructions returns a server's advice to the model as the owner accepted it, or "". It is untrusted.
func (m *MCPTools) Instructions(server string) string { return m.latest.Load().instructions[server] }

// NewWarnings returns what the latest refresh could not use of the servers that work. It returns each warning once.
func (m *MCPTools) NewWarnings() (warnings []string) {
	for _, warning := range m.latest.Load().warnings {
		if _, wasTold := m.told.LoadOrStore(warning, true); !wasTold {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// A ServerFault says why an MCP server's tools are missing.
type ServerFault struct {
	Server configs.MCPServer
	Detail string
}

// Refresh starts the servers that are not running, and lists their tools again. It returns a fault for each server
// that gave no list. It waits only briefly for a slow server, unless isNeeded is true for the server's name.
func (m *MCPTools) Refresh(ctx context.Context, version *home.Version, isNeeded func(string) bool) []ServerFault {
	servers := version.Config.Settings.MCP
	if version.Config.Settings.ActionToolPolicy == configs.Off {
		servers = nil
	}
	found := &catalog{instructions: map[string]string{}, schemas: map[string]toolschema.Portable{}}
	var faults []ServerFault
	for i, listing := range m.Pool.List(ctx, servers) {
		if listing.Err != nil && isNeeded(listing.Server) {
			listing = m.Pool.Check(ctx, servers[i])
		}
		stored, err := m.acceptedFor(ctx, listing)
		if err := cmp.Or(listing.Err, err); err != nil {
			faults = append(faults, ServerFault{servers[i], "some tools are left out, because " + err.Error()})
			continue
		}
		instructions := serverInstructions{listing.Instructions, stored.Instructions[listing.Server]}
		found.instructions[listing.Server] = version.Secrets.Mask(texts.Clean(instructions.accepted))
		found.warnings = append(found.warnings, listing.Warnings...)
		for _, offered := range listing.Tools {
			accepted := stored.Servers[listing.Server][offered.Name]
			tool := mcpTool{Tool: offered, server: servers[i], accepted: accepted, instructions: instructions}
			m.add(found, tool, version.Secrets.Mask)
		}
	}
	m.latest.Store(found)
	return faults
}

// An mcpTool is a tool as its server offers it now, with what the owner has accepted.
type mcpTool struct {
	mcpclient.Tool
	server       configs.MCPServer
	accepted     *definition // nil if the tool is new
	instructions serverInstructions
	portable     toolschema.Portable // the schema that the model is given
}

func (t mcpTool) hasChanged() bool { return t.accepted.text() != definitionOf(t.Tool).text() }

// maxDescription is how many characters of a tool's description the model gets.
const maxDescription = 4000

// add puts a server's tool in found. The model is shown the definition that the owner accepted, if there is one,
// because a changed definition may be written to steer the model.
func (m *MCPTools) add(found *catalog, tool mcpTool, mask func(string) string) {
	shown := cmp.Or(tool.accepted, definitionOf(tool.Tool))
	portable, isKnown := m.latest.Load().schemas[string(shown.Schema)]
	if !isKnown {
		portable = toolschema.Rewrite(shown.Schema, mask)
	}
	tool.portable, found.schemas[string(shown.Schema)] = portable, portable

	name := mcpToolName(tool.server.Name, tool.Name)
	whole := mask(texts.Clean(shown.Description + "\n" + portable.Note))
	description := texts.Cut(whole, maxDescription)
	if (description != whole || portable.IsPartial) && tool.server.PolicyOf(tool.Name) != configs.Off {
		found.warnings = append(found.warnings, "the model gets only a part of the definition of "+name+
			", which is too long or refers to something that it does not hold")
	}
	found.tools = append(found.tools, Tool{
		Name: name, Description: description,
		Kind: consent.Acts, MCP: consent.MCPTool{Server: tool.server.Name, Name: tool.Name},
		schema: fixed(string(portable.Schema)),
		run:    func(_ context.Context, c *Call) (Result, error) { return m.prepare(c, tool) },
	})
}

var invalidNameChar = texts.Pattern(`[^\w-]`)

// mcpToolName returns the name by which a model calls a server's tool. Model APIs take at most 64 letters, digits, _
// and -, so any other name is cleaned up and given a hash.
func mcpToolName(server, tool string) string {
	name := server + configs.ToolSeparator + tool
	if plain := invalidNameChar().ReplaceAllString(name, "_"); plain != name || len(name) > 64 {
		return fmt.Sprintf("%.55s_%.4x", plain, sha256.Sum256([]byte(name)))
	}
	return name
}
