package llm

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// An object is a JSON object.
type object = map[string]any

// sendOpenAI sends a request to an OpenAI-compatible chat completions API. It uses no SDK, because servers differ
// in too many details for an SDK's strict types.
func sendOpenAI(ctx context.Context, c *Client, req Request, client *watchedClient) (Reply, error) {
	body, err := json.Marshal(openAIRequest(c.Name, req))
	if err != nil {
		return Reply{}, err
	}
	post, err := c.newRequest(ctx, http.MethodPost, c.BaseURL+"/chat/completions", body)
	if err != nil {
		return Reply{}, err
	}
	resp, err := client.Do(post)
	if err != nil {
		return Reply{}, err
	}
	defer resp.Body.Close()
	builder := replyBuilder{onText: req.showText}
	ended, err := readChunks(resp.Body, builder.add)
	if err == nil && builder.chunks == 0 {
		err = fmt.Errorf("%w a chat completion, so this may not be its OpenAI-compatible API", errOtherAPI)
	}
	if builder.namedReasoning {
		c.quirks.Store(plainReasoningKey, true)
	}
	builder.reply.BrokeOff = !ended && builder.finish == ""
	return builder.build(), cmp.Or(err, builder.finishError())
}

func (c *Client) newRequest(ctx context.Context, method, url string, body []byte) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	if c.isAnthropic {
		req.Header.Set("X-Api-Key", c.key)
		req.Header.Set("Anthropic-Version", "2023-06-01")
	} else if c.key != "" {
		req.Header.Set("Authorization", "Bearer "+c.key)
	}
	return req, nil
}

// readChunks calls add with each JSON chunk of a stream of server-sent events, and reports whether the stream
// ended properly. It reads lines and not events, because some servers leave out the blank lines, send an error
// with no "data:", or answer with one plain JSON object.
func readChunks(body io.Reader, add func([]byte) error) (ended bool, err error) {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxReply)
	var event string
	var bare []byte
	for lines.Scan() {
		name, value, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		field, value := string(name), bytes.TrimSpace(value)
		switch {
		case field == "event":
			event = string(value)
		case field == "error", field == "data" && event == "error":
			return false, streamError(value)
		case field == "data" && string(value) == "[DONE]":
			if json.Valid(bare) {
				err = add(bare)
			}
			return true, err
		case field == "data" && len(value) > 0:
			if err = add(value); err != nil {
				return false, err
			}
		case field != "" && field != "id" && field != "retry" && field != "data":
			bare = append(bare, lines.Bytes()...)
		}
	}
	if err = lines.Err(); err == nil && json.Valid(bare) {
		return true, add(bare)
	}
	return false, err
}

func openAIRequest(model string, req Request) object {
	wire := object{"model": model, "messages": openAIMessages(req), "stream": true}
	if req.quirks[newMaxTokens] {
		wire["max_completion_tokens"] = req.MaxTokens
	} else {
		wire["max_tokens"] = req.MaxTokens
	}
	if !req.quirks[noTemperature] {
		wire["temperature"] = req.Temperature
	}
	if !req.quirks[noUsage] {
		wire["stream_options"] = object{"include_usage": true}
	}
	if req.quirks[noEffort] || req.NoReasoning && req.server == Ollama {
		wire["reasoning_effort"] = "none"
	} else if req.NoReasoning && req.server != "" {
		wire["chat_template_kwargs"] = object{"enable_thinking": false}
	}
	if req.Odds && !req.quirks[noOdds] {
		wire["logprobs"], wire["top_logprobs"] = true, 10
	}
	var tools []object
	for _, t := range req.Tools {
		tools = append(tools, object{"type": "function", "function": openAIFunction{t.Name, t.Description, t.Schema}})
	}
	if tools != nil {
		wire["tools"] = tools
	}
	if req.Schema != "" && !req.quirks[noSchema] {
		wire["response_format"] = object{
			"type":        "json_schema",
			"json_schema": object{"name": "reply", "schema": json.RawMessage(req.Schema), "strict": true},
		}
	}
	return wire
}

type (
	openAIFunction struct {
		Name        string          `json:"name"`
		Description string          `json:"description"`
		Parameters  json.RawMessage `json:"parameters"`
	}
	openAIMessage struct {
		Role             string            `json:"role"`
		Content          string            `json:"content"` // some servers need it even if it is empty
		ReasoningContent string            `json:"reasoning_content,omitempty"`
		Reasoning        string            `json:"reasoning,omitempty"`
		Details          []json.RawMessage `json:"reasoning_details,omitempty"`
		Calls            []object          `json:"tool_calls,omitempty"`
		CallID           string            `json:"tool_call_id,omitempty"`
	}
)

func openAIMessages(req Request) []openAIMessage {
	wire := []openAIMessage{{Role: "system", Content: req.System}}
	if req.quirks[noSystemRole] {
		wire[0].Role = User
	} else if req.server != "" && req.server != Ollama && req.StableBytes > 0 && len(req.Tools) > 0 {
		// A local model's chat template puts the tools after the system message. So the part that changes goes in
		// a user message, or each approval would make the server process all the tools again. Not on Ollama,
		// which silently drops the first messages of a long prompt and keeps only the system message.
		wire[0].Content = req.System[:req.StableBytes]
		rest := strings.TrimSpace(req.System[req.StableBytes:])
		wire = append(wire, openAIMessage{Role: User, Content: rest + "\n\n# The owner's first message"})
	}
	for _, m := range req.Messages {
		last := &wire[len(wire)-1]
		if m.Role == User && last.Role == User { // many chat templates need the roles to alternate
			last.Content += "\n\n" + m.Content
			continue
		}
		if m.Role == User && last.Role == Tool && req.quirks[replyAfterTool] {
			wire = append(wire, openAIMessage{Role: Assistant, Content: "(The turn ended here.)"})
		}
		wire = append(wire, newOpenAIMessage(m, req.quirks))
	}
	return wire
}

func newOpenAIMessage(m Message, quirks map[quirk]bool) openAIMessage {
	out := openAIMessage{Role: m.Role, Content: m.Content, CallID: m.CallID}
	switch {
	case quirks[alwaysReasoning] && len(m.Calls) > 0:
		out.ReasoningContent = cmp.Or(m.Reasoning, "(none)")
	case quirks[noThoughts]:
	case len(m.Thoughts) > 0: // these hold the same text as m.Reasoning, with a signature
		out.Details = m.Thoughts
	case quirks[plainReasoningKey]:
		out.Reasoning = m.Reasoning
	default:
		out.ReasoningContent = m.Reasoning
	}
	for _, call := range m.Calls {
		function := object{"name": call.Tool, "arguments": string(call.validArguments())}
		wire := object{"id": call.ID, "type": "function", "function": function}
		if len(call.Signature) > 0 {
			wire["extra_content"] = call.Signature
		}
		out.Calls = append(out.Calls, wire)
	}
	return out
}
