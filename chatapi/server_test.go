package chatapi

import (
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"assent/gitops/gittest"

	. "assent/daemon/daemontest"
)

func TestMain(m *testing.M) {
	code := gittest.Main(m)
	closeBrowser()
	os.Exit(code)
}

// serve starts the API of a home, and returns the owner's client.
func serve(r *Rig) Client {
	s := httptest.NewServer(asDescribed(r.T, Handler(r.Daemon)))
	r.T.Cleanup(s.Close)
	r.StartWatching()
	return Client{T: r.T, URL: s.URL, Token: r.Home.Tokens().Owner}
}

func TestEveryRouteAsksForItsTokenAndIsInTheManual(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	manual, err := os.ReadFile("../docs/http.md")
	if err != nil {
		t.Fatal(err)
	}
	open := map[string]role{
		"GET /files": agentRole, "GET /files/{path...}": agentRole, "GET /why": agentRole,
		"GET /{$}": anyone, "GET /healthz": anyone, "GET /web/{file}": anyone,
		"GET /web/frame": anyone, "GET /openapi.json": anyone,
		"GET /v1/models": agentRole, "GET /v1/models/{name}": agentRole,
		"GET /metrics": agentRole, "POST /v1/chat/completions": agentRole, "POST /mcp": agentRole,
		"POST /proposals": agentRole, "GET /proposals": agentRole, "GET /proposals/{id}": agentRole,
		"GET /ledger": agentRole, "GET /events": agentRole,
	}
	for _, route := range routes {
		if !strings.Contains(route.pattern, " /web/") {
			Mentions(t, string(manual), "`"+strings.NewReplacer("{$}", "", "...", "").Replace(route.pattern)+"`")
		}
		needs, listed := open[route.pattern]
		request := strings.NewReplacer("{id}", "1", "{$}", "", "{file}", "app.js").Replace(route.pattern)
		for _, c.Token = range []string{"", "wrong", r.Home.Tokens().Owner + "x"} {
			c.Expect(map[bool]int{true: 200, false: 401}[listed && needs == anyone], request, "")
		}
		if c.Token = r.Home.Tokens().Agent; !listed && route.pattern != "POST /web/signin" { // which takes a code
			c.Expect(403, request, "")
		}
	}
}

func TestAMalformedRequestGetsAProblemThatNamesTheCause(t *testing.T) {
	t.Parallel()
	c := serve(New(t))
	for _, tt := range []struct {
		status            int
		route, body, want string
	}{
		{404, "GET /nowhere", "", "no route"},
		{405, "DELETE /proposals/1", "", "takes GET"},
		{404, "GET /proposals/9", "", "no such proposal"},
		{404, "GET /proposals/nine", "", "neither"},
		{404, "GET /conversations/..%2Fowner.token", "", "no such conversation"},
		{404, "POST /chat", `{"message": "Hi", "conversation_id": "x"}`, "no such conversation"},
		{400, "POST /chat", `{"message": `, "unexpected EOF"},
		{400, "POST /chat", `{"mesage": "Hi"}`, "mesage"},
		{400, "POST /chat", `{"message": 1}`, "message cannot be a JSON number"},
		{400, "POST /chat", `{"message": "a"} {}`, "goes on"},
		{400, "POST /chat", "{\"message\": \"\xff\"}", "UTF-8"},
		{400, "POST /mcp", strings.Repeat(`{"a\"]":[`, 33), "nests more than 64"},
		{422, "POST /chat", `{"message": " "}`, "empty"},
		{422, "POST /chat", `{"retry": true}`, "a retry"},
		{413, "POST /chat", strings.Repeat(" ", maxBody+1), "16 MiB"},
		{422, "POST /chat/approve", `{"token": "x"}`, "approved is needed"},
		{422, "POST /proposals", `{"files": [{"path": "a", "content": ""}]}`, "justification"},
		{422, "POST /proposals", `{"justification": "x", "base": "main"}`, "base must be"},
		{422, "POST /proposals/1/approve", `{}`, "digest is needed"},
		{400, "GET /proposals?state=lost", "", "one of"},
		{400, "GET /ledger?limit=-1", "", "limit"},
	} {
		Mentions(t, c.Expect(tt.status, tt.route, tt.body), tt.want)
	}
}

func TestHealthNamesTheCommitInForce(t *testing.T) {
	t.Parallel()
	r := New(t)
	c, good := serve(r), r.Tip("main")
	r.Commit("assent.yaml", "playbook: gone\n")
	Mentions(t, c.Expect(200, "GET /healthz", ""), `"commit":"`+good, `"build":`, `"status":"behind"`, "gone")
	if c.Token = ""; strings.Contains(c.Expect(200, "GET /healthz", ""), "gone") {
		t.Error("it quotes the settings to anyone")
	}
}
