package chatapi

import (
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// The limits are far above real use, and only stop a runaway client. Each role is counted separately, so that an agent
// or a stranger cannot lock the owner out.
const (
	maxOpen   = 1000 // requests under way, streams included
	perSecond = 2000
)

// clientTimeout is how long a client has to send its body, and to read each write of the response.
var clientTimeout = 30 * time.Second

// A requestLimit limits the open requests and the request rate of one role.
type requestLimit struct {
	open atomic.Int64
	rate *rate.Limiter
}

func newRequestLimits() (all [owner + 1]*requestLimit) {
	for i := range all {
		all[i] = &requestLimit{rate: rate.NewLimiter(perSecond, perSecond)}
	}
	return all
}

// admit counts a request as open, and returns an error if it is over a limit. Call done in either case.
func (a *requestLimit) admit() (done func(), err error) {
	done = func() { a.open.Add(-1) }
	switch {
	case a.open.Add(1) > maxOpen:
		return done, problemf(http.StatusTooManyRequests,
			"this token has %d requests and streams open; close some", maxOpen)
	case !a.rate.Allow():
		return done, problemf(http.StatusTooManyRequests,
			"this token has made over %d requests in a second; slow down", perSecond)
	}
	return done, nil
}

// A deadlineWriter fails a write that the client does not read in time. It also records the status, for the metrics.
type deadlineWriter struct {
	http.ResponseWriter
	status int
}

func withDeadlines(w http.ResponseWriter, r *http.Request) *deadlineWriter {
	if r.ContentLength != 0 { // net/http clears this deadline once the body has been read
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(clientTimeout))
	}
	return &deadlineWriter{w, http.StatusOK}
}

func (w *deadlineWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *deadlineWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *deadlineWriter) Write(data []byte) (int, error) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(clientTimeout))
	return w.ResponseWriter.Write(data)
}
