package llm_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
)

// newAnthropicModel returns a scripted model that also speaks Anthropic's Messages API.
func newAnthropicModel(t *testing.T) *Model {
	m := NewModel(t)
	m.Anthropic = func(w http.ResponseWriter, body []byte) (http.ResponseWriter, []byte, error) {
		body, err := fromAnthropic(body)
		return &anthropicWriter{ResponseWriter: w}, body, err
	}
	return m
}

// fromAnthropic restates a request to the Messages API in OpenAI's terms, so that
// one script serves both. It refuses what that API's reference says it refuses.
func fromAnthropic(body []byte) ([]byte, error) {
	type block struct {
		Type, Text, ID, Name string
		Input                map[string]any
		ToolUseID            string `json:"tool_use_id"`
		Content              []struct{ Text string }
	}
	var in struct {
		Model    string
		System   []block
		Messages []struct {
			Role    string
			Content []block
		}
		Tools       []struct{ Name string }
		Temperature *float64
		MaxTokens   int `json:"max_tokens"`
		Output      any `json:"output_config"`
	}
	err := json.Unmarshal(body, &in)
	if err != nil || in.MaxTokens == 0 || len(in.System) == 0 || in.Temperature != nil && *in.Temperature > 1 {
		return nil, fmt.Errorf("a malformed request: %w", err)
	}
	type object = map[string]any
	messages, tools, unanswered := []object{{"role": "system", "content": in.System[0].Text}}, []object{}, 0
	for i, m := range in.Messages {
		text, calls, due := "", []object{}, unanswered
		for _, b := range m.Content {
			switch b.Type {
			case "text":
				if text += b.Text; strings.TrimSpace(b.Text) == "" || due > 0 {
					return nil, fmt.Errorf("message %d has an empty text, or one before its results", i)
				}
			case "tool_use":
				if calls = append(calls, object{"function": object{"arguments": JSON(b.Input)}}); b.Input == nil {
					return nil, fmt.Errorf("message %d has a call whose input is not an object", i)
				}
			case "tool_result":
				result := object{"role": "tool", "tool_call_id": b.ToolUseID, "content": b.Content[0].Text}
				messages, due = append(messages, result), due-1
			}
		}
		if unanswered = len(calls); due != 0 || m.Role != []string{"user", "assistant"}[i%2] {
			return nil, fmt.Errorf("message %d is out of turn, or lacks a result", i)
		}
		if text != "" || len(calls) > 0 {
			messages = append(messages, object{"role": m.Role, "content": text, "tool_calls": calls})
		}
	}
	for _, t := range in.Tools {
		tools = append(tools, object{"function": t})
	}
	return json.Marshal(object{
		"model": in.Model, "messages": messages, "tools": tools, "temperature": in.Temperature,
		"max_tokens": in.MaxTokens, "response_format": in.Output,
	})
}

// anthropicWriter restates a script's chunks as the Messages API's events.
type anthropicWriter struct {
	http.ResponseWriter
	begun  bool
	blocks int
}

func (w *anthropicWriter) Flush() { w.ResponseWriter.(http.Flusher).Flush() }

func (w *anthropicWriter) event(name, fields string, args ...any) {
	fmt.Fprintf(w.ResponseWriter, "event: %s\ndata: {\"type\": %[1]q, %s}\n\n", name, fmt.Sprintf(fields, args...))
}

func (w *anthropicWriter) block(start, delta string) {
	w.event("content_block_start", `"index": %d, "content_block": %s`, w.blocks, start)
	w.event("content_block_delta", `"index": %d, "delta": %s`, w.blocks, delta)
	w.event("content_block_stop", `"index": %d`, w.blocks)
	w.blocks++
}

func (w *anthropicWriter) Write(p []byte) (int, error) {
	data, isChunk := strings.CutPrefix(string(p), "data: ")
	if !isChunk {
		return w.ResponseWriter.Write(p)
	}
	var chunk struct {
		Error   json.RawMessage
		Choices []struct {
			Reason string `json:"finish_reason"`
			Delta  struct {
				Content string
				Details []json.RawMessage `json:"reasoning_details"`
				Calls   []struct {
					Function struct{ Name, Arguments string }
				} `json:"tool_calls"`
			}
		}
	}
	if !w.begun {
		w.begun = true
		w.event("message_start", `"message": {"role": "assistant", "content": [], `+
			`"usage": {"input_tokens": 1, "cache_read_input_tokens": 99999}}`)
	}
	if _ = json.Unmarshal([]byte(data), &chunk); chunk.Error != nil {
		w.event("error", `"error": %s`, chunk.Error)
	}
	for _, choice := range chunk.Choices {
		for _, detail := range choice.Delta.Details {
			w.block(`{"type": "thinking", "thinking": ""}`,
				`{"type": "signature_delta", "signature": `+JSON(string(detail))+`}`)
		}
		if choice.Delta.Content != "" {
			w.block(`{"type": "text", "text": ""}`, `{"type": "text_delta", "text": `+JSON(choice.Delta.Content)+`}`)
		}
		for _, call := range choice.Delta.Calls {
			w.block(
				fmt.Sprintf(`{"type": "tool_use", "id": "toolu_%d", "name": %q, "input": {}}`,
					w.blocks, call.Function.Name),
				`{"type": "input_json_delta", "partial_json": `+JSON(call.Function.Arguments)+`}`)
		}
		reason := map[string]string{"stop": "end_turn", "tool_calls": "tool_use", "length": "max_tokens"}[choice.Reason]
		if reason != "" {
			w.event("message_delta", `"delta": {"stop_reason": %q}, "usage": {"output_tokens": 5}`, reason)
		}
	}
	return len(p), nil
}
