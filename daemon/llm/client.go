package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	openai "github.com/sashabaranov/go-openai"
)

// A Client is one model on one server. It is safe for concurrent use.
type Client struct {
	Name    string
	BaseURL string
	Origin  string // how it was found, for people

	key, keyEnv string
	rejected    sync.Map // the names of the fallbacks that this server has needed
}

func (c *Client) String() string { return fmt.Sprintf("%s at %s (%s)", c.Name, c.BaseURL, c.Origin) }

// A fallback does without an optional part of a request, on a server that
// rejects it in these words.
type fallback struct {
	name  string
	words []string
	apply func(*openai.ChatCompletionRequest)
}

var fallbacks = []fallback{
	{"schema", []string{"response_format", "json_schema", "structured output", "grammar"}, func(r *openai.ChatCompletionRequest) { r.ResponseFormat = nil }},
	{"usage", []string{"stream_options"}, func(r *openai.ChatCompletionRequest) { r.StreamOptions = nil }},
	{"max_tokens", []string{"max_completion_tokens", "maxcompletiontokens"}, func(r *openai.ChatCompletionRequest) {
		r.MaxTokens, r.MaxCompletionTokens = 0, r.MaxTokens //nolint:staticcheck // see encode
	}},
	{"temperature", []string{"temperature"}, func(r *openai.ChatCompletionRequest) { r.Temperature = 0 }},
	{"tools", []string{"does not support tools", "--jinja", "--enable-auto-tool-choice"}, func(r *openai.ChatCompletionRequest) { r.Tools = nil }},
}

// Complete sends a request and gathers the streamed reply. With an error it
// still returns what had arrived.
func (c *Client) Complete(ctx context.Context, req Request) (Reply, error) {
	for {
		wire := c.encode(req)
		var untried []fallback
		for _, f := range fallbacks {
			if _, needed := c.rejected.Load(f.name); needed {
				f.apply(&wire)
			} else {
				untried = append(untried, f)
			}
		}
		reply, err := c.stream(ctx, wire, req)
		reply.NoTools = len(wire.Tools) < len(req.Tools)
		if err == nil {
			return reply, nil
		}
		if reply.Content != "" || !c.learn(err, untried) {
			return reply, c.explain(err)
		}
	}
}

// learn reports whether err calls for one of the fallbacks, and remembers it.
func (c *Client) learn(err error, untried []fallback) bool {
	status, message := describe(err)
	if _, unreachable := errors.AsType[net.Error](err); unreachable || status == http.StatusUnauthorized || status == http.StatusTooManyRequests {
		return false
	}
	for _, f := range untried {
		if slices.ContainsFunc(f.words, func(word string) bool { return strings.Contains(strings.ToLower(message), word) }) {
			c.rejected.Store(f.name, true)
			return true
		}
	}
	return false
}

func (c *Client) encode(req Request) openai.ChatCompletionRequest {
	wire := openai.ChatCompletionRequest{
		Model:         c.Name,
		Messages:      []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleSystem, Content: req.System}},
		MaxTokens:     req.MaxTokens,                       //nolint:staticcheck // local servers do not know its successor
		Temperature:   max(float32(req.Temperature), 1e-6), // the library leaves out a zero
		StreamOptions: &openai.StreamOptions{IncludeUsage: true},
	}
	for _, m := range req.Messages {
		out := openai.ChatCompletionMessage{Role: m.Role, Content: m.Content, ReasoningContent: m.Reasoning, ToolCallID: m.CallID}
		for _, call := range m.Calls {
			if !json.Valid([]byte(call.Arguments)) {
				call.Arguments = "{}" // or the server would reject every later request
			}
			out.ToolCalls = append(out.ToolCalls, openai.ToolCall{
				ID: call.ID, Type: openai.ToolTypeFunction, Function: openai.FunctionCall{Name: call.Tool, Arguments: call.Arguments},
			})
		}
		wire.Messages = append(wire.Messages, out)
	}
	for _, t := range req.Tools {
		wire.Tools = append(wire.Tools, openai.Tool{
			Type: openai.ToolTypeFunction, Function: &openai.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.Schema},
		})
	}
	if req.Schema != "" {
		wire.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: json.RawMessage(req.Schema), Strict: true},
		}
	}
	return wire
}

func (c *Client) stream(ctx context.Context, wire openai.ChatCompletionRequest, req Request) (Reply, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(req.Silence, func() { cancel(fmt.Errorf("it said nothing for %s", req.Silence)) })
	defer silence.Stop()

	config := openai.DefaultConfig(c.key)
	config.BaseURL, config.HTTPClient, config.EmptyMessagesLimit = c.BaseURL, alwaysStream{}, math.MaxUint
	g := gatherer{reply: Reply{Message: Message{Role: Assistant}, Model: c.Name}, onText: req.OnText}
	stream, err := openai.NewClientWithConfig(config).CreateChatCompletionStream(ctx, wire)
	if err == nil {
		defer stream.Close()
	}
	for err == nil {
		var chunk []byte
		if chunk, err = stream.RecvRaw(); err == nil {
			silence.Reset(req.Silence)
			err = g.add(chunk)
		}
	}
	switch _, dropped := errors.AsType[net.Error](err); {
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case dropped || !errors.Is(err, io.EOF):
	case g.chunks == 0:
		err = errors.New("its answer was not a chat completion; check that base_url names the server's OpenAI-compatible API")
	default:
		err = nil
	}
	return g.finish(), err
}

func describe(err error) (status int, message string) {
	if e, ok := errors.AsType[*openai.RequestError](err); ok {
		return e.HTTPStatusCode, fmt.Sprintf("%.300s", strings.TrimSpace(string(e.Body)))
	}
	if e, ok := errors.AsType[*openai.APIError](err); ok {
		return e.HTTPStatusCode, fmt.Sprintf("%.500s", e.Message)
	}
	return 0, err.Error()
}

// explain says what failed and what to do about it.
func (c *Client) explain(err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	if e, ok := errors.AsType[*net.OpError](err); ok && e.Op == "dial" {
		return fmt.Errorf("cannot reach the model server at %s: %w; start it, or correct base_url in assent.yaml", c.BaseURL, e.Err)
	}
	status, message := describe(err)
	mend := ""
	switch {
	case status == 0:
		return fmt.Errorf("the model %s at %s failed: %s", c.Name, c.BaseURL, message)
	case (status == http.StatusUnauthorized || status == http.StatusForbidden) && c.key == "":
		mend = "; put its key in the environment variable " + c.keyEnv
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		mend = "; check the key in " + c.keyEnv
	case strings.Contains(message, "context"):
		mend = "; set context_tokens in assent.yaml to the size that the server has"
	case status == http.StatusNotFound:
		mend = "; check the model's name and base_url in assent.yaml"
	case status == http.StatusTooManyRequests:
		mend = "; wait, or check the account's quota"
	}
	if len(c.key) >= 8 {
		message = strings.ReplaceAll(message, c.key, "the key")
	}
	return fmt.Errorf("the model %s at %s answered %d: %s%s", c.Name, c.BaseURL, status, message, mend)
}
