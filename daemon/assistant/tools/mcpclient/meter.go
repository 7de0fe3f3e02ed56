package mcpclient

import (
	"bytes"
	"io"
	"time"

	"golang.org/x/time/rate"
)

// lineCost is what a line counts for besides its bytes, since the SDK queues each message, however short.
const lineCost = 1 << 10

// A meter counts all that a server sends in a session, and ends the session if that is too much.
type meter struct {
	session *session
	budget  *rate.Limiter
}

func newMeter(s *session) meter {
	return meter{s, rate.NewLimiter(rate.Limit(s.limits.perSecond), s.limits.burst)}
}

func (m meter) spend(cost int) error {
	if m.budget.AllowN(time.Now(), cost) {
		return nil
	}
	return m.refuse(faultf("floods its output, and was stopped"))
}

func (m meter) refuse(err error) error {
	m.session.end(err)
	return err
}

// Write counts output that holds no messages.
func (m meter) Write(p []byte) (int, error) { return len(p), m.spend(len(p)) }

// A meteredReader reads one message, or a message on each line.
type meteredReader struct {
	io.ReadCloser
	meter  meter
	byLine bool
	size   int // of the message so far
}

func (r *meteredReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	cost := n
	for line := range bytes.Lines(p[:n]) {
		r.size += len(line)
		if most := r.meter.session.limits.message; r.size > most {
			return 0, r.meter.refuse(faultf("sent a message of more than %d KiB", most>>10))
		}
		if r.byLine && line[len(line)-1] == '\n' {
			r.size, cost = 0, cost+lineCost
		}
	}
	if err := r.meter.spend(cost); err != nil {
		return 0, err
	}
	return n, err
}
