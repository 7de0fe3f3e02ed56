package mcpclient

import (
	"context"
	"time"
)

// An update is one attempt to get a server's tools, starting the server if need be. It runs in the background, so that
// it outlasts its caller, and several callers can wait for it.
type update struct {
	waitUntil time.Time // when List stops waiting for it
	done      chan struct{}

	// These are set before done is closed.
	session *session
	listing Listing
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
		u.session, u.listing, u.err = s.fetch(running)

		s.mu.Lock()
		defer s.mu.Unlock()
		s.update, s.slow = nil, running != nil && time.Since(began) > s.limits.wait
		if u.err != nil {
			s.fail(u.err)
			return
		}
		s.session, s.listing, s.err, s.retryAt = u.session, u.listing, nil, time.Time{}
		if u.session != running {
			s.work.Go(func() { s.watch(u.session) })
		}
	})
	return u
}

// fetch asks the running session for its tools. If there is no session, or asking fails, it starts a new one. That
// also recovers from the restart of an HTTP server, which forgets the old session.
func (s *server) fetch(running *session) (*session, Listing, error) {
	ctx, cancel := context.WithTimeoutCause(context.Background(), s.limits.start, timeoutError(s.limits.start))
	defer cancel()
	if running != nil {
		listing, err := running.list(ctx)
		if err == nil || ctx.Err() != nil {
			return running, listing, err
		}
	}
	if s.replaces != nil {
		<-s.replaces // the old process may hold a lock or a port that the new one needs
	}
	session, err := s.connect(ctx)
	if err != nil {
		return nil, Listing{}, err
	}
	listing, err := session.list(ctx)
	return session, listing, err
}
