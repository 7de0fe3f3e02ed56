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

// Serve answers on a socket, and leaves it open. When ctx ends, it ends the open
// streams, each with its done event, and lets other requests finish. Once
// handOver is closed, it returns at the first moment when no request or turn would
// be lost; later connections wait in the socket for the next server.
func Serve(ctx context.Context, d *daemon.Daemon, socket net.Listener, handOver <-chan struct{}) error {
	requests, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	t := &traffic{socket: socket, failed: make(chan error, 1), hasNoTurn: func() bool { return true }}
	drain := func(context.Context) {}
	if a, err := d.Assistant(); err == nil {
		t.hasNoTurn, drain = a.Turns.IsIdle, a.Turns.Drain
	}
	t.server = &http.Server{
		Handler:     t.watch(Handler(d)),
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
		err = t.awaitLull(ctx, pause)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	defer drain(grace) // for a turn that starts meanwhile
	drain(grace)       // first, so that each stream still gets its turn's last events
	stop(errors.New("the daemon is stopping"))
	if t.server.Shutdown(grace) != nil {
		return errors.Join(err, t.server.Close())
	}
	return err
}

// traffic knows which connections a stop would cut short.
type traffic struct {
	socket  net.Listener
	server  *http.Server
	failed  chan error
	busy    sync.Map // from connection to its activity
	leaving atomic.Bool

	hasNoTurn func() bool // a turn may run with no connection
}

type (
	connKey  struct{}
	activity struct {
		state http.ConnState
		since time.Time
	}
)

func (t *traffic) track(c net.Conn, state http.ConnState) {
	if state == http.StateNew || state == http.StateActive {
		t.busy.Store(c, activity{state, time.Now()})
	} else {
		t.busy.Delete(c)
	}
}

func (t *traffic) watch(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if t.leaving.Load() {
			w.Header().Set("Connection", "close") // or it might be closed just as the client uses it again
		}
		if r.URL.Path == "/events" { // it never ends, and can be resumed
			t.busy.Delete(r.Context().Value(connKey{}))
		}
		next.ServeHTTP(w, r)
	})
}

// accept serves a copy of the socket, so that new connections queue during a pause.
func (t *traffic) accept() (pause func(), err error) {
	listener := t.socket // on Windows, which cannot copy one and never hands it over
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
	// brief is the longest that a new connection waits while the rest finish.
	brief = 250 * time.Millisecond
	// lullPatience limits how long a restart waits for an idle moment.
	lullPatience = 15 * time.Minute
)

// awaitLull waits until the server is idle. It keeps accepting meanwhile, since a
// chat that waits for approval needs a second request to end.
func (t *traffic) awaitLull(ctx context.Context, pause func()) (err error) {
	t.leaving.Store(true)
	ctx, cancel := context.WithTimeout(ctx, lullPatience)
	defer cancel()
	wait := func(d time.Duration) bool {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
		return ctx.Err() == nil
	}
	for wait(time.Second); err == nil && wait(brief); {
		if t.isBusyFor(brief) {
			continue
		}
		pause()
		for end := time.Now().Add(brief); time.Now().Before(end); time.Sleep(time.Millisecond) {
			if !t.isBusyFor(0) {
				return nil
			}
		}
		pause, err = t.accept()
	}
	return err
}

// isBusyFor ignores connections that stay silent, such as a browser's spare ones.
func (t *traffic) isBusyFor(least time.Duration) bool {
	for _, value := range t.busy.Range {
		a := value.(activity)
		if age := time.Since(a.since); age >= least && (a.state == http.StateActive || age < 2*time.Second) {
			return true
		}
	}
	return !t.hasNoTurn()
}
