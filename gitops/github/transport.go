package github

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"time"
)

// A transport follows GitHub's guidelines for a program that polls: it makes conditional requests, pauses between
// writes, and sends nothing while it is over a rate limit.
type transport struct {
	host, token string
	cache       map[string]*cached // by URL
	notBefore   time.Time
	lastWrite   time.Time
}

type cached struct {
	header http.Header
	body   []byte
	used   bool
}

// WritePause is the least time between two writes.
var WritePause = time.Second

// forgetUnused drops the cached responses that were not used since the last call of forgetUnused.
func (t *transport) forgetUnused() {
	maps.DeleteFunc(t.cache, func(_ string, c *cached) (unused bool) {
		unused, c.used = !c.used, false
		return unused
	})
}

func (t *transport) rateLimitError() error {
	return fmt.Errorf("GitHub's rate limit is reached, so it is not asked again until %s",
		t.notBefore.Format(time.TimeOnly))
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if time.Now().Before(t.notBefore) {
		return nil, t.rateLimitError()
	}
	req = req.Clone(req.Context())
	if req.URL.Host == t.host {
		req.Header.Set("Authorization", "Bearer "+t.token)
	}
	known := t.cache[req.URL.String()]
	if req.Method != http.MethodGet {
		select {
		case <-time.After(time.Until(t.lastWrite.Add(WritePause))):
		case <-req.Context().Done():
			return nil, req.Context().Err()
		}
		defer func() { t.lastWrite = time.Now() }()
	} else if known != nil {
		known.used = true
		req.Header.Set("If-None-Match", known.header.Get("ETag"))
	}

	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, 64<<20))
	if err != nil {
		return nil, err
	}
	switch {
	case t.checkRateLimit(resp, body):
		return nil, t.rateLimitError()
	case resp.StatusCode == http.StatusNotModified && known != nil:
		resp.StatusCode, body = http.StatusOK, known.body
		resp.Header["Link"] = known.header["Link"]
	case resp.StatusCode == http.StatusOK && req.Method == http.MethodGet && resp.Header.Get("ETag") != "":
		t.cache[req.URL.String()] = &cached{resp.Header, body, true}
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

// checkRateLimit records until when a response asks the client to wait, and reports whether this request was
// itself refused for a rate limit.
func (t *transport) checkRateLimit(resp *http.Response, body []byte) bool {
	refused := resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode == http.StatusForbidden
	after, afterErr := strconv.Atoi(resp.Header.Get("Retry-After"))
	reset, _ := strconv.ParseInt(resp.Header.Get("X-RateLimit-Reset"), 10, 64)
	switch {
	case refused && afterErr == nil:
		t.notBefore = time.Now().Add(time.Duration(after) * time.Second)
	case resp.Header.Get("X-RateLimit-Remaining") == "0":
		t.notBefore = time.Unix(reset, 0)
	case refused && (resp.StatusCode == http.StatusTooManyRequests || bytes.Contains(body, []byte("rate limit"))):
		t.notBefore = time.Now().Add(time.Minute)
	default:
		return false
	}
	return refused
}
