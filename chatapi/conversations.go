package chatapi

import (
	"net/http"

	"assent/daemon/assistant/turns"
)

func (s *server) listConversations(w http.ResponseWriter, r *http.Request) error {
	n, err := limit(r)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	list, err := s.Turns.List(turns.Query{Limit: n, Before: query.Get("before"), Text: query.Get("text")})
	return replyOK(w, map[string]any{"conversations": list}, err)
}

func (s *server) getConversation(w http.ResponseWriter, r *http.Request) error {
	c, err := s.Turns.Get(r.PathValue("id"))
	return replyOK(w, c, err)
}

func (s *server) renameConversation(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Title string `json:"title"`
	}
	if err := decode(w, r, &body); err != nil {
		return err
	}
	heading, err := s.Turns.Rename(r.PathValue("id"), body.Title)
	return replyOK(w, heading, err)
}

func (s *server) deleteConversation(w http.ResponseWriter, r *http.Request) error {
	err := s.Turns.Delete(r.Context(), r.PathValue("id"))
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *server) attach(w http.ResponseWriter, r *http.Request) error {
	after, _, err := lastEventID(r)
	if err != nil {
		return err
	}
	turn, err := s.Turns.Attach(r.Context(), r.PathValue("id"))
	if err == nil {
		s.follow(w, r, turn, after)
	}
	return err
}

func (s *server) cancel(w http.ResponseWriter, r *http.Request) error {
	cancelled, err := s.Turns.Cancel(r.Context(), r.PathValue("id"))
	return replyOK(w, map[string]bool{"cancelled": cancelled}, err)
}
