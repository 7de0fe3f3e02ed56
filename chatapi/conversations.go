package chatapi

import (
	"net/http"

	"assent/daemon/assistant/turns"
)

func (s *chatServer) listConversations(w http.ResponseWriter, r *http.Request) error {
	n, err := limit(r)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	list, err := s.assistant.Turns.List(turns.Query{Limit: n, Before: query.Get("before"), Text: query.Get("text")})
	return replyOK(w, map[string]any{"conversations": list}, err)
}

func (s *chatServer) getConversation(w http.ResponseWriter, r *http.Request) error {
	c, err := s.assistant.Turns.Get(r.PathValue("id"))
	return replyOK(w, c, err)
}

func (s *chatServer) renameConversation(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Title string `json:"title"`
	}
	if err := decode(w, r, &body); err != nil {
		return err
	}
	heading, err := s.assistant.Turns.Rename(r.PathValue("id"), body.Title)
	return replyOK(w, heading, err)
}

func (s *chatServer) deleteConversation(w http.ResponseWriter, r *http.Request) error {
	err := s.assistant.Turns.Delete(r.Context(), r.PathValue("id"))
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *chatServer) attach(w http.ResponseWriter, r *http.Request) error {
	after, _, err := lastEventID(r)
	if err != nil {
		return err
	}
	turn, err := s.assistant.Turns.Attach(r.Context(), r.PathValue("id"))
	if err == nil {
		s.follow(w, r, turn, after)
	}
	return err
}

func (s *chatServer) cancel(w http.ResponseWriter, r *http.Request) error {
	cancelled, err := s.assistant.Turns.Cancel(r.Context(), r.PathValue("id"))
	return replyOK(w, map[string]bool{"cancelled": cancelled}, err)
}
