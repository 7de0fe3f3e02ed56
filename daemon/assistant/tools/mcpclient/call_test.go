package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"assent/configs"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var transports = map[string]func(*testing.T, folder) configs.MCPServer{
	"stdio":             func(_ *testing.T, f folder) configs.MCPServer { return f.command("plain") },
	"stdio, latest MCP": func(_ *testing.T, f folder) configs.MCPServer { return f.command("modern") },
	"http": func(t *testing.T, f folder) configs.MCPServer {
		return listen(t, handlerOf(f.server(&mcp.ServerOptions{})))
	},
}

func TestArgumentsArriveAsGiven(t *testing.T) {
	t.Parallel()
	for name, serve := range transports {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, p := serve(t, folder(t.TempDir())), newPool(t)
			for given, want := range map[string]string{
				"{}": "{}", "{\n\"id\": 9007199254740993}": `{"id":9007199254740993}`,
			} {
				if got, err := call(t, p, s, "echo", given); err != nil || got != (Result{Text: want}) {
					t.Errorf("for %q: got %v, %v", given, got, err)
				}
			}
		})
	}
}

func TestACancelledCallIsCancelledAtTheServer(t *testing.T) {
	t.Parallel()
	for name, serve := range transports {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := folder(t.TempDir())
			s, p := serve(t, f), newPool(t)
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				f.await("calls")
				cancel()
			}()
			if _, err := p.Call(ctx, s, toolOf(t, list(t, p, s), "hang"), nil); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
			eventually(t, "the server hears of it", func() bool { return f.has("cancelled") })
			if got, err := call(t, p, s, "echo", ""); err != nil || got.Text != "{}" {
				t.Errorf("the next call got %v, %v", got, err)
			}
		})
	}
}

func TestACallHasATimeLimit(t *testing.T) {
	t.Parallel()
	server := folder(t.TempDir()).server(nil)
	server.AddTool(&mcp.Tool{Name: "stall", InputSchema: map[string]any{"type": "object"}},
		func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			<-t.Context().Done()
			return nil, t.Context().Err()
		})
	s := listen(t, handlerOf(server))
	_, err := call(t, newPool(t, func(l *limits) { l.call = 20 * time.Millisecond }), s, "stall", "")
	wantError(t, err, "may or may not have taken effect", "gave no answer within 20ms")
}

func TestClosingThePoolEndsACall(t *testing.T) {
	t.Parallel()
	f, p := folder(t.TempDir()), newPool(t)
	go func() {
		f.await("calls")
		p.Close()
	}()
	_, err := call(t, p, f.command("plain"), "hang", "")
	wantError(t, err, "was stopped")
}

func TestEveryKindOfResultBecomesText(t *testing.T) {
	t.Parallel()
	s := &session{settings: configs.MCPServer{TokenEnv: "FAKE_TOKEN"}, limits: limits{result: 61}}
	text := func(text string) string { return `{"type":"text","text":"` + text + `"}` }
	for _, c := range []struct {
		content, rest string
		want          Result
	}{
		{text("a") + "," + text("b"), `,"structuredContent":{"n":1}`, Result{Text: "a\nb"}},
		{"", `,"structuredContent":{"n":"<1"}`, Result{Text: `{"n":"<1"}`}},
		{text("not " + testToken), `,"isError":true`, Result{Text: "not $FAKE_TOKEN", IsError: true}},
		{text(strings.Repeat("é", 40)), "", Result{Text: strings.Repeat("é", 30) + "\n[truncated: 20 bytes]"}},
		{`{"type":"image","mimeType":"image/png","data":"AAAA"}`, "",
			Result{Text: "[left out: an image, image/png, 3 bytes]"}},
		{`{"type":"audio","mimeType":"audio/wav","data":"AAAA"}`, "",
			Result{Text: "[left out: audio, audio/wav, 3 bytes]"}},
		{`{"type":"resource_link","name":"a","uri":"file:///a"}`, "", Result{Text: "[link to a: file:///a]"}},
		{`{"type":"resource","resource":{"uri":"file:///a","text":"hi"}}`, "", Result{Text: "[file:///a]\nhi"}},
		{`{"type":"resource","resource":{"uri":"file:///a","blob":"AAAA"}}`, "",
			Result{Text: "[left out: file:///a, of unknown type, 3 bytes]"}},
		{`{"type":"resource"}`, "", Result{Text: "[left out: content that is not text]"}},
	} {
		var answer mcp.CallToolResult
		if err := json.Unmarshal([]byte(`{"content":[`+c.content+`]`+c.rest+`}`), &answer); err != nil {
			t.Fatal(err)
		}
		if got := s.resultOf(&answer); got != c.want {
			t.Errorf("for %s%s: got %+v, want %+v", c.content, c.rest, got, c.want)
		}
	}
}
