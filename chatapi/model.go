package chatapi

import (
	"context"
	"net/http"

	"assent/daemon/llm"
	"assent/daemon/setup"
	"assent/gitops"
)

// Leads is the result of GET /model/leads.
type Leads struct {
	Leads []llm.Lead `json:"leads"`
}

// Saved is the result of POST /model.
type Saved struct {
	Commit gitops.Hash `json:"commit"`
}

func (s *chatServer) modelStatus(w http.ResponseWriter, r *http.Request) error {
	status, err := s.assistant.Agent.Model(r.Context())
	return replyOK(w, status, err)
}

func (s *chatServer) modelLeads(w http.ResponseWriter, _ *http.Request) error {
	return reply(w, http.StatusOK, Leads{llm.Leads()})
}

func (s *chatServer) listModels(w http.ResponseWriter, r *http.Request) error {
	return withChoice(w, r, s.assistant.Setup.List)
}

func (s *chatServer) tryModel(w http.ResponseWriter, r *http.Request) error {
	return withChoice(w, r, s.assistant.Setup.Try)
}

func (s *chatServer) saveModel(w http.ResponseWriter, r *http.Request) error {
	return withChoice(w, r, func(ctx context.Context, c setup.Choice) (Saved, error) {
		commit, err := s.assistant.Setup.Save(ctx, c)
		return Saved{commit}, err
	})
}

func withChoice[T any](
	w http.ResponseWriter, r *http.Request, do func(context.Context, setup.Choice) (T, error),
) error {
	var choice setup.Choice
	if err := decode(w, r, &choice); err != nil {
		return err
	}
	result, err := do(r.Context(), choice)
	return replyOK(w, result, err)
}
