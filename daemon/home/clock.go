package home

import (
	"context"
	"time"
)

// A Clock tells the time to the parts that wait for it: schedules, the outbox and Telegram. Tests replace it.
type Clock interface {
	Now() time.Time
	After(d time.Duration) <-chan time.Time
}

type realClock struct{}

func (realClock) Now() time.Time { return time.Now() }

func (realClock) After(d time.Duration) <-chan time.Time { return time.After(d) }

// Sleep waits for d on a clock, and returns false if ctx ends first.
func Sleep(ctx context.Context, c Clock, d time.Duration) bool {
	if d > 0 {
		select {
		case <-c.After(d):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}
