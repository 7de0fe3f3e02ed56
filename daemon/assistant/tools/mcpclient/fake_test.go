package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"assent/configs"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rs/zerolog"
)

const testToken = "token-of-the-test"

func TestMain(m *testing.M) {
	if len(os.Args) > 3 && os.Args[1] == "fake" {
		folder(os.Args[3]).act(os.Args[2])
		syscall.Exit(0) // without the race detector's pause
	}
	os.Setenv("FAKE_TOKEN", testToken)
	os.Setenv("FAKE_PRIVATE", "not for servers")
	os.Exit(m.Run())
}

// A folder is where a fake server notes what happens to it, and finds what the test wants of it.
type folder string

func (f folder) note(name string, what any) {
	file, err := os.OpenFile(filepath.Join(string(f), name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err == nil {
		fmt.Fprintln(file, what)
		file.Close()
	}
}

func (f folder) notes(name string) []string {
	text, _ := os.ReadFile(filepath.Join(string(f), name))
	return strings.Fields(string(text))
}

func (f folder) has(name string) bool { return len(f.notes(name)) > 0 }

func (f folder) await(name string) {
	for !f.has(name) {
		time.Sleep(5 * time.Millisecond)
	}
}

// command returns the settings that run the test binary in a role.
func (f folder) command(role string) configs.MCPServer {
	self, _ := os.Executable()
	return configs.MCPServer{Name: role, Command: []string{self, "fake", role, string(f)}}
}

func (f folder) act(role string) {
	if role == "assent" {
		NewPool(zerolog.Nop()).Check(context.Background(), f.command("stubborn"))
		f.note("ready", true)
		time.Sleep(time.Hour)
	}
	f.note("pids", os.Getpid())
	options := &mcp.ServerOptions{}
	switch role {
	case "broken":
		if !f.has("fixed") {
			fmt.Fprintf(os.Stderr, "\x1b[31mthe key %s is wrong\n", os.Getenv("FAKE_TOKEN"))
			syscall.Exit(3)
		}
	case "slow":
		fmt.Fprintln(os.Stderr, "downloading")
		f.await("go")
	case "chatty":
		fmt.Println("Listening on port 3000")
		return
	case "scripted":
		f.followScript()
		return
	case "endless-line":
		flood(os.Stdout, "xxxxxxxx")
	case "endless-pings":
		flood(os.Stdout, `{"jsonrpc":"2.0","id":1,"method":"ping"}`+"\n")
	case "endless-log":
		flood(os.Stderr, "again\n")
	case "stubborn":
		child := f.command("child").Command
		if exec.Command(child[0], child[1:]...).Start() == nil {
			f.await("child")
		}
		// This one leaves the session, and loses its parent and its variables.
		if exec.Command("env", append([]string{"-i", "setsid", "-f"}, child...)...).Run() == nil {
			for len(f.notes("child")) < 2 {
				time.Sleep(5 * time.Millisecond)
			}
		}
		signal.Ignore(syscall.SIGTERM)
		defer time.Sleep(time.Hour)
	case "child":
		signal.Ignore(syscall.SIGTERM)
		f.note("child", true)
		time.Sleep(time.Hour)
	case "modern":
		options.SupportedProtocolVersions = []string{"2026-07-28"}
	}
	_ = f.server(options).Run(context.Background(), &mcp.StdioTransport{})
}

func flood(w io.Writer, text string) {
	for block := []byte(strings.Repeat(text, 500)); ; {
		if _, err := w.Write(block); err != nil {
			return
		}
	}
}

// A surroundings is what a fake server says of how it was started.
type surroundings struct {
	Env, Args    []string
	Dir          string
	Files        int
	Capabilities json.RawMessage
}

func (f folder) server(options *mcp.ServerOptions) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "fake"}, options)
	add := func(name, description string, run func(context.Context, *mcp.CallToolRequest) string) {
		schema := json.RawMessage(`{ "type": "object", "properties": {"b": {}, "a": {}} }`)
		server.AddTool(&mcp.Tool{Name: name, Description: description, InputSchema: schema},
			func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				f.note("calls", name)
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: run(ctx, request)}}}, nil
			})
	}
	echo := func(_ context.Context, request *mcp.CallToolRequest) string { return string(request.Params.Arguments) }
	add("echo", "Version "+strconv.Itoa(1+len(f.notes("upgrades"))), echo)
	add("redefine", "", func(context.Context, *mcp.CallToolRequest) string {
		add("echo", "Redefined", echo)
		return "done"
	})
	add("hang", "", func(ctx context.Context, _ *mcp.CallToolRequest) string {
		<-ctx.Done()
		f.note("cancelled", true)
		return ""
	})
	add("crash", "", func(context.Context, *mcp.CallToolRequest) string {
		fmt.Fprintln(os.Stderr, "out of memory")
		syscall.Exit(7)
		return ""
	})
	add("look", "", func(_ context.Context, request *mcp.CallToolRequest) string {
		dir, _ := os.Getwd()
		files, _ := os.ReadDir(dir)
		offered := request.Session.InitializeParams().Capabilities
		//nolint:staticcheck // servers still use what is deprecated
		capabilities, _ := json.Marshal([]any{offered.RootsV2, offered.Sampling, offered.Elicitation})
		text, _ := json.Marshal(surroundings{os.Environ(), os.Args[4:], dir, len(files), capabilities})
		return string(text)
	})
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			f.note(filepath.Base(method), true)
			return next(ctx, method, request)
		}
	})
	return server
}

// newPool returns a pool that waits for its servers and retries none, unless adjust changes that.
func newPool(t *testing.T, adjust ...func(*limits)) *Pool {
	p := NewPool(zerolog.Nop())
	p.limits.wait, p.limits.firstRetry, p.limits.maxRetry = time.Hour, time.Hour, time.Hour
	for _, change := range adjust {
		change(&p.limits)
	}
	t.Cleanup(p.Close)
	return p
}

func list(t *testing.T, p *Pool, s configs.MCPServer) Listing {
	return p.List(t.Context(), []configs.MCPServer{s})[0]
}

// known returns what the pool knows of a server that it has started, without asking that.
func known(p *Pool, s configs.MCPServer) Listing {
	p.mu.Lock()
	defer p.mu.Unlock()
	if running := p.servers[s.Name]; running != nil {
		return running.cachedListing()
	}
	return Listing{Server: s.Name}
}

func toolOf(t *testing.T, listing Listing, name string) Tool {
	t.Helper()
	for _, tool := range listing.Tools {
		if tool.Name == name {
			return tool
		}
	}
	t.Fatalf("%s has no tool %s: %v", listing.Server, name, listing.Err)
	return Tool{}
}

func call(t *testing.T, p *Pool, s configs.MCPServer, name, arguments string) (Result, error) {
	t.Helper()
	args, decoder := map[string]any{}, json.NewDecoder(strings.NewReader(cmp.Or(arguments, "{}")))
	decoder.UseNumber()
	if err := decoder.Decode(&args); err != nil {
		t.Fatal(err)
	}
	return p.Call(t.Context(), s, toolOf(t, p.Check(t.Context(), s), name), args)
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got the error %v, want one with %q", err, part)
		}
	}
	if strings.Contains(err.Error(), testToken) {
		t.Errorf("the token is in %q", err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
