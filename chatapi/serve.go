package chatapi

import (
	"context"
	"errors"
	"log"
	"net"
	"net/http"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"assent/daemon"
)

// Serve serves the API on socket, and does not close it. When ctx ends, it ends each open stream with its done event,
// and lets other requests finish. Closing handOver asks it to make way for a restarted daemon: it then returns as soon
// as no request or turn is running, and new connections wait in the socket's backlog.
func Serve(ctx context.Context, d *daemon.Daemon, socket net.Listener, handOver <-chan struct{}) error {
	requests, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	api := newServer(d)
	t := &connTracker{socket: socket, failed: make(chan error, 1), isIdle: api.answers.isIdle}
	drain := func(context.Context) {}
	if a, err := d.Assistant(); err == nil {
		t.isIdle = func() bool { return a.Turns.IsIdle() && api.answers.isIdle() }
		drain = a.Turns.Drain
	}
	t.server = &http.Server{
		Handler:     t.watch(api.mux()),
		BaseContext: func(net.Listener) context.Context { return requests },
		ConnContext: func(ctx context.Context, c net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, c)
		},
		ConnState:         t.track,
		ReadHeaderTimeout: 10 * time.Second,
		MaxHeaderBytes:    64 << 10,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          log.New(d.Log, "", 0),
	}
	pause, err := t.accept()
	if err != nil {
		return err
	}
	select {
	case err = <-t.failed:
	case <-handOver:
		err = t.awaitIdle(ctx, pause)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	defer drain(grace) // again, for a turn that starts during the shutdown
	drain(grace)       // before the requests are cancelled, so that each stream gets its turn's last events
	stop(errors.New("the daemon is stopping"))
	defer api.answers.drain(grace)
	if t.server.Shutdown(grace) != nil {
		return errors.Join(err, t.server.Close())
	}
	return err
}

// A connTracker tracks the connections that stopping the server would interrupt.
type connTracker struct {
	socket        net.Listener
	server        *http.Server
	failed        chan error
	busy          sync.Map // from connection to its activity
	isHandingOver atomic.Bool

	isIdle func() bool // a detached turn or a deferred request can be running with no connection
}

type (
	connKey  struct{}
	activity struct {
		state http.ConnState
		since time.Time
	}
)

func (t *connTracker) track(c net.Conn, state http.ConnState) {
	if state == http.StateNew || state == http.StateActive {
		t.busy.Store(c, activity{state, time.Now()})
	} else {
		t.busy.Delete(c)
	}
}

func (t *connTracker) watch(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if t.isHandingOver.Load() {
			w.Header().Set("Connection", "close") // otherwise the restart could close it just as the client reuses it
		}
		// These streams never end and can be resumed, so they must not delay a restart.
		if r.URL.Path == "/events" || r.URL.Path == "/web/live" {
			t.busy.Delete(r.Context().Value(connKey{}))
		}
		next.ServeHTTP(w, r)
	})
}

// accept starts serving a duplicate of the socket. pause closes only the duplicate, so that new connections queue.
func (t *connTracker) accept() (pause func(), err error) {
	listener := t.socket // Windows cannot duplicate a socket, and never hands one over
	if file, err := t.socket.(interface{ File() (*os.File, error) }).File(); err == nil {
		defer file.Close()
		if listener, err = net.FileListener(file); err != nil {
			return nil, err
		}
	}
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := t.server.Serve(listener); !errors.Is(err, net.ErrClosed) && !errors.Is(err, http.ErrServerClosed) {
			t.failed <- err
		}
	})
	return func() { _ = listener.Close(); serving.Wait() }, nil
}

const (
	// maxPause is the longest that new connections are kept waiting while the open requests finish.
	maxPause = 250 * time.Millisecond
	// maxIdleWait limits how long a restart waits for an idle moment.
	maxIdleWait = 15 * time.Minute
)

// awaitIdle waits until the server is idle. It keeps accepting connections meanwhile, since a chat that waits for
// approval needs a second request in order to end.
func (t *connTracker) awaitIdle(ctx context.Context, pause func()) (err error) {
	t.isHandingOver.Store(true)
	ctx, cancel := context.WithTimeout(ctx, maxIdleWait)
	defer cancel()
	wait := func(d time.Duration) bool {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
		return ctx.Err() == nil
	}
	wait(time.Second)
	for err == nil && wait(maxPause) {
		if t.isBusyFor(maxPause) {
			continue
		}
		pause()
		for end := time.Now().Add(maxPause); time.Now().Before(end); time.Sleep(time.Millisecond) {
			if !t.isBusyFor(0) {
				return nil
			}
		}
		pause, err = t.accept()
	}
	return err
}

// isBusyFor reports whether a turn is running, or a connection has been busy for at least this long. It ignores
// connections that never send a request, such as a browser's spare ones.
func (t *connTracker) isBusyFor(least time.Duration) bool {
	for _, value := range t.busy.Range {
		a := value.(activity)
		if age := time.Since(a.since); age >= least && (a.state == http.StateActive || age < 2*time.Second) {
			return true
		}
	}
	return !t.isIdle()
}
