package mcpclient

import (
	"context"
	"errors"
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
				if got, err := call(t, p, s, "echo", given); err != nil || got.Text != want {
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
