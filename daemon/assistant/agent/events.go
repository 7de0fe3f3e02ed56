package agent

import (
	"encoding/json"
	"reflect"
	"time"

	"assent/daemon/assistant/tools"
	"assent/daemon/gate/proposals"
	"assent/daemon/llm"
	"assent/gitops"
)

// An Event is one thing that happens in a turn. Its JSON is part of the API.
type Event interface{ Name() string }

type (
	// A ConversationEvent opens a turn.
	ConversationEvent struct {
		ID     string      `json:"id"`
		Commit gitops.Hash `json:"commit"` // the version of the home that answers
		// From is how many of the conversation's messages came before this turn's.
		From    int    `json:"from"`
		Message string `json:"message,omitempty"` // the owner's message; a retry has none
	}
	// A NoticeEvent warns the owner of something. The turn goes on.
	NoticeEvent struct {
		Detail string `json:"detail"`
	}
	// A TextEvent is the next piece of the model's reply.
	TextEvent struct {
		Delta string `json:"delta"`
	}
	// A RetractEvent tells a front end to discard the text since the last call.
	// It was the model's reasoning, or it broke a rule and is written again.
	RetractEvent struct{}
	// A CallEvent says that a tool is being called.
	CallEvent struct {
		CallID    string `json:"call_id"`
		Tool      string `json:"tool"`
		Arguments any    `json:"arguments"` // JSON, or a string if the model sent invalid JSON
	}
	// A ProgressEvent names the slow step that a call has reached.
	ProgressEvent struct {
		CallID string `json:"call_id"`
		Detail string `json:"detail"`
	}
	// A RequestEvent asks the owner to approve a call. Its token is sent only to the owner.
	RequestEvent struct {
		CallEvent
		Token     string              `json:"token"`
		ExpiresAt time.Time           `json:"expires_at"`
		Caution   string              `json:"caution,omitempty"` // why this call asks even if the tool is allowed
		Proposal  *proposals.Proposal `json:"proposal,omitempty"`
		Card      *tools.Card         `json:"card,omitempty"` // if there is no proposal
	}
	// A ResultEvent says how a call ended.
	ResultEvent struct {
		CallID   string              `json:"call_id"`
		Tool     string              `json:"tool"`
		Status   tools.Status        `json:"status"`
		Content  string              `json:"content"`
		Proposal *proposals.Proposal `json:"proposal,omitempty"`
		URLs     []string            `json:"-"` // the web pages that the call read
	}
	// An ErrorEvent says why the turn ends early.
	ErrorEvent struct {
		Detail  string `json:"detail"`
		Stopped bool   `json:"stopped,omitempty"` // the owner ended it, and nothing went wrong
	}
	// A DoneEvent closes a turn.
	DoneEvent struct{}
)

func (ConversationEvent) Name() string { return "conversation" }
func (NoticeEvent) Name() string       { return "notice" }
func (TextEvent) Name() string         { return "text" }
func (RetractEvent) Name() string      { return "retract" }
func (CallEvent) Name() string         { return "tool_call" }
func (ProgressEvent) Name() string     { return "progress" }
func (RequestEvent) Name() string      { return "tool_request" }
func (ResultEvent) Name() string       { return "tool_result" }
func (ErrorEvent) Name() string        { return "error" }
func (DoneEvent) Name() string         { return "done" }

// NewCallEvent returns the event that announces a call.
func NewCallEvent(call llm.Call) CallEvent {
	if json.Valid([]byte(call.Arguments)) {
		return CallEvent{call.ID, call.Tool, json.RawMessage(call.Arguments)}
	}
	return CallEvent{call.ID, call.Tool, call.Arguments}
}

// ParseEvent decodes an event from its name and its JSON. It returns nil for an unknown name, which a newer daemon
// may send.
func ParseEvent(name string, data []byte) (Event, error) {
	for _, kind := range []Event{
		ConversationEvent{}, NoticeEvent{}, TextEvent{}, RetractEvent{},
		CallEvent{}, ProgressEvent{}, RequestEvent{}, ResultEvent{}, ErrorEvent{}, DoneEvent{},
	} {
		if kind.Name() == name {
			event := reflect.New(reflect.TypeOf(kind))
			err := json.Unmarshal(data, event.Interface())
			return event.Elem().Interface().(Event), err
		}
	}
	return nil, nil
}
