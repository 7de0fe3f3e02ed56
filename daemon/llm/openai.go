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

// An object is a JSON object that is being put together.
type object = map[string]any

// sendOpenAI speaks the protocol that hosted and local servers all offer in some
// form. No two agree on its details, so a library's strict types do not fit it.
func sendOpenAI(ctx context.Context, c *Client, req Request, x *exchange) (Reply, error) {
	body, err := json.Marshal(openAIRequest(c.Name, req))
	if err != nil {
		return Reply{}, err
	}
	post, err := c.newRequest(ctx, http.MethodPost, c.BaseURL+"/chat/completions", body)
	if err != nil {
		return Reply{}, err
	}
	resp, err := x.Do(post)
	if err != nil {
		return Reply{}, err
	}
	defer resp.Body.Close()
	g := gatherer{onText: req.OnText}
	ended, err := readChunks(resp.Body, g.add)
	if err == nil && g.chunks == 0 {
		err = fmt.Errorf("%w a chat completion, so this may not be its OpenAI-compatible API", errOtherAPI)
	}
	if g.shortName {
		c.quirks.Store(shortReasoning, true)
	}
	g.reply.BrokeOff = !ended && g.finish == ""
	return g.whole(), cmp.Or(err, g.badEnd())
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

// readChunks passes on each chunk of a stream, and reports whether the stream was
// ended properly. It goes by lines and not by events, since servers leave out the
// blank lines, send an error bare, or answer with one plain JSON object.
func readChunks(body io.Reader, add func([]byte) error) (ended bool, err error) {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxReply)
	var event string
	var bare []byte
	for lines.Scan() {
		field, value, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		switch value = bytes.TrimSpace(value); {
		case string(field) == "event":
			event = string(value)
		case string(field) == "error", string(field) == "data" && event == "error":
			return false, errorIn(value)
		case string(field) == "data" && string(value) == "[DONE]":
			if json.Valid(bare) {
				err = add(bare)
			}
			return true, err
		case string(field) == "data" && len(value) > 0:
			if err = add(value); err != nil {
				return false, err
			}
		case len(field) > 0 && string(field) != "id" && string(field) != "retry" && string(field) != "data":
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
	for _, t := range req.tools() {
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
	} else if req.server != "" && req.server != Ollama && req.StableBytes > 0 && len(req.tools()) > 0 {
		// A local template puts the tools after the system message. With the rules
		// in it, every approval would have the server read all the tools again. Ollama has to
		// all the same: from a long prompt it silently drops the first messages, but for that one.
		wire[0].Content = req.System[:req.StableBytes]
		rest := strings.TrimSpace(req.System[req.StableBytes:])
		wire = append(wire, openAIMessage{Role: User, Content: rest + "\n\n# The owner's first message"})
	}
	for _, m := range req.Messages {
		last := &wire[len(wire)-1]
		if m.Role == User && last.Role == User { // many templates insist on turns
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
	case len(m.Thoughts) > 0: // which hold the same text, signed
		out.Details = m.Thoughts
	case quirks[shortReasoning]:
		out.Reasoning = m.Reasoning
	default:
		out.ReasoningContent = m.Reasoning
	}
	for _, call := range m.Calls {
		function := object{"name": call.Tool, "arguments": string(call.replayable())}
		wire := object{"id": call.ID, "type": "function", "function": function}
		if len(call.Signature) > 0 {
			wire["extra_content"] = call.Signature
		}
		out.Calls = append(out.Calls, wire)
	}
	return out
}
