package llm

import (
	"context"
	"sync"
	"time"
)

// traffic keeps a client's background requests from running at the same time as those that someone waits for. On
// a CPU the two would share the cores, and might both process the same prompt.
type traffic struct {
	mu         sync.Mutex
	calls      int           // the foreground requests in progress
	ended      time.Time     // when the latest foreground request ended
	background chan struct{} // closed when the background request in progress ends; nil if there is none
}

// idleGap is how long a server must be unused to count as idle. It is longer than the gap between a turn's calls.
const idleGap = time.Second

// enter waits for any background request to end, and counts a foreground request until leave is called.
func (t *traffic) enter(ctx context.Context) (leave func()) {
	t.mu.Lock()
	t.calls++
	background := t.background
	t.mu.Unlock()
	if background != nil {
		select {
		case <-background:
		case <-ctx.Done():
		}
	}
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.calls, t.ended = t.calls-1, time.Now()
	}
}

// tryBackground reserves the server for a background request, if it is idle. Call end when the request is done.
func (t *traffic) tryBackground() (end func(), ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.calls > 0 || t.background != nil || time.Since(t.ended) < idleGap {
		return nil, false
	}
	t.background = make(chan struct{})
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		close(t.background)
		t.background = nil
	}, true
}

// Warm makes an idle local server process a prompt into its cache, so that a later request with the same start is
// answered sooner. It sends no prompt to any other server. It ignores errors, which the next real request
// reports.
func (c *Client) Warm(ctx context.Context, req Request) {
	if c.Profile(ctx).Server != "" {
		req.MaxTokens, req.ThinkTokens, req.OnText = 1, 0, nil
		_, _ = c.CompleteWhenIdle(ctx, req)
	}
}

// CompleteWhenIdle is like [Client.Complete] for a background request: it first waits until the server is idle.
func (c *Client) CompleteWhenIdle(ctx context.Context, req Request) (Reply, error) {
	for {
		if end, ok := c.traffic.tryBackground(); ok {
			defer end()
			req.IdleTimeout = 10 * time.Minute
			return c.completeWithReasoning(ctx, req)
		}
		select {
		case <-time.After(idleGap / 4):
		case <-ctx.Done():
			return Reply{}, ctx.Err()
		}
	}
}
