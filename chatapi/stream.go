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

// A stream is a response of server-sent events. It sends its headers at the first write, so until then the handler can
// still return an error.
type stream struct {
	w http.ResponseWriter

	mu        sync.Mutex
	heartbeat *time.Timer // nil until the first write
	closed    bool
}

// heartbeatEvery is how often an idle stream sends a comment, so that proxies keep it open while a person decides.
const heartbeatEvery = 15 * time.Second

func (s *stream) open() { s.write(": open\n\n") }

// send writes an event. An id of 0 is left out, and so is an empty name.
func (s *stream) send(id int, name string, data any) {
	var fields string
	if id != 0 {
		fields = fmt.Sprintf("id: %d\n", id)
	}
	if name != "" {
		fields += "event: " + name + "\n"
	}
	s.write(fields + "data: " + texts.JSON(data) + "\n\n")
}

// write sends text at once. It ignores errors, since a client that leaves cancels the request's context.
func (s *stream) write(text string) {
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
	fmt.Fprint(s.w, text)
	_ = http.NewResponseController(s.w).Flush()
}

func (s *stream) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	if s.heartbeat != nil {
		s.heartbeat.Stop()
	}
}

// lastEventID returns the request's Last-Event-ID header, or fallback if it has none.
func lastEventID(r *http.Request, fallback int) (int, error) {
	id, err := strconv.Atoi(cmp.Or(r.Header.Get("Last-Event-ID"), strconv.Itoa(fallback)))
	if err != nil || id < 0 {
		return 0, badRequestf("Last-Event-ID must be the id of an event, or 0 for all of them")
	}
	return id, nil
}
