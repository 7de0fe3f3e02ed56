package mcpclient

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"assent/configs"
)

// A link carries a session's messages. It gives up when the session ends, and ends the session
// when the server breaks a limit.
type link interface {
	mcp.Transport
	// close frees what the link holds, and waits for that.
	close()
	// explain adds what the link knows to the reason for a failure.
	explain(err error) error
}

// A session is one run of a server's program, or one connection to its URL.
type session struct {
	settings configs.MCPServer
	limits   limits
	link     link
	client   *mcp.ClientSession // nil until the handshake is over
	changed  atomic.Bool        // the server has said that its tools changed

	ctx   context.Context // its cause says why the session ended
	end   context.CancelCauseFunc
	close func()
}

// handshakeVersion is the last version of MCP that begins with initialize. The SDK would rather
// begin with server/discover, but an older server need not survive a request that comes before initialize.
const handshakeVersion = "2025-11-25"

// connect begins a session. If ctx ends first, so does the session.
func (s *server) connect(ctx context.Context) (*session, error) {
	var failure error
	for _, version := range []string{handshakeVersion, ""} { // "" is the SDK's latest
		session := s.newSession()
		err := session.open(ctx, version)
		if err == nil {
			return session, nil
		}
		session.end(err)
		if failure = session.explain(err); !refusesHandshake(err) {
			break
		}
	}
	return nil, failure
}

func refusesHandshake(err error) bool {
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && slices.Contains([]int64{
		mcp.CodeUnsupportedProtocolVersion, jsonrpc.CodeMethodNotFound, jsonrpc.CodeInvalidRequest,
		jsonrpc.CodeInvalidParams,
	}, refusal.Code)
}

func (s *server) newSession() *session {
	n := &session{settings: s.settings, limits: s.limits}
	n.ctx, n.end = context.WithCancelCause(s.ctx)
	if s.settings.URL != "" {
		n.link = newEndpoint(n)
	} else {
		n.link = &program{session: n}
	}
	n.close = sync.OnceFunc(func() {
		if n.client != nil {
			_ = n.client.Close() // the session has ended for a reason that is known already
		}
		n.link.close()
	})
	return n
}

func (s *session) open(ctx context.Context, version string) error {
	if s.hasEnded() {
		return context.Cause(s.ctx)
	}
	defer s.endWith(ctx)()
	client := mcp.NewClient(&mcp.Implementation{Name: "assent", Version: "1"}, &mcp.ClientOptions{
		// No roots: the filesystem server would take them in place of the folders that the owner gave it.
		Capabilities:           &mcp.ClientCapabilities{},
		MultiRoundTrip:         &mcp.MultiRoundTripOptions{Disabled: true}, // it sends a call again
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { s.changed.Store(true) },
	})
	client.AddSendingMiddleware(noCacheOrRetry)
	var err error
	if s.client, err = client.Connect(s.ctx, s.link, &mcp.ClientSessionOptions{ProtocolVersion: version}); err != nil {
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

// endWith ends the session if ctx ends before stop is called.
func (s *session) endWith(ctx context.Context) (stop func() bool) {
	return context.AfterFunc(ctx, func() { s.end(context.Cause(ctx)) })
}

func (s *session) hasEnded() bool { return s.ctx.Err() != nil }

// explain turns err into an error for the owner. If the session has ended, explain waits until
// it is closed, and gives the reason for the end instead.
func (s *session) explain(err error) error {
	if s.hasEnded() {
		s.close()
		err = context.Cause(s.ctx)
	}
	if !errors.Is(err, errStopped) {
		err = s.link.explain(err)
	}
	return errors.New(printable(hideSecrets(s.settings, named(s.settings.Name, err).Error())))
}
