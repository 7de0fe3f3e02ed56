package mcpclient

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"assent/configs"

	"github.com/rs/zerolog"
)

var errStarting = errors.New("is still starting; its tools will be there once it has")

// A server holds the state of one MCP server in the settings, across the restarts of its session.
type server struct {
	settings configs.MCPServer
	limits   limits
	log      zerolog.Logger
	replaces <-chan struct{} // if not nil, closed once the server with the earlier settings is gone

	ctx    context.Context // ends when the server is stopped
	cancel context.CancelCauseFunc
	work   sync.WaitGroup

	mu       sync.Mutex
	session  *session // nil unless it is running
	listing  Listing
	err      error
	update   *update // nil unless one is under way
	slow     bool    // the last update took longer than List waits, so List no longer waits for one
	failures int
	retryAt  time.Time
}

func newServer(settings configs.MCPServer, limits limits, log zerolog.Logger) *server {
	s := &server{settings: settings, limits: limits, log: log.With().Str("server", settings.Name).Logger()}
	s.ctx, s.cancel = context.WithCancelCause(context.Background())
	return s
}

func (s *server) hasSettings(other configs.MCPServer) bool {
	return slices.Equal(s.settings.Command, other.Command) && slices.Equal(s.settings.Env, other.Env) &&
		s.settings.URL == other.URL && s.settings.TokenEnv == other.TokenEnv
}

// list returns the server's cached tools or error. If they are out of date, it starts an update and waits briefly.
func (s *server) list(ctx context.Context) Listing {
	s.mu.Lock()
	u := s.update
	if u == nil && s.isOutOfDate() {
		u = s.beginUpdate()
	}
	s.mu.Unlock()
	if u != nil {
		ctx, cancel := context.WithDeadline(ctx, u.waitUntil)
		defer cancel()
		_ = u.wait(ctx) // the update stores its error in s.err
	}
	return s.cachedListing()
}

func (s *server) cachedListing() Listing {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil && s.session == nil && s.update != nil {
		return Listing{Server: s.settings.Name, Err: withServerName(s.settings.Name, errStarting)}
	}
	listing := s.listing
	listing.Server, listing.Err = s.settings.Name, s.err
	return listing
}

func (s *server) isOutOfDate() bool {
	if s.session == nil {
		return !time.Now().Before(s.retryAt)
	}
	return s.session.changed.Load() || s.session.hasEnded()
}

// refresh asks the server for its tools now, ignoring any back-off, and returns them with the running session.
func (s *server) refresh(ctx context.Context) (*session, Listing, error) {
	u, joined := s.joinOrBeginUpdate()
	err := u.wait(ctx)
	if err == nil && joined { // that update began before this call, so its tools may be out of date
		u, _ = s.joinOrBeginUpdate()
		err = u.wait(ctx)
	}
	if err != nil {
		return nil, Listing{}, err
	}
	return u.session, u.listing, nil
}

// watch waits for a session to end. After one exit, the server is restarted as soon as it is needed. If it exits again
// within stableAfter, that counts as a failure and starts the back-off.
func (s *server) watch(session *session) {
	began := time.Now()
	<-session.ctx.Done()
	err := session.explain(nil)

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session != session || s.ctx.Err() != nil {
		return
	}
	s.session = nil
	if s.failures > 0 && time.Since(began) < s.limits.stableAfter {
		s.fail(err)
		return
	}
	s.failures = 1
	s.log.Info().Err(err).Msg("an MCP server ended, and will be started when it is needed")
}

// fail records a failure. The caller holds mu.
func (s *server) fail(err error) {
	s.failures++
	s.session, s.listing, s.err = nil, Listing{}, err
	s.retryAt = time.Now().Add(s.limits.backOff(s.failures))
	if s.ctx.Err() == nil {
		s.log.Warn().Err(err).Msg("an MCP server failed")
	}
}

func (s *server) resetBackOff() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures = 0
}

func (s *server) stop() {
	s.mu.Lock()
	s.cancel(errStopped) // under the lock, so that no work begins after it
	s.mu.Unlock()
	s.work.Wait()
}
