package mcpclient

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"assent/configs"
	"assent/texts"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/time/rate"
)

// A transport connects a session to its server, as a [program] or an [endpoint]. It stops when the session ends, and
// ends the session when the server exceeds a limit.
type transport interface {
	mcp.Transport
	// close stops the transport's process or connections, and waits until they are gone.
	close()
	// explain adds what the transport knows about a failure to err, such as an exit status.
	explain(err error) error
}

// A session is one run of a server's program, or one connection to its URL.
type session struct {
	settings  configs.MCPServer
	limits    limits
	transport transport
	budget    *rate.Limiter          // bytes that the server may still send
	client    *mcp.ClientSession     // nil until the handshake is over
	changed   atomic.Bool            // the server has said that its tools changed
	greeting  greeting               // set by the handshake
	strayLine atomic.Pointer[string] // the first line on the program's stdout that was no message

	ctx   context.Context // its cause says why the session ended
	end   context.CancelCauseFunc
	close func()
}

// handshakeVersion is the last MCP version whose first request is initialize. It is tried first, because the SDK's
// default starts with server/discover, which may crash an older server.
const handshakeVersion = "2025-11-25"

// connect starts a session with the server. If ctx ends before the handshake is done, the session ends too.
func (s *server) connect(ctx context.Context) (*session, error) {
	var failure error
	for _, version := range []string{handshakeVersion, ""} { // "" is the SDK's latest
		session := s.newSession()
		err := session.open(ctx, version)
		if err == nil {
			return session, nil
		}
		failure = session.explain(session.fail(err))
		if !refusesHandshake(err) {
			break
		}
	}
	return nil, failure
}

// refusesHandshake reports whether err means that the server wants another MCP version.
func refusesHandshake(err error) bool {
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && slices.Contains([]int64{
		mcp.CodeUnsupportedProtocolVersion, jsonrpc.CodeMethodNotFound, jsonrpc.CodeInvalidRequest,
		jsonrpc.CodeInvalidParams,
	}, refusal.Code)
}

func (s *server) newSession() *session {
	n := &session{settings: s.settings, limits: s.limits}
	n.budget = rate.NewLimiter(rate.Limit(s.limits.perSecond), s.limits.burst)
	n.ctx, n.end = context.WithCancelCause(s.ctx)
	if s.settings.URL != "" {
		n.transport = &endpoint{n, tokenOf(s.settings), http.DefaultTransport.(*http.Transport).Clone()}
	} else {
		n.transport = &program{session: n}
	}
	n.close = sync.OnceFunc(func() {
		if n.client != nil {
			_ = n.client.Close() // the session already has the error that ended it
		}
		n.transport.close()
	})
	return n
}

func (s *session) open(ctx context.Context, version string) error {
	if s.hasEnded() {
		return context.Cause(s.ctx)
	}
	defer s.endWith(ctx)()
	client := mcp.NewClient(&mcp.Implementation{Name: "assent", Version: "1"}, &mcp.ClientOptions{
		// Offer no MCP roots: the filesystem server would use them instead of the folders in its command.
		Capabilities:           &mcp.ClientCapabilities{},
		MultiRoundTrip:         &mcp.MultiRoundTripOptions{Disabled: true}, // it would send a call twice
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { s.changed.Store(true) },
	})
	client.AddSendingMiddleware(noCacheOrRetry, s.readPacked)
	var err error
	s.client, err = client.Connect(s.ctx, s.transport, &mcp.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		return err
	}
	go func() { s.end(cmp.Or(s.client.Wait(), mcp.ErrConnectionClosed)) }()
	return nil
}

// noCacheOrRetry keeps the SDK from answering tools/list from its cache, and from sending a call
// again with a definition that nobody has seen.
func noCacheOrRetry(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if page, ok := result.(*mcp.ListToolsResult); ok && page != nil {
			page.TTLMs = 0
		}
		if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == mcp.CodeHeaderMismatch {
			err = errors.New(refusal.Message)
		}
		return result, err
	}
}

// readPacked keeps the server's greeting, and gives the SDK what it needs of a list of tools.
func (s *session) readPacked(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		switch result := result.(type) {
		case *mcp.InitializeResult, *mcp.DiscoverResult:
			readLeniently(unpack(result), &s.greeting)
		case *mcp.ListToolsResult:
			result.Tools = toolsWithHeaders(result)
		}
		return result, err
	}
}

// endWith ends the session if ctx ends before stop is called.
func (s *session) endWith(ctx context.Context) (stop func() bool) {
	return context.AfterFunc(ctx, func() { s.end(context.Cause(ctx)) })
}

// fail ends the session because of err, and returns err.
func (s *session) fail(err error) error {
	s.end(err)
	return err
}

func (s *session) hasEnded() bool { return s.ctx.Err() != nil }

// explain turns err into an error that is safe to show to the owner. If the session has ended, explain waits until it
// is closed, and reports why it ended instead of err.
func (s *session) explain(err error) error {
	if s.hasEnded() {
		s.close()
		err = context.Cause(s.ctx)
	}
	if !errors.Is(err, errStopped) {
		err = s.transport.explain(err)
	}
	text := hideSecrets(s.settings, withServerName(s.settings.Name, err).Error())
	return errors.New(truncate(texts.Clean(text), 3000))
}
