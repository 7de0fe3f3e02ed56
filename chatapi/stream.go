package chatapi

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"assent/texts"
)

// A stream is a response of server-sent events. It begins with open or with its
// first event, so until then the handler can still answer with a problem.
type stream struct {
	w http.ResponseWriter

	mu        sync.Mutex
	heartbeat *time.Timer // nil until it has begun
	closed    bool
}

// heartbeatEvery keeps proxies from closing a stream that waits for a person.
const heartbeatEvery = 15 * time.Second

func (s *stream) open() { s.write(func() { fmt.Fprint(s.w, ": open\n\n") }) }

// send writes an event. An id of 0 is left out, and so is an empty name.
func (s *stream) send(id int, name string, data any) {
	s.write(func() {
		if id != 0 {
			fmt.Fprintf(s.w, "id: %d\n", id)
		}
		if name != "" {
			fmt.Fprintf(s.w, "event: %s\n", name)
		}
		fmt.Fprint(s.w, "data: ")
		_ = texts.WriteJSON(s.w, data, "") // it fails only if the client has left
		fmt.Fprint(s.w, "\n")
	})
}

// write ignores errors: a client that leaves cancels the request's context.
func (s *stream) write(body func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	if s.heartbeat == nil {
		s.w.Header().Set("Content-Type", "text/event-stream")
		s.w.Header().Set("Cache-Control", "no-store")
		s.w.Header().Set("X-Accel-Buffering", "no")
		s.heartbeat = time.AfterFunc(heartbeatEvery, s.open)
	}
	s.heartbeat.Reset(heartbeatEvery)
	body()
	_ = http.NewResponseController(s.w).Flush()
}

func (s *stream) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed = true; s.heartbeat != nil {
		s.heartbeat.Stop()
	}
}

// lastEventID returns the ID of the last event that a client has seen, if it says.
func lastEventID(r *http.Request) (id int, isGiven bool, err error) {
	text := r.Header.Get("Last-Event-ID")
	if id, err = strconv.Atoi(cmp.Or(text, "0")); err != nil || id < 0 {
		err = badRequestf("Last-Event-ID must be the id of an event, or 0 for all of them")
	}
	return id, text != "", err
}
