package llm

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Client is one model on one server. It is safe for concurrent use.
type Client struct {
	Name    string
	BaseURL string
	Origin  string // how it was found, for people

	isAnthropic bool
	key, keyEnv string
	rejected    sync.Map // the parts that this server has refused
	window      window
}

func (c *Client) String() string { return fmt.Sprintf("%s at %s (%s)", c.Name, c.BaseURL, c.Origin) }

// A part of a request is one that it can do without.
type part int

const (
	schema part = iota
	usage
	maxTokens // under its older name
	temperature
	tools
	systemRole
	thoughts
	caching
)

// rejections are the words in which servers refuse each part.
var rejections = [][]string{
	schema:      {"response_format", "json_schema", "structured output", "grammar", "output_config"},
	usage:       {"stream_options"},
	maxTokens:   {"max_completion_tokens", "'max_tokens' is not supported", "unsupported parameter: 'max_tokens'"},
	temperature: {"temperature"},
	tools:       {"does not support tools", "--jinja", "--enable-auto-tool-choice", "support tool use"},
	systemRole:  {"system role", "system message", "developer instruction", "roles must alternate"},
	thoughts:    {"reasoning_content", "reasoning_details", "invalid `signature`"},
	caching:     {"cache_control"},
}

// Complete sends a request and gathers the streamed reply. With an error it still
// returns what had arrived. It asks again only if none of the reply was shown.
func (c *Client) Complete(ctx context.Context, req Request) (Reply, error) {
	req.without = map[part]bool{}
	for p := range c.rejected.Range {
		req.without[p.(part)] = true
	}
	for failures := 0; ; {
		reply, f := c.attempt(ctx, req)
		switch {
		case f == nil:
			c.remember(req.without)
			return reply, nil
		case ctx.Err() != nil:
			return reply, context.Cause(ctx)
		case reply.Content != "":
			return reply, c.explain(f)
		}
		if p, refused := f.refuses(req.without); refused {
			req.without[p] = true
			continue
		}
		failures++
		wait, worthIt := f.backoff(failures, req.Patient)
		if !worthIt {
			return reply, c.explain(f)
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return reply, context.Cause(ctx)
		}
	}
}

// remember keeps what had to be left out, now that doing so has worked. Thoughts
// are refused for one request's sake, and the next may need them.
func (c *Client) remember(without map[part]bool) {
	for p := range without {
		if p != thoughts {
			c.rejected.Store(p, true)
		}
	}
}

func (c *Client) attempt(ctx context.Context, req Request) (Reply, *failure) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(req.Silence, func() { cancel(fmt.Errorf("it said nothing for %s", req.Silence)) })
	defer silence.Stop()
	x := &exchange{heard: func() { silence.Reset(req.Silence) }}
	send := sendOpenAI
	if c.isAnthropic {
		send = sendAnthropic
	}
	reply, err := send(ctx, c, req, x)
	reply.Role, reply.Model, reply.NoTools = Assistant, c.Name, req.without[tools] && len(req.Tools) > 0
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

// refuses returns the part that a failure blames, if it is still being sent.
func (f *failure) refuses(without map[part]bool) (part, bool) {
	if f.status != 0 && f.status != http.StatusUnauthorized && f.status != http.StatusTooManyRequests && !f.isOverflow() {
		for p, words := range rejections {
			if !without[part(p)] && slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(f.Error()), word) }) {
				return part(p), true
			}
		}
	}
	return 0, false
}

const (
	retries     = 2
	longestWait = 30 * time.Second
)

// backoff says whether to ask again after so many failures, and when.
func (f *failure) backoff(failures int, patient bool) (time.Duration, bool) {
	switch {
	case failures > retries || !f.mayPass():
		return 0, false
	case f.saysWhen:
		return f.after, f.after <= longestWait
	}
	step := 250 * time.Millisecond << (2 * (failures - 1))
	return step + rand.N(step/2), patient
}
