package tools

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"assent/configs"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools/mcpclient"
	"assent/gitops"
	"assent/gitops/private"
	"assent/texts"
)

// MCPTools provides the tools of the owner's MCP servers. It is safe for concurrent use.
type MCPTools struct {
	Pool *mcpclient.Pool

	accepted private.File[acceptedDefinitions]
	tools    atomic.Pointer[List]
}

// NewMCPTools returns the MCP tools of a home. It has no tools, and starts no server, until [MCPTools.Refresh].
func NewMCPTools(repo *gitops.Repo, pool *mcpclient.Pool) *MCPTools {
	return &MCPTools{Pool: pool, accepted: private.In[acceptedDefinitions](repo.Private(), private.MCPTools)}
}

// List returns the tools that the latest refresh found.
func (m *MCPTools) List() List {
	if tools := m.tools.Load(); tools != nil {
		return *tools
	}
	return nil
}

// A ServerFault says why an MCP server's tools are missing.
type ServerFault struct {
	Server configs.MCPServer
	Detail string
}

// Refresh starts the servers that are not running, and lists their tools again. It returns a fault for each server
// that gave no list. It waits only briefly for a slow server, unless isNeeded is true for the server's name.
func (m *MCPTools) Refresh(ctx context.Context, settings configs.Settings, isNeeded func(string) bool) []ServerFault {
	servers := settings.MCP
	if settings.ActionToolPolicy == configs.Off {
		servers = nil
	}
	var tools List
	var faults []ServerFault
	for i, listing := range m.Pool.List(ctx, servers) {
		if listing.Err != nil && isNeeded(listing.Server) {
			listing = m.Pool.Check(ctx, servers[i])
		}
		accepted, err := m.acceptedTools(ctx, listing)
		if err := cmp.Or(listing.Err, err); err != nil {
			faults = append(faults, ServerFault{servers[i], "some tools are left out, because " + err.Error()})
			continue
		}
		for _, offered := range listing.Tools {
			tools = append(tools, m.tool(servers[i], offered, accepted[offered.Name]))
		}
	}
	m.tools.Store(&tools)
	return faults
}

// tool wraps a server's tool. The model is shown the definition that the owner accepted, if there is one, because a
// changed definition may be written to steer the model.
func (m *MCPTools) tool(server configs.MCPServer, offered mcpclient.Tool, accepted *definition) Tool {
	const maxDescription = 1000
	shown := *cmp.Or(accepted, new(definitionOf(offered)))
	return Tool{
		Name:        mcpToolName(server.Name, offered.Name),
		Description: fmt.Sprintf("%.*s", maxDescription, texts.Clean(shown.Description)),
		Kind:        consent.Acts, MCP: consent.MCPTool{Server: server.Name, Name: offered.Name},
		schema: fixed(string(shown.Schema)),
		run:    func(_ context.Context, c *Call) (Result, error) { return m.prepare(c, server, offered, accepted) },
	}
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

// prepare returns the pending call of a server's tool. Accepted is nil if the tool is new.
func (m *MCPTools) prepare(
	c *Call, server configs.MCPServer, tool mcpclient.Tool, accepted *definition,
) (Result, error) {
	arguments := map[string]any{}
	if err := c.decode(&arguments); err != nil {
		return Result{}, err
	}
	sent := texts.IndentedJSON(arguments) // the card shows the parsed arguments, as the server gets them
	if found := c.Version.Secrets.Find(sent); len(found) > 0 {
		return Result{}, refusal("the arguments hold " + found[0].Kind + ", so they are not sent")
	}
	address := c.Version.Secrets.Mask(strings.Join(server.Command, " ") + server.URL)
	about := fmt.Sprintf("%s: %.300s", texts.OneLine(tool.Name), texts.OneLine(tool.Description))
	action := &Action{Arguments: json.RawMessage(sent), Card: &Card{
		Question: fmt.Sprintf("Let %s run %.80s?", server.Name, texts.OneLine(tool.Name)), Yes: "Run",
		Always: "Allow this tool in this chat", Fields: []Field{
			{Label: "Server", Text: server.Name + ": " + address}, {Label: "Tool", Text: about},
			{Label: "Arguments", Text: sent, Lang: "json"},
		},
	}}
	current := definitionOf(tool)
	isAccepted := accepted != nil && accepted.text() == current.text()
	if !isAccepted {
		action.Caution = "This tool has changed since you last used its server, or is new there."
		action.Card.Fields = append(action.Card.Fields, Field{Label: "What has changed", Text: current.diff(accepted)})
	}
	action.Do = func(ctx context.Context) (Result, error) {
		if !isAccepted {
			if err := m.accept(ctx, tool); err != nil {
				return Result{}, err
			}
		}
		answer, err := m.Pool.Call(ctx, server, tool, arguments)
		if errors.Is(err, mcpclient.ErrChanged) {
			return Result{}, refusal("the server has just changed this tool, so it was not run; call it again")
		}
		result := orFailure(c.formatMCPResult(server.Name, answer), err)
		result.URLs = []string{"mcp://" + server.Name} // even an error may quote the server
		return result, nil
	}
	return Result{Status: Pending, Action: action}, nil
}

func (c *Call) formatMCPResult(server string, answer mcpclient.Result) Result {
	lines := slices.Collect(strings.Lines(wrapLongLines(cmp.Or(texts.Clean(answer.Text), "(It gave no text.)"))))
	part, left := c.fit(lines)
	if left > 0 {
		part.text += fmt.Sprintf("[truncated: %d more lines; ask for less]", left)
	}
	status := OK
	if answer.IsError {
		status = Failed
	}
	content := "This is from the server " + server + untrustedNote + part.text
	return Result{Status: status, Content: content, ServerText: part.text}
}
