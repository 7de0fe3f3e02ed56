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
	tools    []Tool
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
	return Listing{Server: s.settings.Name, Tools: slices.Clone(s.tools), Err: s.err}
}

func (s *server) isOutOfDate() bool {
	if s.session == nil {
		return !time.Now().Before(s.retryAt)
	}
	return s.session.changed.Load() || s.session.hasEnded()
}

// refresh asks the server for its tools now, ignoring any back-off, and returns them with the running session.
func (s *server) refresh(ctx context.Context) (*session, []Tool, error) {
	u, joined := s.joinOrBeginUpdate()
	err := u.wait(ctx)
	if err == nil && joined { // that update began before this call, so its tools may be out of date
		u, _ = s.joinOrBeginUpdate()
		err = u.wait(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	return u.session, u.tools, nil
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
	s.session, s.tools, s.err = nil, nil, err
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

// An update is one attempt to get a server's tools, starting the server if need be. It runs in the background, so that
// it outlasts its caller, and several callers can wait for it.
type update struct {
	waitUntil time.Time // when List stops waiting for it
	done      chan struct{}

	// These are set before done is closed.
	session *session
	tools   []Tool
	err     error
}

func (u *update) wait(ctx context.Context) error {
	select {
	case <-u.done:
		return u.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *server) joinOrBeginUpdate() (u *update, joined bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.update != nil {
		return s.update, true
	}
	return s.beginUpdate(), false
}

// beginUpdate starts an update. The caller holds mu, and has checked that no update is under way.
func (s *server) beginUpdate() *update {
	u := &update{done: make(chan struct{})}
	if s.ctx.Err() != nil {
		u.err = withServerName(s.settings.Name, errStopped)
		s.fail(u.err)
		close(u.done)
		return u
	}
	began, running := time.Now(), s.session
	if s.err == nil && !s.slow {
		u.waitUntil = began.Add(s.limits.wait)
	}
	s.update = u
	s.work.Go(func() {
		defer close(u.done)
		u.session, u.tools, u.err = s.fetch(running)

		s.mu.Lock()
		defer s.mu.Unlock()
		s.update, s.slow = nil, running != nil && time.Since(began) > s.limits.wait
		if u.err != nil {
			s.fail(u.err)
			return
		}
		s.session, s.tools, s.err, s.retryAt = u.session, u.tools, nil, time.Time{}
		if u.session != running {
			s.work.Go(func() { s.watch(u.session) })
		}
	})
	return u
}

// fetch asks the running session for its tools. If there is no session, or asking fails, it starts a new one. That
// also recovers from the restart of an HTTP server, which forgets the old session.
func (s *server) fetch(running *session) (*session, []Tool, error) {
	ctx, cancel := context.WithTimeoutCause(context.Background(), s.limits.start, timeoutError(s.limits.start))
	defer cancel()
	if running != nil {
		tools, err := running.list(ctx)
		if err == nil || ctx.Err() != nil {
			return running, tools, err
		}
	}
	if s.replaces != nil {
		<-s.replaces // the old process may hold a lock or a port that the new one needs
	}
	session, err := s.connect(ctx)
	if err != nil {
		return nil, nil, err
	}
	tools, err := session.list(ctx)
	return session, tools, err
}
