package daemontest

import (
	"sync/atomic"
	"time"
)

// A Clock runs at a multiple of real time, and can be set. It is safe for concurrent use.
type Clock struct {
	origin time.Time // at this moment it showed the real time
	speed  time.Duration
	offset atomic.Int64
}

// NewClock returns a clock that has run speed times as fast as real time since origin. So processes that are given
// the same values agree on the time. A speed of 0 makes a clock that moves only when it is set.
func NewClock(origin time.Time, speed int) *Clock {
	return &Clock{origin: origin.Round(0), speed: time.Duration(speed)}
}

// Now returns the clock's time.
func (c *Clock) Now() time.Time {
	return c.origin.Add(time.Since(c.origin)*c.speed + time.Duration(c.offset.Load()))
}

// Set moves the clock to a time.
func (c *Clock) Set(now time.Time) { c.offset.Add(int64(now.Sub(c.Now()))) }

// After waits for d on the clock, or for as long in real time if it stands still.
func (c *Clock) After(d time.Duration) <-chan time.Time { return time.After(d / max(c.speed, 1)) }
