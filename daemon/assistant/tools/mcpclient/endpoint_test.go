package mcpclient

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"assent/configs"
)

func handlerOf(server *mcp.Server) http.HandlerFunc {
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil).ServeHTTP
}

// listen serves on loopback, to requests that have the token. Call it before newPool, so that it closes later.
func listen(t *testing.T, handler http.HandlerFunc) configs.MCPServer {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+testToken {
			http.Error(w, "who are you?", http.StatusUnauthorized)
			return
		}
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	return configs.MCPServer{Name: "web", URL: server.URL + "/mcp", TokenEnv: "FAKE_TOKEN"}
}

func TestAMissingOrWrongTokenIsExplained(t *testing.T) {
	t.Parallel()
	s, p := listen(t, http.NotFound), newPool(t)
	for variable, want := range map[string]string{
		"":             "answered 401; put a token in a variable",
		"FAKE_PRIVATE": "answered 401 to the token in FAKE_PRIVATE",
		"FAKE_UNSET":   "needs a token in FAKE_UNSET, which is empty",
	} {
		s.TokenEnv = variable
		wantError(t, list(t, p, s).Err, want)
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("it was followed")
	}))
	defer other.Close()
	s := listen(t, http.RedirectHandler(other.URL, http.StatusTemporaryRedirect).ServeHTTP)
	wantError(t, list(t, newPool(t), s).Err, "redirects to "+other.URL)
}

func TestABadEndpointIsExplained(t *testing.T) {
	t.Parallel()
	endless := func(mediaType, text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", mediaType)
			flood(w, text)
		}
	}
	for name, c := range map[string]struct {
		handler http.HandlerFunc
		want    string
	}{
		"not found":      {http.NotFound, "does not answer as an MCP server"},
		"a page":         {endless("text/html", "<p>"), "does not answer as an MCP server"},
		"endless JSON":   {endless("application/json", "[\n"), "sent a message of more than 64 KiB"},
		"endless events": {endless("text/event-stream", ": still here\n\n"), "floods its output"},
		"hangs up": {func(http.ResponseWriter, *http.Request) {
			panic(http.ErrAbortHandler)
		}, "cannot be reached"},
		"quotes the token": {func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"jsonrpc":"2.0","id":1,"error":{"code":1,"message":%q}}`, r.Header.Get("Authorization"))
		}, "Bearer $FAKE_TOKEN"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := listen(t, c.handler)
			wantError(t, list(t, newPool(t, smallOutput), s).Err, c.want)
		})
	}
}

func TestAnEndpointThatStallsIsGivenUp(t *testing.T) {
	t.Parallel()
	for _, method := range []string{http.MethodPost, http.MethodGet} {
		serve := handlerOf(folder(t.TempDir()).server(nil))
		s := listen(t, func(w http.ResponseWriter, r *http.Request) {
			if r.Method != method {
				serve(w, r)
				return
			}
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		})
		p := newPool(t, func(l *limits) { l.start = 100 * time.Millisecond })
		wantError(t, p.Check(t.Context(), s).Err, "gave no answer within 100ms")
	}
}

func TestARestartBehindTheURLIsNoticedBeforeACall(t *testing.T) {
	t.Parallel()
	f := folder(t.TempDir())
	var current atomic.Value
	restart := func() { current.Store(handlerOf(f.server(nil))) }
	restart()
	s := listen(t, func(w http.ResponseWriter, r *http.Request) { current.Load().(http.HandlerFunc)(w, r) })
	p := newPool(t)
	echo := toolOf(t, list(t, p, s), "echo")

	restart()
	if _, err := p.Call(t.Context(), s, echo, nil); err != nil {
		t.Errorf("with the same definition: %v", err)
	}
	f.note("upgrades", true)
	restart()
	if _, err := p.Call(t.Context(), s, echo, nil); !errors.Is(err, ErrChanged) || len(f.notes("calls")) != 1 {
		t.Errorf("with another: %v, after the calls %v", err, f.notes("calls"))
	}
}

func TestACallWhoseAnswerIsLostIsNotSentAgain(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	serve := handlerOf(folder(t.TempDir()).server(nil))
	s := listen(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if bytes.Contains(body, []byte("tools/call")) {
			calls.Add(1)
			panic(http.ErrAbortHandler)
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		serve(w, r)
	})
	_, err := call(t, newPool(t), s, "echo", "")
	if wantError(t, err, "may or may not have taken effect"); calls.Load() != 1 {
		t.Errorf("it was sent %d times", calls.Load())
	}
}
