package mcpclient

import "time"

// limits bound what one server can cost.
type limits struct {
	wait  time.Duration // that List waits for a server
	start time.Duration // to start and list the tools; a first npx has to download them
	call  time.Duration
	grace time.Duration // to end after each request to

	firstRetry time.Duration // doubled after each further failure
	lastRetry  time.Duration
	steady     time.Duration // after running this long, a server's earlier failures no longer count

	message     int // bytes
	burst       int // bytes of output at once
	perSecond   int // bytes of output over time
	tools       int
	pages       int
	definitions int // bytes, of all the tools together
	result      int // bytes of text
}

var defaultLimits = limits{
	wait:  3 * time.Second,
	start: 2 * time.Minute,
	call:  2 * time.Minute,
	grace: time.Second,

	firstRetry: 5 * time.Second,
	lastRetry:  5 * time.Minute,
	steady:     time.Minute,

	message:     8 << 20,
	burst:       64 << 20,
	perSecond:   2 << 20,
	tools:       1000,
	pages:       100,
	definitions: 4 << 20,
	result:      256 << 10,
}

// backOff returns how long to leave a server alone after so many failures in a row.
func (l limits) backOff(failures int) time.Duration {
	pause := l.firstRetry
	for range failures - 1 {
		pause = min(2*pause, l.lastRetry)
	}
	return pause
}
