package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math"
	"net/http"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// sendOpenAI speaks the protocol that hosted and local servers all offer in some form.
func sendOpenAI(ctx context.Context, c *Client, req Request, x *exchange) (Reply, error) {
	config := openai.DefaultConfig(c.key)
	config.BaseURL, config.EmptyMessagesLimit = c.BaseURL, math.MaxUint
	config.HTTPClient = tolerant{x, map[string]any{"model": c.Name, "messages": openAIMessages(req)}}
	stream, err := openai.NewClientWithConfig(config).CreateChatCompletionStream(ctx, openAIOptions(req))
	if err != nil {
		return Reply{}, err
	}
	defer stream.Close()
	g := gatherer{onText: req.OnText}
	for err == nil {
		var chunk []byte
		if chunk, err = stream.RecvRaw(); err == nil {
			err = g.add(chunk)
		}
	}
	switch e, sent := errors.AsType[*openai.APIError](err); {
	case sent:
		err = errorIn(e.Code, e.Message)
	case !errors.Is(err, io.EOF):
	case g.chunks == 0:
		err = errors.New("its answer was not a chat completion; check that base_url names the server's OpenAI-compatible API")
	default:
		err = nil
	}
	return g.finish(), err
}

func openAIOptions(req Request) (wire openai.ChatCompletionRequest) {
	if req.without[maxTokens] {
		wire.MaxCompletionTokens = req.MaxTokens
	} else {
		wire.MaxTokens = req.MaxTokens //nolint:staticcheck // local servers do not know its successor
	}
	if !req.without[temperature] {
		wire.Temperature = max(float32(req.Temperature), 1e-6) // the library leaves out a zero
	}
	if !req.without[usage] {
		wire.StreamOptions = &openai.StreamOptions{IncludeUsage: true}
	}
	for _, t := range req.tools() {
		wire.Tools = append(wire.Tools, openai.Tool{
			Type: openai.ToolTypeFunction, Function: &openai.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.Schema},
		})
	}
	if req.Schema != "" && !req.without[schema] {
		wire.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "reply", Schema: json.RawMessage(req.Schema), Strict: true},
		}
	}
	return wire
}

// The library's own message drops an empty content, which some servers need, and
// has no place for thought signatures.
type (
	openAIMessage struct {
		Role      string            `json:"role"`
		Content   string            `json:"content"`
		Reasoning string            `json:"reasoning_content,omitempty"`
		Details   []json.RawMessage `json:"reasoning_details,omitempty"`
		Calls     []openAICall      `json:"tool_calls,omitempty"`
		CallID    string            `json:"tool_call_id,omitempty"`
	}
	openAICall struct {
		openai.ToolCall
		Extra json.RawMessage `json:"extra_content,omitempty"`
	}
)

func openAIMessages(req Request) []openAIMessage {
	wire := []openAIMessage{{Role: "system", Content: req.System}}
	if req.without[systemRole] {
		wire[0].Role = User
	}
	for _, m := range req.Messages {
		if last := &wire[len(wire)-1]; m.Role == User && last.Role == User { // many templates insist on turns
			last.Content += "\n\n" + m.Content
			continue
		}
		out := openAIMessage{Role: m.Role, Content: m.Content, CallID: m.CallID}
		if !req.without[thoughts] {
			out.Reasoning, out.Details = m.Reasoning, m.Thoughts
		}
		for _, call := range m.Calls {
			function := openai.FunctionCall{Name: call.Tool, Arguments: string(call.replayable())}
			out.Calls = append(out.Calls, openAICall{openai.ToolCall{ID: call.ID, Type: openai.ToolTypeFunction, Function: function}, call.Signature})
		}
		wire = append(wire, out)
	}
	return wire
}

// tolerant stands between the library and servers that are not quite OpenAI's.
// It adds fields to a request: the model's name too, by which the library would
// otherwise refuse requests that such a server takes. And it gives the library
// the event stream that it expects, from a server that answers with plain JSON
// too, and with its last line ended.
type tolerant struct {
	*exchange
	fields map[string]any
}

func (t tolerant) Do(req *http.Request) (*http.Response, error) {
	var fields map[string]json.RawMessage
	if err := json.NewDecoder(req.Body).Decode(&fields); err != nil {
		return nil, err
	}
	all := maps.Clone(t.fields)
	for name, value := range fields {
		if all[name] == nil {
			all[name] = value
		}
	}
	data, err := json.Marshal(all)
	if err != nil {
		return nil, err
	}
	req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
	req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(data)), int64(len(data))

	resp, err := t.exchange.Do(req)
	if err != nil {
		return nil, err
	}
	var body io.Reader = resp.Body
	if strings.HasPrefix(resp.Header.Get("Content-Type"), "application/json") {
		whole, err := io.ReadAll(body)
		if err != nil {
			_ = resp.Body.Close()
			return nil, err
		}
		if event := bytes.NewBufferString("data: "); json.Compact(event, whole) == nil {
			whole = append(event.Bytes(), "\ndata: [DONE]"...)
		}
		body = bytes.NewReader(whole)
	}
	resp.Body = listening{io.MultiReader(body, strings.NewReader("\n\ndata: "+endOfBody+"\n")), resp.Body, t.heard}
	return resp, nil
}

// endOfBody is the last chunk of every stream. The library stops at [DONE], so
// it is seen only if the server sent none.
const endOfBody = `{"assent":"end"}`
