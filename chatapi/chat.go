package chatapi

import (
	"context"
	"net/http"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/turns"
)

// A Message is the body of POST /chat.
type Message struct {
	Message        string `json:"message"`
	ConversationID string `json:"conversation_id"`
	Unattended     bool   `json:"unattended"`       // there is no person to ask for approval
	Detach         bool   `json:"detach,omitempty"` // keep the turn running if the connection drops
	Retry          bool   `json:"retry,omitempty"`  // answer the last message again; Message is then empty
	Piped          bool   `json:"piped,omitempty"`  // the message holds another program's output
}

func (m Message) request() turns.Request {
	req := turns.Request{Conversation: m.ConversationID, Message: m.Message, Retry: m.Retry, Piped: m.Piped}
	req.Watched = !m.Detach // such a turn ends when its client leaves
	if m.Unattended {
		req.Audience = consent.Away
	}
	return req
}

// An Answer is the body of POST /chat/approve.
type Answer struct {
	ConversationID string `json:"conversation_id"`
	Token          string `json:"token"`
	Approved       *bool  `json:"approved"`
	Reason         string `json:"reason"`
	Always         bool   `json:"always"`
}

func (s *chatServer) chat(w http.ResponseWriter, r *http.Request) error {
	var body Message
	if err := decode(w, r, &body); err != nil {
		return err
	}
	if body.Detach {
		turn, err := s.assistant.Turns.Start(context.WithoutCancel(r.Context()), body.request())
		if err == nil {
			s.follow(w, r, turn, 0)
		}
		return err
	}

	// This turn ends with its request, so its stream cannot be resumed and has no IDs.
	out := &stream{w: w}
	defer out.close()
	return Chat(r.Context(), s.assistant.Turns, body, func(e agent.Event) { out.send(0, e.Name(), e) })
}

// Chat does what [Remote.Chat] does, in this process. If ctx ends, so does the turn, and its last events still come.
func Chat(ctx context.Context, manager *turns.Manager, m Message, emit func(agent.Event)) error {
	if len(m.Message) > maxBody {
		return errTooLarge
	}
	turn, err := manager.Start(ctx, m.request())
	if err != nil {
		return err
	}
	for _, e := range turn.Events(context.WithoutCancel(ctx), 0) {
		emit(e)
	}
	return nil
}

// follow streams the turn's events that come after the given event ID, until the turn or the request ends.
func (s *chatServer) follow(w http.ResponseWriter, r *http.Request, turn *turns.Turn, after int) {
	out := &stream{w: w}
	defer out.close()
	out.open()
	for id, e := range turn.Events(r.Context(), after) {
		if _, asks := e.(agent.RequestEvent); asks && s.roleOf(r) != owner {
			return // the token was rotated after the stream began, so it must not get an approval token
		}
		if _, isDone := e.(agent.DoneEvent); isDone && r.Context().Err() == nil {
			_ = s.assistant.Turns.MarkRead(turn.Conversation) // if this fails, the reply only stays unread
		}
		out.send(id, e.Name(), e)
	}
}

func (s *chatServer) answer(r *http.Request, body Answer) (any, error) {
	if body.Approved == nil { // a missing answer must not count as a no, which would close the proposal
		return nil, unprocessablef("approved is needed, as true or false")
	}
	answer := consent.Answer{Approved: *body.Approved, Reason: body.Reason, Always: body.Always}
	p, err := s.assistant.Broker.Answer(r.Context(), body.ConversationID, body.Token, answer)
	if p == nil {
		return map[string]bool{"approved": *body.Approved}, err
	}
	return p, err
}
