package mcpclient

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"assent/configs"
	"assent/texts"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A script has a server's answer to each method, as the JSON fields after the ID. A cursor follows its method's name.
// The entry "log" is written on stdout before each answer.
type script map[string]string

var usualAnswers = script{
	"initialize": `"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}}}`,
	"tools/list": `"result":{"tools":[{"name":"a","inputSchema":{}}]}`,
}

// answer returns the answer to a request, or "" for a notification. It leaves out the field jsonrpc.
func (s script) answer(request []byte) string {
	var r struct {
		ID     json.RawMessage
		Method string
		Params struct{ Cursor string }
	}
	if json.Unmarshal(request, &r) != nil || r.ID == nil {
		return ""
	}
	key := r.Method + r.Params.Cursor
	return fmt.Sprintf(`{"id":%s,%s}`, r.ID, cmp.Or(s[key], usualAnswers[key], `"error":"no such thing"`))
}

func (f folder) followScript() {
	var s script
	data, _ := os.ReadFile(filepath.Join(string(f), "script"))
	readLeniently(data, &s)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if answer := s.answer(lines.Bytes()); answer != "" {
			fmt.Println(s["log"] + answer)
		}
	}
}

func (s script) overStdio(t *testing.T) configs.MCPServer {
	f := folder(t.TempDir())
	f.note("script", texts.JSON(s))
	return f.command("scripted")
}

func (s script) overHTTP(t *testing.T, contentType string, frame func(answer string) string) configs.MCPServer {
	return listen(t, func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		answer := s.answer(request)
		switch {
		case r.Method != http.MethodPost:
			w.WriteHeader(http.StatusMethodNotAllowed)
		case answer == "":
			w.WriteHeader(http.StatusAccepted)
		default:
			w.Header().Set("Content-Type", contentType)
			fmt.Fprint(w, frame(answer))
		}
	})
}

var scriptedTransports = map[string]func(*testing.T, script) configs.MCPServer{
	"stdio": func(t *testing.T, s script) configs.MCPServer { return s.overStdio(t) },
	"JSON": func(t *testing.T, s script) configs.MCPServer {
		return s.overHTTP(t, "application/json", strings.TrimSpace)
	},
	"events": func(t *testing.T, s script) configs.MCPServer {
		return s.overHTTP(t, "text/event-stream", func(answer string) string {
			return "data: ping\r\n\r\nevent: message\r\ndata: " + strings.Replace(answer, ",", ",\r\ndata: ", 1)
		})
	},
}

func TestALogOnStdoutIsSkippedAndNamed(t *testing.T) {
	t.Parallel()
	for log, want := range map[string]string{
		"Started with " + testToken + "\n":            "Started with $FAKE_TOKEN",
		`{"level":30,"id":1,"method":"GET"}` + "\r\n": "level",
		"Working...": "Working...",
	} {
		s := script{"log": log, "tools/call": `"result":{"content":[{"type":"text","text":"Done"}]}`}.overStdio(t)
		s.Env = []string{"FAKE_TOKEN"}
		p := newPool(t)
		got, err := call(t, p, s, "a", "")
		warnings := list(t, p, s).Warnings
		if err != nil || got.Text != "Done" || len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("after %q: got %v, %v, %q", log, got, err, warnings)
		}
	}
}

func TestAnOddBlockOrErrorArrivesOverEveryTransport(t *testing.T) {
	t.Parallel()
	for transport, serve := range scriptedTransports {
		p := newPool(t)
		odd := script{"tools/call": `"result":{"content":[null,{"type":"table","n":1},{"type":"text","text":"Hi"}]}`}
		got, err := call(t, p, serve(t, odd), "a", "")
		if err != nil || got.Text != `{"type":"table","n":1}`+"\nHi" {
			t.Errorf("over %s: got %v, %v", transport, got, err)
		}
		failing := script{"tools/call": `"error":{"code":"E1","message":"Invalid","data":{"field":"path"}}`}
		_, err = call(t, p, serve(t, failing), "a", "")
		wantError(t, err, `Invalid: {"field":"path"}`)
	}
}

func TestTheLatestMCPGetsItsHeadersAndGivesItsInstructions(t *testing.T) {
	t.Parallel()
	options := &mcp.ServerOptions{SupportedProtocolVersions: []string{"2026-07-28"}, Instructions: "Be brief."}
	server := mcp.NewServer(&mcp.Implementation{Name: "modern"}, options)
	schema := `{"type":"object","properties":{"region":{"type":"string","x-mcp-header":"Region"}}}`
	server.AddTool(&mcp.Tool{Name: "where", InputSchema: json.RawMessage(schema)},
		func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{StructuredContent: r.Extra.Header.Get("Mcp-Param-Region")}, nil
		})
	stateless := &mcp.StreamableHTTPOptions{Stateless: true}
	s := listen(t, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, stateless).ServeHTTP)
	p := newPool(t)
	got, err := call(t, p, s, "where", `{"region":"eu"}`)
	if err != nil || got.Text != `"eu"` || list(t, p, s).Instructions != "Be brief." {
		t.Errorf("got %v, %v, %+v", got, err, list(t, p, s))
	}
}
