package llm

import (
	"context"
	"sync"
	"time"
)

// traffic keeps a client's warming out of the way of its real requests. On a CPU
// the two would share the cores, and might both read the same prompt.
type traffic struct {
	mu      sync.Mutex
	calls   int           // the real requests under way
	ended   time.Time     // when the latest ended
	warming chan struct{} // closed when the warming that is under way ends
}

// idleGap is longer than the gap between two calls of one turn.
const idleGap = time.Second

// enter waits for any warming to end, and counts a real request until leave.
func (t *traffic) enter(ctx context.Context) (leave func()) {
	t.mu.Lock()
	t.calls++
	warming := t.warming
	t.mu.Unlock()
	if warming != nil {
		select {
		case <-warming:
		case <-ctx.Done():
		}
	}
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.calls, t.ended = t.calls-1, time.Now()
	}
}

// tryWarming begins a warming if the server has nothing else to do.
func (t *traffic) tryWarming() (end func(), ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.calls > 0 || t.warming != nil || time.Since(t.ended) < idleGap {
		return nil, false
	}
	t.warming = make(chan struct{})
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		close(t.warming)
		t.warming = nil
	}, true
}

// Warm has a local server read a prompt into its cache, once it is idle, so that
// a request which opens the same way is answered sooner. It sends nothing to any
// other server. A failure is left for a real request to meet and explain.
func (c *Client) Warm(ctx context.Context, req Request) {
	if c.Profile(ctx).Server != "" {
		req.MaxTokens, req.ThinkTokens, req.OnText = 1, 0, nil
		_, _ = c.CompleteWhenIdle(ctx, req)
	}
}

// CompleteWhenIdle makes a request that nobody waits for, once the server has nothing else to do.
func (c *Client) CompleteWhenIdle(ctx context.Context, req Request) (Reply, error) {
	for {
		if end, ok := c.traffic.tryWarming(); ok {
			defer end()
			req.IdleTimeout = 10 * time.Minute
			return c.answer(ctx, req)
		}
		select {
		case <-time.After(idleGap / 4):
		case <-ctx.Done():
			return Reply{}, ctx.Err()
		}
	}
}
