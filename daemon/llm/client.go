package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"
)

// A Client is one model on one server. It is safe for concurrent use.
type Client struct {
	Name    string
	BaseURL string
	Origin  string // how it was found, for people

	isAnthropic   bool
	key, keyEnv   string
	urlEnv        string   // another program's variable that gives BaseURL, if it is set
	contextTokens int      // as set
	quirks        sync.Map // those that this server has shown
	profile       profiler
	traffic       traffic
}

func (c *Client) String() string { return fmt.Sprintf("%s at %s (%s)", c.Name, c.BaseURL, c.Origin) }

// Complete sends a request and gathers the streamed reply. With an error it still
// returns what had arrived. It asks again only if none of the reply was shown.
func (c *Client) Complete(ctx context.Context, req Request) (Reply, error) {
	defer c.traffic.enter(ctx)()
	return c.answer(ctx, req)
}

// answer allows for a model that reasons before it answers.
func (c *Client) answer(ctx context.Context, req Request) (Reply, error) {
	if known, _ := c.profile.latest(); known.Server == "" {
		// A hosted model may reason unseen, and that counts against the limit.
		req.MaxTokens = max(req.MaxTokens, req.ThinkTokens)
	}
	reply, err := c.complete(ctx, req)
	onlyThought := reply.OutOfTokens && (reply.Reasoning != "" || reply.Answer() == "")
	if err == nil && onlyThought && req.ThinkTokens > req.MaxTokens {
		req.MaxTokens = req.ThinkTokens
		reply, err = c.complete(ctx, req)
	}
	// LM Studio holds a model to a schema from its first token, and then files the answer as reasoning.
	if req.Schema != "" && reply.Answer() == "" && !reply.OutOfTokens && json.Valid([]byte(reply.Reasoning)) {
		reply.Content, reply.Reasoning = reply.Reasoning, ""
	}
	return reply, err
}

func (c *Client) complete(ctx context.Context, req Request) (Reply, error) {
	known, _ := c.profile.latest()
	req.quirks, req.server = c.knownQuirks(), known.Server
	var lasting []quirk
	for failures := 0; ; {
		reply, f := c.attempt(ctx, req)
		switch {
		case f == nil:
			for _, q := range lasting { // remember them, since the request worked
				c.quirks.Store(q, true)
			}
			return reply, nil
		case ctx.Err() != nil:
			return reply, context.Cause(ctx)
		case reply.Content != "":
			return reply, c.explain(f, req)
		}
		if q, lasts, found := f.quirk(req); found {
			if req.quirks[q] = true; lasts {
				lasting = append(lasting, q)
			}
			continue
		}
		failures++
		wait, worthIt := f.backoff(failures, req.Retry)
		if !worthIt {
			return reply, c.explain(f, req)
		}
		if notify, ok := ctx.Value(noticeKey{}).(func(string)); ok && f.saysWhen && wait > 0 {
			notify(fmt.Sprintf("the server of %s is busy or over its quota, and asks for a wait of %s; "+
				"trying again then",
				c.Name, max(wait.Round(time.Second), time.Second)))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return reply, context.Cause(ctx)
		}
	}
}

type noticeKey struct{}

// WithNotices returns a context in which calls to a model say when they wait for a quota.
func WithNotices(ctx context.Context, notify func(detail string)) context.Context {
	return context.WithValue(ctx, noticeKey{}, notify)
}

func (c *Client) attempt(ctx context.Context, req Request) (Reply, *failure) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(req.IdleTimeout, func() { cancel(fmt.Errorf("it said nothing for %s", req.IdleTimeout)) })
	defer silence.Stop()
	x := &exchange{onRead: func() { silence.Reset(req.IdleTimeout) }}
	send := sendOpenAI
	if c.isAnthropic {
		send = sendAnthropic
	}
	reply, err := send(ctx, c, req, x)
	reply.Role, reply.Model, reply.NoTools = Assistant, c.Name, req.quirks[noTools] && len(req.Tools) > 0
	switch {
	case err == nil:
		return reply, nil
	case ctx.Err() != nil:
		return reply, &failure{err: context.Cause(ctx)}
	case x.refusal != nil:
		return reply, x.refusal
	}
	if f, ok := errors.AsType[*failure](err); ok {
		return reply, f
	}
	return reply, &failure{err: err}
}

const (
	retries     = 2
	longestWait = 65 * time.Second // enough for a quota by the minute
)

// backoff says whether to ask again after so many failures, and when.
func (f *failure) backoff(failures int, patient bool) (time.Duration, bool) {
	switch {
	case failures > retries || !f.isTransient():
		return 0, false
	case f.saysWhen:
		return f.after, f.after <= longestWait
	}
	step := 250 * time.Millisecond << (2 * (failures - 1))
	return step + rand.N(step/2), patient
}
