package llm

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// alwaysStream gives the client library the event stream that it expects: from
// a server that answers with plain JSON too, and with its last line ended.
type alwaysStream struct{}

// maxReply bounds what a server can make the daemon hold.
const maxReply = 64 << 20

func (alwaysStream) Do(req *http.Request) (*http.Response, error) {
	resp, err := sendPatiently(req)
	if err != nil || resp.StatusCode != http.StatusOK {
		return resp, err
	}
	body := io.LimitReader(resp.Body, maxReply)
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
	resp.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(body, strings.NewReader("\n\ndata: "+endOfBody+"\n")), resp.Body}
	return resp, nil
}

// endOfBody is the last chunk of every stream. The library stops at [DONE], so
// it is seen only if the server sent none.
const endOfBody = `{"assent":"end"}`

// sendPatiently waits, twice at most, for a server that says when to come back.
func sendPatiently(req *http.Request) (*http.Response, error) {
	for tries := 1; ; tries++ {
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			return nil, err
		}
		seconds, unsaid := strconv.Atoi(resp.Header.Get("Retry-After"))
		busy := resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode == http.StatusServiceUnavailable
		if !busy || unsaid != nil || seconds > 30 || tries == 3 {
			return resp, nil
		}
		_ = resp.Body.Close()
		select {
		case <-time.After(time.Duration(seconds) * time.Second):
		case <-req.Context().Done():
			return nil, req.Context().Err()
		}
		if req.Body, err = req.GetBody(); err != nil {
			return nil, err
		}
	}
}

// A chunk is looser than the library's own type, because servers are.
type chunk struct {
	Error   json.RawMessage
	Choices []struct {
		Delta, Message delta
		FinishReason   string `json:"finish_reason"`
	}
	Usage *struct {
		Prompt     int `json:"prompt_tokens"`
		Completion int `json:"completion_tokens"`
	}
}

type delta struct {
	Content          string
	ReasoningContent string      `json:"reasoning_content"`
	ToolCalls        []callDelta `json:"tool_calls"`
}

type callDelta struct {
	Index    *int
	ID       string
	Function struct {
		Name      string
		Arguments json.RawMessage
	}
}

// A gatherer puts a reply together from its chunks.
type gatherer struct {
	reply           Reply
	onText          func(string)
	chunks          int
	finished        bool
	text, reasoning strings.Builder
	calls           []*partialCall
}

type partialCall struct {
	index     int
	id, tool  string
	arguments strings.Builder
}

func (g *gatherer) add(data []byte) error {
	var c chunk
	if len(data) == 0 || string(data) == endOfBody {
		g.reply.BrokeOff = len(data) > 0 && !g.finished
		return nil
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return fmt.Errorf("it sent %.100q, which is not a chat completion: %w", data, err)
	}
	if len(c.Error) > 0 && string(c.Error) != "null" {
		return fmt.Errorf("it sent the error %.500s", c.Error)
	}
	if c.Usage != nil {
		g.reply.PromptTokens, g.reply.ReplyTokens = c.Usage.Prompt, c.Usage.Completion
	}
	if len(c.Choices) == 0 {
		return nil
	}
	g.chunks++
	choice := c.Choices[0]
	g.reply.OutOfTokens = g.reply.OutOfTokens || choice.FinishReason == "length"
	g.finished = g.finished || choice.FinishReason != ""
	g.addDelta(choice.Delta)
	if g.chunks == 1 {
		g.addDelta(choice.Message)
	}
	return nil
}

func (g *gatherer) addDelta(d delta) {
	g.reasoning.WriteString(d.ReasoningContent)
	if g.text.WriteString(d.Content); d.Content != "" && g.onText != nil {
		g.onText(d.Content)
	}
	for _, part := range d.ToolCalls {
		call := g.callFor(part)
		call.id, call.tool = cmp.Or(call.id, part.ID), cmp.Or(call.tool, part.Function.Name)
		var text string
		if json.Unmarshal(part.Function.Arguments, &text) != nil {
			text = string(part.Function.Arguments) // an object, where a string is due
		}
		call.arguments.WriteString(text)
	}
}

// callFor finds the call that a part continues, or starts one. Servers leave out
// the index, or give 0 to every call, so a new ID or a second name starts one too.
func (g *gatherer) callFor(part callDelta) *partialCall {
	for _, call := range slices.Backward(g.calls) {
		if part.Index != nil && *part.Index != call.index {
			continue
		}
		otherID := part.ID != "" && call.id != "" && part.ID != call.id
		if part.Function.Name == "" || !otherID && (call.tool == "" || !json.Valid([]byte(call.arguments.String())) && call.tool == part.Function.Name) {
			return call
		}
		break
	}
	call := &partialCall{}
	if part.Index != nil {
		call.index = *part.Index
	}
	g.calls = append(g.calls, call)
	return call
}

func (g *gatherer) finish() Reply {
	g.reply.Content, g.reply.Reasoning = g.text.String(), g.reasoning.String()
	for _, call := range g.calls {
		if call.id == "" || slices.ContainsFunc(g.reply.Calls, func(c Call) bool { return c.ID == call.id }) {
			call.id = NewCallID()
		}
		arguments := call.arguments.String()
		var inner string
		if json.Unmarshal([]byte(arguments), &inner) == nil { // encoded twice
			arguments = inner
		}
		g.reply.Calls = append(g.reply.Calls, Call{call.id, call.tool, cmp.Or(strings.TrimSpace(arguments), "{}")})
	}
	return g.reply
}

// NewCallID returns an ID for a call. Nine letters and digits suit every server.
func NewCallID() string { return rand.Text()[:9] }
