package chatapi

import (
	"net/http"

	"assent/daemon/agent"
)

// A Message is the body of POST /chat.
type Message struct {
	Message        string `json:"message"`
	ConversationID string `json:"conversation_id"`
	Unattended     bool   `json:"unattended"` // nobody is there to be asked
}

// An Answer is the body of POST /chat/approve.
type Answer struct {
	ConversationID string `json:"conversation_id"`
	Token          string `json:"token"`
	Approved       *bool  `json:"approved"`
	Reason         string `json:"reason"`
	Always         bool   `json:"always"`
}

func (s *server) chat(w http.ResponseWriter, r *http.Request) error {
	var body Message
	if err := decode(w, r, &body); err != nil {
		return err
	}
	audience := agent.Present
	if body.Unattended {
		audience = agent.Away
	}
	events := &stream{w: w}
	defer events.close()
	return s.Agent.Chat(r.Context(), body.ConversationID, body.Message, audience, func(e agent.Event) { events.send(0, e.Name(), e) })
}

func (s *server) modelStatus(w http.ResponseWriter, r *http.Request) error {
	status, err := s.Agent.Model(r.Context())
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, status)
}

func (s *server) answer(w http.ResponseWriter, r *http.Request) error {
	var body Answer
	if err := decode(w, r, &body); err != nil {
		return err
	}
	if body.Approved == nil { // a missing answer is not a no, which would close the proposal
		return problemf(http.StatusUnprocessableEntity, "approved is needed, as true or false")
	}
	p, err := s.Agent.Answer(r.Context(), body.ConversationID, body.Token, agent.Answer{Approved: *body.Approved, Reason: body.Reason, Always: body.Always})
	if err != nil {
		return err
	} else if p == nil {
		return reply(w, http.StatusOK, map[string]bool{"approved": *body.Approved})
	}
	return reply(w, http.StatusOK, p)
}

func (s *server) listConversations(w http.ResponseWriter, r *http.Request) error {
	n, err := limit(r)
	if err != nil {
		return err
	}
	list, err := s.Agent.Conversations.List(n, r.URL.Query().Get("before"))
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, map[string]any{"conversations": list})
}

func (s *server) getConversation(w http.ResponseWriter, r *http.Request) error {
	busy := s.Agent.IsBusy(r.PathValue("id")) // first, so that one which is not busy is whole
	c, err := s.Agent.Conversations.Get(r.PathValue("id"))
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, struct {
		*agent.Conversation
		Busy bool `json:"busy"`
	}{c, busy})
}
