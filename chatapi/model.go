package chatapi

import (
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

func (s *chatServer) modelStatus(r *http.Request) (any, error) {
	return s.assistant.Agent.Model(r.Context())
}

func (s *chatServer) modelLeads(*http.Request) (any, error) { return Leads{llm.Leads()}, nil }

func (s *chatServer) listModels(r *http.Request, c setup.Choice) (any, error) {
	return s.assistant.Setup.List(r.Context(), c)
}

func (s *chatServer) tryModel(r *http.Request, c setup.Choice) (any, error) {
	return s.assistant.Setup.Try(r.Context(), c)
}

func (s *chatServer) saveModel(r *http.Request, c setup.Choice) (any, error) {
	commit, err := s.assistant.Setup.Save(r.Context(), c)
	return Saved{commit}, err
}
