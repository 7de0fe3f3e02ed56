package chatapi

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"assent/daemon/assistant/tools"
	"assent/daemon/llm/toolschema"
	"assent/gitops/ledger"
	"assent/texts"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	. "assent/daemon/daemontest"
)

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return HTTP.Transport.RoundTrip(r)
}

type otherAgent struct {
	*mcp.ClientSession
	t *testing.T
}

func connect(t *testing.T, r *Rig) otherAgent {
	c := serve(r)
	client := &http.Client{Transport: bearer(c.Token)}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(),
		&mcp.StreamableClientTransport{Endpoint: c.URL + "/mcp", HTTPClient: client}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return otherAgent{session, t}
}

func (a otherAgent) call(tool, arguments string, passages ...string) {
	a.t.Helper()
	result, err := a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		a.t.Fatal(err)
	}
	Mentions(a.t, JSON(result), passages...)
	structured, text := result.StructuredContent.(map[string]any), result.Content[0].(*mcp.TextContent).Text
	facts := map[string]any{"status": "ok"}
	if rest := strings.TrimPrefix(text, structured["content"].(string)); rest != "" {
		_ = json.Unmarshal([]byte(rest), &facts)
	}
	facts["content"] = structured["content"]
	if JSON(facts) != JSON(structured) || strings.Contains(JSON(result), Key) {
		a.t.Errorf("the text of %s has a key, or differs from its structured content: %s", tool, JSON(result))
	}
	if strings.Contains(JSON(result), `"card":`) {
		a.t.Errorf("%s sent a model the owner's card: %s", tool, JSON(result))
	}
}

func (a otherAgent) tools() string {
	var names []string
	for tool, err := range a.Tools(a.t.Context(), nil) {
		if err != nil {
			a.t.Fatal(err)
		}
		names = append(names, tool.Name)
	}
	return strings.Join(names, " ")
}

func TestAnotherAgentProposesOverMCPAndNeverApproves(t *testing.T) {
	t.Parallel()
	r := New(t, "action_tool_policy: allow")
	a := connect(t, r) // with the owner's token, even
	const offered = "edit_playbook edit_schedule edit_settings list_files list_proposals proposal_status " +
		"read_file remember search_files"
	if got := a.tools(); got != offered {
		t.Errorf("the tools are %s", got)
	}
	a.call("edit_playbook", rule, `"status":"pending"`, "waits for the owner")
	a.call("remember", `{"text": "Likes tea"}`, `"status":"pending"`)
	a.call("remember", `{"text": "`+Key+`"}`, `"isError":true`, `"status":"vetoed"`)
	a.call("list_proposals", `null`, "2 pending")
	if _, err := r.Gate.Deny(t.Context(), r.Expect(1, ledger.Pending).ID, "Too terse", "cli"); err != nil {
		t.Fatal(err)
	}
	a.call("proposal_status", `{"id": 1}`, `"state":"denied"`, "Too terse")
	a.call("proposal_status", `{"id": "2"}`, `"verdicts"`)
	a.call("proposal_status", `{}`, `"isError":true`)

	a.call("read_file", `{"path": "playbooks/main.md"}`, "personal assistant")
	r.Commit("playbooks/main.md", "Mine.\n")
	a.call("edit_playbook", `{"name": "main", "instructions": "Theirs.", "justification": "Rewrite"}`,
		`"status":"refused"`, "stale")
}

func TestASecretBesideAChangeIsMaskedOverMCP(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit("AGENTS.md", "Use "+Key+"\n")
	a := connect(t, r)
	a.call("edit_playbook", `{"path": "AGENTS.md", "append": "Be brief.", "justification": "Why"}`, `"pending"`)
	a.call("proposal_status", `{"id": 1}`, "Be brief.")
}

func TestTheSchemasOfMCPsToolsNeedNoRewritingForAnyProvider(t *testing.T) {
	t.Parallel()
	offered, err := connect(t, New(t)).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	schemas := map[string]string{}
	for _, tool := range offered.Tools {
		schemas[tool.Name] = JSON(tool.InputSchema)
	}
	for _, spec := range tools.BuiltIn().Specs() { // some are offered only in other homes
		schemas[spec.Name] = JSON(texts.DecodeJSON(string(spec.Schema)))
	}
	for name, schema := range schemas {
		portable := toolschema.Rewrite([]byte(schema), strings.Clone)
		if got := JSON(texts.DecodeJSON(string(portable.Schema))); got != schema {
			t.Errorf("%s has\n%s, and a provider may need\n%s", name, schema, got)
		}
	}
}

func TestMCPsToolsAndPromptsFollowMain(t *testing.T) {
	t.Parallel()
	r := New(t)
	a := connect(t, r)
	r.Commit("skills/trip/SKILL.md", "---\ndescription: Trips.\n---\nPack light. "+Key+"\n",
		"assent.yaml", "action_tool_policy: off\n")
	list, listErr := a.ListPrompts(t.Context(), nil)
	prompt, err := a.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "trip"})
	if listErr != nil || err != nil || strings.Contains(a.tools(), "edit_") {
		t.Fatal(listErr, err, a.tools())
	}
	Mentions(t, JSON(list)+JSON(prompt), `"name":"charter"`, `"name":"main"`, "Trips.", "Pack light. [REDACTED]")
	r.Git("rm", "-r", "skills")
	r.Commit()
	if _, err := a.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "trip"}); err == nil {
		t.Error("a deleted playbook is still offered")
	}
}

func TestMCPRefusesAPageOfAnotherSite(t *testing.T) {
	t.Parallel()
	c := serve(New(t, "public_url: https://a.example/assent"))
	for origin, isRefused := range map[string]bool{
		c.URL: false, "https://a.example": false,
		"https://a.exam": true, "https://b.example": true, "http://127.0.0.1:1": true, "null": true,
	} {
		resp := c.Send(http.MethodPost, "/mcp", `{"jsonrpc": "2.0", "id": 1, "method": "ping"}`,
			"Origin", origin, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")
		if want := map[bool]int{true: 403, false: 200}[isRefused]; resp.StatusCode != want {
			t.Errorf("%s got %d", origin, resp.StatusCode)
		}
	}
}

func TestOneClientsReadDoesNotExcuseAnothersStaleWrite(t *testing.T) {
	t.Parallel()
	for _, hasSession := range []bool{true, false} {
		r := New(t)
		c := serve(r)
		post := func(session, body string) (string, string) {
			resp := c.Send("POST", "/mcp", `{"jsonrpc": "2.0", "id": 1, `+body+`}`, sessionHeader, session,
				"Content-Type", "application/json", "Accept", "application/json, text/event-stream")
			data, _ := io.ReadAll(resp.Body)
			return string(data), resp.Header.Get(sessionHeader)
		}
		client := func() func(tool, arguments string) string {
			var session string
			if hasSession {
				_, session = post("", `"method": "initialize", "params": {"protocolVersion": "2025-06-18"}`)
			}
			return func(tool, arguments string) string {
				params := `{"name": "` + tool + `", "arguments": ` + arguments + `}`
				result, _ := post(session, `"method": "tools/call", "params": `+params)
				return result
			}
		}
		one, other := client(), client()
		read, write := `{"path": "AGENTS.md"}`, `{"path": "AGENTS.md", "instructions": "Mine.", "justification": "Why"}`
		r.Commit("AGENTS.md", "One.\n")
		one("read_file", read)
		r.Commit("AGENTS.md", "Two.\n")
		Mentions(t, other("read_file", read), "Two.")
		if hasSession {
			Mentions(t, other("edit_playbook", write), `"status":"pending"`)
		}
		Mentions(t, one("edit_playbook", write), "is stale")
		one("read_file", read)
		Mentions(t, one("edit_playbook", write), `"status":"pending"`)
	}
}
