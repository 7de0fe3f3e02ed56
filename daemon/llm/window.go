package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"
)

// A window is what is known of the size of a server's context.
type window struct {
	mu     sync.Mutex
	tokens int // 0 if the server does not say
	asked  time.Time
}

// windowLife is how soon it is noticed that a server was restarted with another size.
const windowLife = 10 * time.Minute

func (w *window) learn(tokens int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tokens, w.asked = cmp.Or(tokens, w.tokens), time.Now()
}

// ContextTokens returns the size of the context that the server really gives the
// model, or 0 if it does not say.
func (c *Client) ContextTokens(ctx context.Context) int {
	c.window.mu.Lock()
	tokens, isFresh := c.window.tokens, time.Since(c.window.asked) < windowLife
	c.window.mu.Unlock()
	if isFresh {
		return tokens
	}
	said, answered := c.askContextTokens(ctx)
	if answered && ctx.Err() == nil {
		c.window.learn(said)
	}
	return cmp.Or(said, tokens)
}

// A listing is what the servers' lists of models say between them.
type listing struct {
	Data, Models []struct {
		ID, Name       string
		ContextLength  int `json:"context_length"`   // OpenRouter, and Ollama's /api/ps
		ContextWindow  int `json:"context_window"`   // Groq
		MaxModelLen    int `json:"max_model_len"`    // vLLM
		MaxInputTokens int `json:"max_input_tokens"` // Anthropic
	}
	Settings struct {
		Tokens int `json:"n_ctx"`
	} `json:"default_generation_settings"` // llama.cpp's /props
}

func (l listing) tokensOf(model string) int {
	for _, m := range append(l.Data, l.Models...) {
		if name := cmp.Or(m.ID, m.Name); strings.EqualFold(strings.TrimSuffix(name, ":latest"), strings.TrimSuffix(model, ":latest")) {
			return cmp.Or(m.ContextLength, m.ContextWindow, m.MaxModelLen, m.MaxInputTokens)
		}
	}
	return l.Settings.Tokens
}

func (c *Client) askContextTokens(ctx context.Context) (tokens int, answered bool) {
	root := strings.TrimSuffix(c.BaseURL, "/v1")
	var l listing
	for _, url := range []string{c.BaseURL + "/models", root + "/props", root + "/api/ps"} {
		if l, answered = c.list(ctx, url, ""); !answered || l.tokensOf(c.Name) > 0 {
			return l.tokensOf(c.Name), answered
		}
	}
	if l.Models != nil { // Ollama, which settles on a size only when it loads the model
		load, _ := json.Marshal(map[string]string{"model": c.Name})
		c.list(ctx, root+"/api/generate", string(load))
		l, _ = c.list(ctx, root+"/api/ps", "")
	}
	return l.tokensOf(c.Name), true
}

// list makes a request whose failure only leaves the size unknown.
func (c *Client) list(ctx context.Context, url, body string) (l listing, answered bool) {
	method, patience := http.MethodGet, 5*time.Second
	if body != "" {
		method, patience = http.MethodPost, 5*time.Minute
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	req, err := c.newRequest(ctx, method, url, []byte(body))
	if err != nil {
		return l, false
	}
	resp, err := transport().Do(req)
	if err != nil {
		return l, ctx.Err() != nil // one that is slow to say is not asked at every turn
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusOK {
		_ = json.NewDecoder(io.LimitReader(resp.Body, maxReply)).Decode(&l)
	}
	return l, true
}
