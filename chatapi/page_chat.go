package chatapi

import (
	"context"
	"net/http"

	"assent/daemon/assistant/agent"
)

// The page's routes for a chat. They answer at once, since the page has only one stream for all its chats.

// startTurn starts a turn that outlives the request, and returns its conversation's ID.
func (s *chatServer) startTurn(r *http.Request, body Message) (any, error) {
	body.Detach = true
	turn, err := s.assistant.Turns.Start(context.WithoutCancel(r.Context()), body.request())
	if err != nil {
		return nil, err
	}
	return map[string]string{"id": turn.Conversation}, nil
}

// turnSoFar returns the events that a conversation's latest turn has had after a given one. It waits for no more.
func (s *chatServer) turnSoFar(r *http.Request) (any, error) {
	after, err := queryInt(r, "after")
	if err != nil {
		return nil, err
	}
	turn, err := s.assistant.Turns.Attach(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	type numbered struct {
		ID   int         `json:"id"`
		Name string      `json:"name"`
		Data agent.Event `json:"data"`
	}
	events := []numbered{}
	ended, end := context.WithCancel(r.Context())
	end()
	for id, e := range turn.Events(ended, after) {
		events = append(events, numbered{id, e.Name(), e})
	}
	return events, nil
}
