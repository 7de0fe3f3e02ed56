package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"strings"

	"assent/configs"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// An endpoint is the transport to a server that speaks streamable HTTP. It follows no redirect, so
// the token goes only to the URL in the settings.
type endpoint struct {
	session *session
	token   string
	http    *http.Transport
}

func tokenOf(settings configs.MCPServer) string {
	return strings.TrimSpace(os.Getenv(settings.TokenEnv))
}

func (e *endpoint) Connect(ctx context.Context) (mcp.Connection, error) {
	settings := e.session.settings
	if settings.TokenEnv != "" && e.token == "" {
		return nil, serverErrorf("needs a token in %s, which is empty; set it where assent runs", settings.TokenEnv)
	}
	client := &http.Client{
		Transport:     e,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	transport := &mcp.StreamableClientTransport{
		Endpoint: settings.URL, HTTPClient: client,
		MaxEventSize: 4 * e.session.limits.message, // packing makes a message longer than meteredReader saw it
	}
	return transport.Connect(ctx)
}

// RoundTrip adds the token to a request, and applies the session's limits to the response.
func (e *endpoint) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, release := e.contextFor(request)
	request = request.Clone(ctx)
	if e.token != "" {
		request.Header.Set("Authorization", "Bearer "+e.token)
	}
	response, err := e.http.RoundTrip(request)
	if err != nil {
		release()
		if request.Method == http.MethodGet && e.session.hasEnded() {
			// Pretend that the server has declined the event stream. After an error the SDK would keep retrying.
			return &http.Response{StatusCode: http.StatusMethodNotAllowed, Body: http.NoBody, Request: request}, nil
		}
		return nil, err
	}
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	isEventStream := mediaType == "text/event-stream"
	metered := &meteredReader{ReadCloser: releasingBody{response.Body, release}, session: e.session}
	metered.byLine = isEventStream
	response.Body = packBody(metered, isEventStream)
	if err := e.settingsError(response); err != nil && request.Method == http.MethodPost {
		e.session.end(err)
	}
	return response, nil
}

// contextFor returns a request's context, which ends with the session. The DELETE request that closes the session is
// sent after that, so it gets a short timeout instead.
func (e *endpoint) contextFor(request *http.Request) (ctx context.Context, release func()) {
	if request.Method == http.MethodDelete {
		return context.WithTimeout(request.Context(), e.session.limits.grace)
	}
	ctx, cancel := context.WithCancel(request.Context())
	stop := context.AfterFunc(e.session.ctx, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// A releasingBody releases the context of its request when it is closed.
type releasingBody struct {
	io.ReadCloser
	release func()
}

func (b releasingBody) Close() error {
	defer b.release()
	return b.ReadCloser.Close()
}

// settingsError returns an error for a response that only the owner can fix: a rejected token, or a redirect.
func (e *endpoint) settingsError(response *http.Response) error {
	code, variable := response.StatusCode, e.session.settings.TokenEnv
	denied := code == http.StatusUnauthorized || code == http.StatusForbidden
	target, err := response.Location()
	switch {
	case denied && variable == "":
		return serverErrorf("answered %d; put a token in a variable, and name that in token_env", code)
	case denied:
		return serverErrorf("answered %d to the token in %s; check that it is right and has not expired",
			code, variable)
	case code/100 == 3 && err == nil:
		target.User, target.RawQuery = nil, ""
		return serverErrorf("redirects to %s; if you trust that address, give it as the url", target)
	}
	return nil
}

func (e *endpoint) close() { e.http.CloseIdleConnections() }

func (e *endpoint) explain(err error) error {
	failure, unreachable := errors.AsType[*url.Error](err)
	switch {
	case isServerError(err):
		return err
	case unreachable:
		return fmt.Errorf("cannot be reached: %w; check that it is running, and its url", failure.Err)
	case e.session.client == nil:
		return fmt.Errorf("does not answer as an MCP server: %w; check that its url is for streamable HTTP, "+
			"which often ends in /mcp", err)
	}
	return fmt.Errorf("failed: %w", err)
}
