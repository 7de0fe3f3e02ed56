package chatapi

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"assent/configs"
	"assent/daemon"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/tools"
	"assent/daemon/gate/card"
	"assent/daemon/home"
	"assent/daemon/upgrade"
	"assent/texts"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const mcpInstructions = `assent guards this repository's instruction files, playbooks, settings and memory. ` +
	`Do not edit those files yourself: propose the change with ` + tools.EditPlaybook +
	`, giving path for a file such as AGENTS.md. A proposal changes nothing until the owner approves it, ` +
	`which you cannot do. proposal_status says what became of one.`

// NewMCP returns an MCP server that offers a home's tools, and its playbooks as prompts. It cannot approve anything,
// whichever token its client has.
func NewMCP(d *daemon.Daemon) *mcp.Server { return newMCP(d, false) }

func newMCP(d *daemon.Daemon, isShared bool) *mcp.Server {
	m := &mcpServer{Daemon: d, caller: tools.NewCaller(d.Kit(), isShared), sessions: map[string]*tools.Caller{}}
	m.server = mcp.NewServer(&mcp.Implementation{Name: "assent", Version: upgrade.Running()}, &mcp.ServerOptions{
		Instructions: mcpInstructions,
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}, Prompts: &mcp.PromptCapabilities{}},
	})
	m.server.AddTool(&mcp.Tool{
		Name:        "proposal_status",
		Description: "Say where a proposal stands, with its verdicts and the reason for a veto or a denial.",
		InputSchema: json.RawMessage(`{"type":"object","properties":{"id":{"type":"integer"}},"required":["id"]}`),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	}, m.status)
	m.server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			version, err := d.Home.Current(ctx)
			if err != nil {
				return nil, err
			}
			m.syncWith(version)
			return next(ctx, method, req)
		}
	})
	return m.server
}

type mcpServer struct {
	*daemon.Daemon
	server *mcp.Server
	caller *tools.Caller // used for calls that have no session ID

	mu       sync.Mutex
	synced   *home.Version
	prompts  []string
	sessions map[string]*tools.Caller
}

// syncWith updates the server's tools and prompts to match version, unless they already do.
func (m *mcpServer) syncWith(version *home.Version) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.synced == version {
		return
	}
	m.synced = version
	for _, tool := range tools.BuiltIn() {
		if tool.WithheldFromAgents(version.Config) != "" {
			m.server.RemoveTools(tool.Name)
			continue
		}
		m.server.AddTool(&mcp.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: tool.Spec().Schema,
			Annotations: &mcp.ToolAnnotations{
				ReadOnlyHint: tool.Kind == consent.Reads, DestructiveHint: new(false), OpenWorldHint: new(false),
			},
		}, m.call)
	}

	others, _ := version.Config.Others()
	charter, _ := configs.ReadPlaybook(version.Config.FS, configs.CharterPath)
	gone := m.prompts
	m.prompts = nil
	for _, p := range append([]configs.Playbook{version.Config.Active, charter}, others...) {
		if p.Name == "" || slices.Contains(m.prompts, p.Name) {
			continue
		}
		m.prompts = append(m.prompts, p.Name)
		description, text := version.Secrets.Mask(p.Description), version.Secrets.Mask(p.Instructions)
		get := func(context.Context, *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
			messages := []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}
			return &mcp.GetPromptResult{Description: description, Messages: messages}, nil
		}
		m.server.AddPrompt(&mcp.Prompt{Name: p.Name, Description: description}, get)
	}
	gone = slices.DeleteFunc(gone, func(name string) bool { return slices.Contains(m.prompts, name) })
	m.server.RemovePrompts(gone...)
}

const (
	sessionHeader = "Mcp-Session-Id"
	maxSessions   = 256
)

// callerOf returns the session's caller, which tracks the files it has read. An
// unknown session, as after a restart, starts with none read.
func (m *mcpServer) callerOf(req *mcp.CallToolRequest) *tools.Caller {
	if req.Extra == nil || req.Extra.Header.Get(sessionHeader) == "" {
		return m.caller
	}
	id := req.Extra.Header.Get(sessionHeader)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.sessions[id] == nil {
		if len(m.sessions) == maxSessions {
			delete(m.sessions, slices.Min(slices.Collect(maps.Keys(m.sessions))))
		}
		m.sessions[id] = tools.NewCaller(m.Kit(), false)
	}
	return m.sessions[id]
}

func (m *mcpServer) call(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	tool, _ := tools.BuiltIn().Find(req.Params.Name) // the SDK passes on only the names that syncWith added
	arguments := cmp.Or(strings.TrimPrefix(string(req.Params.Arguments), "null"), "{}")
	return m.result(m.callerOf(req).Call(ctx, tool, arguments)), nil
}

func (m *mcpServer) status(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	var a struct{ ID json.Number } // this also takes a number in a string
	_ = json.Unmarshal(req.Params.Arguments, &a)
	id, _ := strconv.Atoi(a.ID.String())
	if id < 1 {
		return m.result(tools.Failure(errors.New("give id, the proposal's number"))), nil
	}
	p, err := m.Audit.Get(ctx, id)
	if err != nil {
		return m.result(tools.Failure(err)), nil
	}
	result := m.result(m.Kit().Outcome(ctx, p))
	result.IsError = false // even a veto is a successful answer here
	return result, nil
}

// result returns a call's whole outcome twice, because some clients show a model only the text, and others only the
// structured content. The text is one block, since some show only the first.
func (m *mcpServer) result(r tools.Result) *mcp.CallToolResult {
	outcome := map[string]any{"status": r.Status}
	if r.Proposal != nil {
		proposal := *r.Proposal
		proposal.Card = card.Card{} // it is for people, and repeats the other fields
		outcome["proposal"] = maskedJSON(proposal, m.Home.Mask)
	}
	content := m.Home.Mask(r.Content)
	text := content
	if r.Status != tools.OK || r.Proposal != nil {
		text += "\n\n" + texts.JSON(outcome)
	}
	outcome["content"] = content
	return &mcp.CallToolResult{
		Content:           []mcp.Content{&mcp.TextContent{Text: text}},
		StructuredContent: outcome,
		IsError:           r.Status != tools.OK && r.Status != tools.Pending && r.Status != tools.Held,
	}
}

// mcpOverHTTP returns the handler of /mcp. It is stateless, so its clients survive a restart of the daemon.
func mcpOverHTTP(d *daemon.Daemon) http.Handler {
	server := newMCP(d, true)
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{
		Stateless: true, MaxRequestBodyBytes: maxBody, PropagateRequestCancellation: true,
		DisableLocalhostProtection: true, // the token protects it, and a reverse proxy sends another Host
	})
}

// isOwnOrigin reports whether origin is this daemon's own page. It trusts the Host header only if that is an IP
// address or localhost, because the owner of any other name can point it at this machine.
func (s *server) isOwnOrigin(r *http.Request, origin string) bool {
	version, err := s.Home.Current(r.Context())
	if err == nil && strings.HasPrefix(version.Config.Settings.PublicURL+"/", origin+"/") {
		return true
	}
	u, err := url.Parse(origin)
	return err == nil && u.Host == r.Host && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()) != nil)
}

func (s *server) serveMCP(w http.ResponseWriter, r *http.Request) error {
	// The MCP specification requires this check, so that no web page can reach the server through a browser.
	if origin := r.Header.Get("Origin"); origin != "" && !s.isOwnOrigin(r, origin) {
		return problemf(http.StatusForbidden,
			"a page at %.100q may not use /mcp; if that is this daemon's address, set public_url to it", origin)
	} else if s.IsGuards() {
		return daemon.ErrNoAssistant
	}
	body, err := readBody(w, r)
	if err != nil {
		return err
	}
	var call struct{ Method string }
	if json.Unmarshal(body, &call) == nil && call.Method == "initialize" {
		// IDs sort by age, so callerOf can drop the oldest session.
		w.Header().Set(sessionHeader, fmt.Sprintf("%x-%s", time.Now().UnixMicro(), rand.Text()))
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	s.mcp().ServeHTTP(w, r)
	return nil
}
