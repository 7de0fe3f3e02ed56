package chatapi

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"maps"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"assent/daemon/wake"
)

// Deferred answers. A request that waits for a model would hold one of the browser's six connections, and a few of them
// would leave none for Approve or Stop. So a slow request of the page's is answered with 202 and an ID, and goes on
// without its connection. The page's stream says when the answer is ready, and the page collects it.

const (
	// deferHeader is sent by the page, to say that it can collect an answer later.
	deferHeader = "Assent-Defer"
	// answerLife is the longest that a deferred request runs, and then the longest that its answer is kept.
	answerLife = time.Hour
	// collectTime is how long a restart waits for the page to collect an answer.
	collectTime = 2 * time.Second
	// deferAfter is the longest that a request of the page's keeps its connection.
	deferAfter = 300 * time.Millisecond
)

// A keptAnswer is a ResponseWriter that keeps a response, to send it later.
type keptAnswer struct {
	header http.Header
	status int
	body   bytes.Buffer

	cancel context.CancelFunc
	done   chan struct{} // closed when the handler has returned
	doneAt time.Time     // guarded by [deferredAnswers.mu]
}

func (a *keptAnswer) Header() http.Header            { return a.header }
func (a *keptAnswer) WriteHeader(status int)         { a.status = status }
func (a *keptAnswer) Write(data []byte) (int, error) { return a.body.Write(data) }

// deferredAnswers holds the requests that are running, and the answers that have not been collected.
type deferredAnswers struct {
	finished wake.Signal

	mu   sync.Mutex
	byID map[string]*keptAnswer
}

// deferring lets the owner's requests to next be deferred, if they ask for that.
func (s *server) deferring(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get(deferHeader) == "" || s.roleOf(r) != owner {
			next(w, r)
			return
		}
		w = withDeadlines(w, r)
		body, err := readBody(w, r)
		if err != nil {
			s.fail(w, r, err)
			return
		}
		id, answer := s.answers.start(r, body, s.recovering(next))
		select {
		case <-answer.done:
		case <-time.After(deferAfter):
		}
		if err := s.answers.send(w, id); err != nil {
			s.fail(w, r, err)
		}
	}
}

// recovering turns a panic into an error response. net/http recovers only in its own goroutines.
func (s *server) recovering(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if cause := recover(); cause != nil {
				s.fail(w, r, fmt.Errorf("this met a bug in assent; please report it: %v\n%s", cause, debug.Stack()))
			}
		}()
		next(w, r)
	}
}

func (s *server) collect(w http.ResponseWriter, r *http.Request) error {
	return s.answers.send(w, r.PathValue("id"))
}

// start runs a request in the background.
func (d *deferredAnswers) start(r *http.Request, body []byte, handle http.HandlerFunc) (string, *keptAnswer) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), answerLife)
	r = r.Clone(ctx)
	r.Body = io.NopCloser(bytes.NewReader(body))
	id := rand.Text()
	answer := &keptAnswer{header: http.Header{}, status: http.StatusOK, cancel: cancel, done: make(chan struct{})}

	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.byID, func(_ string, a *keptAnswer) bool { return a.isOlderThan(answerLife) })
	d.byID[id] = answer
	go func() {
		defer cancel()
		handle(answer, r)
		d.mu.Lock()
		answer.doneAt = time.Now()
		d.mu.Unlock()
		close(answer.done)
		d.finished.Send()
	}()
	return id, answer
}

// isOlderThan reports whether the answer has been ready for this long.
func (a *keptAnswer) isOlderThan(age time.Duration) bool {
	return !a.doneAt.IsZero() && time.Since(a.doneAt) >= age
}

// send sends an answer and forgets it, or sends 202 if it is not ready.
func (d *deferredAnswers) send(w http.ResponseWriter, id string) error {
	d.mu.Lock()
	answer := d.byID[id]
	isReady := answer != nil && answer.isOlderThan(0)
	if isReady {
		delete(d.byID, id)
	}
	d.mu.Unlock()
	if answer == nil {
		return problemf(http.StatusGone,
			"the answer was lost, as it is when the daemon restarts; see whether this was done before you try again")
	}
	if !isReady {
		return reply(w, http.StatusAccepted, map[string]string{"id": id})
	}
	maps.Copy(w.Header(), answer.header)
	w.WriteHeader(answer.status)
	_, _ = answer.body.WriteTo(w) // it fails only if the client has left
	return nil
}

// ready returns the IDs of the answers that can be collected.
func (d *deferredAnswers) ready() (ids []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for id, answer := range d.byID {
		if answer.isOlderThan(0) {
			ids = append(ids, id)
		}
	}
	return ids
}

// isIdle reports whether no request is running, and the page has had the time to collect each answer.
func (d *deferredAnswers) isIdle() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, answer := range d.byID {
		if !answer.isOlderThan(collectTime) {
			return false
		}
	}
	return true
}

// drain cancels the running requests, and waits until each has returned, or ctx ends.
func (d *deferredAnswers) drain(ctx context.Context) {
	d.mu.Lock()
	all := maps.Clone(d.byID)
	d.mu.Unlock()
	for _, answer := range all {
		answer.cancel()
	}
	for _, answer := range all {
		select {
		case <-answer.done:
		case <-ctx.Done():
		}
	}
}
