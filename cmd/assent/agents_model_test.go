package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	. "assent/daemon/daemontest"
)

type object = map[string]any

// A toolUse is one call that a scripted model makes. Input is an object, or the text of a patch.
type toolUse struct {
	name  string
	input any
}

// An agentsModel takes a real agent through some calls, in whichever of four protocols that speaks.
type agentsModel struct {
	mu       sync.Mutex
	uses     []toolUse
	before   func(step int) // runs before each is sent, if it is set
	sent     int
	requests []string
	turns    int // how often it has had no call left to send
}

func (m *agentsModel) add(uses ...toolUse) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.uses = append(m.uses[:m.sent], uses...)
}

func (m *agentsModel) turnsEnded() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.turns
}

func (m *agentsModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	body, _ := io.ReadAll(r.Body)
	if strings.Contains(string(body), "<block>") { // Claude Code's auto mode asks whether a call is safe
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, JSON(object{
			"id": "safe", "type": "message", "role": "assistant", "model": "m", "stop_reason": "end_turn",
			"content": []object{{"type": "text", "text": "<block>no</block>"}},
			"usage":   object{"input_tokens": 1, "output_tokens": 1},
		}))
		return
	}
	var use *toolUse
	offersTools := len(m.uses) > 0 && strings.Contains(string(body), `"`+m.uses[0].name+`"`)
	if offersTools && !strings.Contains(r.URL.Path, "count") {
		m.requests = append(m.requests, string(body))
		if m.sent == len(m.uses) {
			m.turns++
		} else {
			if m.before != nil {
				m.before(m.sent)
			}
			use, m.sent = &m.uses[m.sent], m.sent+1
		}
	}
	id := fmt.Sprint("call_", len(m.requests))
	var events []object
	switch path := r.URL.Path; {
	case strings.HasSuffix(path, "/messages"):
		events = asAnthropic(id, use)
	case strings.HasSuffix(path, "/responses"):
		events = asResponse(id, use)
	case strings.HasSuffix(path, "/chat/completions"):
		events = asCompletion(id, use)
	case strings.HasSuffix(path, ":streamGenerateContent"):
		events = asGemini(use)
	default:
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, e := range events {
		if e["type"] != nil {
			fmt.Fprintf(w, "event: %s\n", e["type"])
		}
		fmt.Fprintf(w, "data: %s\n\n", JSON(e))
	}
	if strings.HasSuffix(r.URL.Path, "/chat/completions") {
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

func asAnthropic(id string, use *toolUse) []object {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "Done."}, "end_turn"
	if use != nil {
		block, stop = object{"type": "tool_use", "id": id, "name": use.name, "input": object{}}, "tool_use"
		delta = object{"type": "input_json_delta", "partial_json": JSON(use.input)}
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	return []object{
		{"type": "message_start", "message": object{
			"id": "m" + id, "type": "message", "role": "assistant", "model": "m", "content": []any{}, "usage": usage,
		}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

func asResponse(id string, use *toolUse) []object {
	item := object{
		"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": "Done."}},
	}
	if use != nil {
		item = object{"type": "function_call", "call_id": id, "name": use.name, "arguments": JSON(use.input)}
		if patch, ok := use.input.(string); ok {
			item = object{"type": "custom_tool_call", "call_id": id, "name": use.name, "input": patch}
		}
	}
	return []object{
		{"type": "response.created", "response": object{"id": "r" + id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{"id": "r" + id}},
	}
}

func asCompletion(id string, use *toolUse) []object {
	delta, finish := object{"role": "assistant", "content": "Done."}, "stop"
	if use != nil {
		function := object{"name": use.name, "arguments": JSON(use.input)}
		call := object{"index": 0, "id": id, "type": "function", "function": function}
		delta, finish = object{"role": "assistant", "tool_calls": []object{call}}, "tool_calls"
	}
	return []object{
		{"id": id, "choices": []object{{"index": 0, "delta": delta}}},
		{"id": id, "choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}}},
	}
}

func asGemini(use *toolUse) []object {
	part := object{"text": "Done."}
	if use != nil {
		part = object{"functionCall": object{"name": use.name, "args": use.input}}
	}
	content := object{"role": "model", "parts": []object{part}}
	return []object{{"candidates": []object{{"content": content, "finishReason": "STOP"}}}}
}
