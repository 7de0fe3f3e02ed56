package mcpclient

import (
	"bytes"
	"io"
	"time"
)

// limits caps the time and the memory that one server can use.
type limits struct {
	wait  time.Duration // how long List waits for a server
	start time.Duration // to start and list the tools; npx may have to download the server first
	call  time.Duration
	grace time.Duration // for a server to exit, after each signal or request to stop

	firstRetry  time.Duration // doubled after each further failure
	maxRetry    time.Duration
	stableAfter time.Duration // after running this long, a server's earlier failures no longer count

	message     int // bytes
	burst       int // bytes of output in one burst
	perSecond   int // bytes of output per second, on average
	tools       int
	pages       int
	definitions int // bytes, of all the tools together
	warnings    int // about one list of tools
}

var defaultLimits = limits{
	wait:  3 * time.Second,
	start: 2 * time.Minute,
	call:  2 * time.Minute,
	grace: time.Second,

	firstRetry:  5 * time.Second,
	maxRetry:    5 * time.Minute,
	stableAfter: time.Minute,

	message:     8 << 20,
	burst:       64 << 20,
	perSecond:   2 << 20,
	tools:       1000,
	pages:       100,
	definitions: 4 << 20,
	warnings:    20,
}

// backOff returns how long to wait before restarting a server that has failed this many times in a row.
func (l limits) backOff(failures int) time.Duration {
	doublings := min(failures-1, 20) // more could overflow
	return min(l.firstRetry<<doublings, l.maxRetry)
}

// lineCost is how many extra bytes each line counts for in the rate limit, since the SDK queues even a tiny message.
const lineCost = 1 << 10

// charge counts bytes that the server sent against its rate limit, and ends the session if they exceed it.
func (s *session) charge(bytes int) error {
	if !s.budget.AllowN(time.Now(), bytes) {
		return s.fail(serverErrorf("floods its output, and was stopped"))
	}
	return nil
}

// A stderrMeter counts a program's standard error against its session's rate limit.
type stderrMeter struct{ session *session }

func (m stderrMeter) Write(p []byte) (int, error) { return len(p), m.session.charge(len(p)) }

// A meteredReader reads a server's output, and ends the session if a message or the rate is over its limit.
type meteredReader struct {
	io.ReadCloser
	session *session
	byLine  bool // each line is a message; otherwise the whole stream is one
	size    int  // bytes of the current message so far
}

func (r *meteredReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	cost := n
	for line := range bytes.Lines(p[:n]) {
		r.size += len(line)
		if r.size > r.session.limits.message {
			return 0, r.session.fail(serverErrorf("sent a message of more than %d KiB", r.session.limits.message>>10))
		}
		if r.byLine && line[len(line)-1] == '\n' {
			r.size, cost = 0, cost+lineCost
		}
	}
	if err := r.session.charge(cost); err != nil {
		return 0, err
	}
	return n, err
}
