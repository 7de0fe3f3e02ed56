package llm

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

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
	ReasoningContent string            `json:"reasoning_content"`
	ToolCalls        []callDelta       `json:"tool_calls"`
	Details          []json.RawMessage `json:"reasoning_details"`
}

type callDelta struct {
	Index    *int
	ID       string
	Extra    json.RawMessage `json:"extra_content"`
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
	signature json.RawMessage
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
		var inner struct{ Code any }
		_ = json.Unmarshal(c.Error, &inner) // it may be only text
		return errorIn(inner.Code, messageIn(c.Error))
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
	g.reply.Thoughts = append(g.reply.Thoughts, d.Details...)
	if g.text.WriteString(d.Content); d.Content != "" && g.onText != nil {
		g.onText(d.Content)
	}
	for _, part := range d.ToolCalls {
		call := g.callFor(part)
		call.id, call.tool = cmp.Or(call.id, part.ID), cmp.Or(call.tool, part.Function.Name)
		if len(part.Extra) > 0 {
			call.signature = part.Extra
		}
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
		g.reply.Calls = append(g.reply.Calls, Call{call.id, call.tool, cmp.Or(strings.TrimSpace(arguments), "{}"), call.signature})
	}
	return g.reply
}

// NewCallID returns an ID for a call. Nine letters and digits suit every server.
func NewCallID() string { return rand.Text()[:9] }
