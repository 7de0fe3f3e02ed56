// Package llm talks to models. It speaks OpenAI's protocol and Anthropic's, runs
// llama-server, and finds a server where the settings name none.
package llm

import (
	"encoding/json"
	"strings"
	"time"
)

// The roles of a [Message].
const (
	User      = "user"
	Assistant = "assistant"
	Tool      = "tool"
)

// A Message is one step of a conversation.
type Message struct {
	Role      string `json:"role"`
	Content   string `json:"content"`
	Reasoning string `json:"reasoning,omitempty"` // some servers need it back
	Calls     []Call `json:"calls,omitempty"`
	CallID    string `json:"call_id,omitempty"` // the call that a tool's message answers
	// Thoughts are signed reasoning, which a server needs back for the rest of the
	// turn. They cannot be masked, so they are not stored.
	Thoughts []json.RawMessage `json:"-"`
	// Blocks are the whole message as Anthropic sent it, if it has signed reasoning.
	Blocks []json.RawMessage `json:"-"`
}

// AfterExamples returns a question that follows some others, each with its answer.
func AfterExamples(examples [][2]string, question string) (messages []Message) {
	for _, example := range examples {
		messages = append(messages,
			Message{Role: User, Content: example[0]}, Message{Role: Assistant, Content: example[1]})
	}
	return append(messages, Message{Role: User, Content: question})
}

// A Call is a model's request to run a tool.
type Call struct {
	ID        string          `json:"id"`
	Tool      string          `json:"tool"`
	Arguments string          `json:"arguments"` // meant to be JSON, and not always so
	Signature json.RawMessage `json:"-"`         // sent back and not stored, like Message.Thoughts
}

// replayable returns the call's arguments, or {} if they are not a JSON object. A server
// would reject every later request of a conversation that held those.
func (c Call) replayable() json.RawMessage {
	if !strings.HasPrefix(c.Arguments, "{") || !json.Valid([]byte(c.Arguments)) {
		return json.RawMessage("{}")
	}
	return json.RawMessage(c.Arguments)
}

// A ToolSpec tells a model what it may call.
type ToolSpec struct {
	Name, Description string
	Schema            json.RawMessage
}

// A Request is one call to a model.
type Request struct {
	System      string
	StableBytes int // how many bytes of System seldom change; 0 for all
	Messages    []Message
	Tools       []ToolSpec
	Temperature float64
	MaxTokens   int
	ThinkTokens int           // what MaxTokens is raised to for a model that reasons first; 0 for never
	Schema      string        // of the reply, where the server can enforce one
	IdleTimeout time.Duration // how long the server may send nothing; there is no limit in total
	Retry       bool          // ask again after a failure that may pass, even if the server does not say to
	NoReasoning bool          // a local model is asked not to reason first
	Odds        bool          // ask how likely each first token was
	OnText      func(delta string)
	Section     string // of assent.yaml, for an error to point to; "model" if empty

	quirks map[quirk]bool
	server Server
}

func (r Request) tools() []ToolSpec {
	if r.quirks[noTools] {
		return nil
	}
	return r.Tools
}

// A Reply is a model's whole answer.
type Reply struct {
	Message
	Model                     string
	OutOfTokens               bool
	BrokeOff                  bool               // the stream ended with no sign that the reply had
	NoTools                   bool               // the server would answer only without tools
	Odds                      map[string]float64 // of the likeliest first tokens, if they were asked for and given
	PromptTokens, ReplyTokens int
}

// Answer returns the reply's text, without any reasoning that came as part of it.
func (r Reply) Answer() string {
	text := strings.TrimSpace(r.Content)
	if _, after, hasEnded := strings.Cut(text, "</think>"); hasEnded {
		return strings.TrimSpace(after)
	} else if strings.HasPrefix(text, "<think>") {
		return ""
	}
	return text
}
