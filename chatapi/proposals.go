package chatapi

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"assent/daemon/gate/audit"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

var commitName = texts.Pattern(`^[0-9a-fA-F]{7,40}$`)

// commit reads the field or parameter of that name, which is the hash of a commit or empty.
func (s *server) commit(name, text string) (commit gitops.Hash, err error) {
	if commitName().MatchString(text) {
		commit, _ = s.Home.Repo.Resolve(text)
	}
	if commit == "" && text != "" {
		err = problemf(http.StatusUnprocessableEntity,
			"%s must be the hash of a commit of this home, such as the one that /healthz gives", name)
	}
	return commit, err
}

var errNoDigest = problemf(http.StatusUnprocessableEntity,
	"digest is needed: send that of the proposal as you reviewed it")

type proposalBody struct {
	Title         string               `json:"title"`
	Justification string               `json:"justification"`
	Files         []proposals.FileEdit `json:"files"`
	Base          string               `json:"base"`
}

func (s *server) propose(w http.ResponseWriter, r *http.Request) error {
	var body proposalBody
	if err := decode(w, r, &body); err != nil {
		return err
	}
	base, err := s.commit("base", body.Base)
	if err != nil {
		return err
	}
	req := proposals.Request{
		Tool: "http", Actor: ledger.Assistant, Title: body.Title, Justification: body.Justification,
	}
	if s.roleOf(r) == owner {
		req.Actor = s.Home.Owner()
	}
	if req.Edits, err = proposals.Edits(body.Files, base); err != nil {
		return err
	}
	p, err := s.Gate.Submit(r.Context(), req)
	return replyCreated(w, p, err)
}

func replyCreated(w http.ResponseWriter, p *proposals.Proposal, err error) error {
	if err != nil {
		return err
	}
	if p.ID != 0 {
		w.Header().Set("Location", fmt.Sprintf("/proposals/%d", p.ID))
	}
	return reply(w, http.StatusCreated, p)
}

func (s *server) listProposals(w http.ResponseWriter, r *http.Request) error {
	var q audit.Query
	var err error
	if q.Page, err = page(r); err != nil {
		return err
	}
	for _, name := range list(r, "state") {
		switch state := ledger.State(name); {
		case name == "all":
		case name == "open":
			q.States = append(q.States, audit.OpenStates...)
		case slices.Contains(ledger.States, state):
			q.States = append(q.States, state)
		default:
			return badRequestf("state is %.40q; it must be open, all, or one of %v", name, ledger.States)
		}
	}
	found, err := s.Audit.List(r.Context(), q)
	return replyOK(w, map[string]any{"proposals": found}, err)
}

// act reads a body, does something to the proposal in the path, and replies with the result.
func (s *server) act(w http.ResponseWriter, r *http.Request, body any, do func(id int) (any, error)) error {
	if err := decode(w, r, body); err != nil {
		return err
	}
	id, err := s.Audit.Find(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	result, err := do(id)
	return replyOK(w, result, err)
}

func (s *server) getProposal(w http.ResponseWriter, r *http.Request) error {
	return s.act(w, r, &struct{}{}, func(id int) (any, error) { return s.Audit.Get(r.Context(), id) })
}

func (s *server) approve(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Digest   string `json:"digest"`
		Override string `json:"override"`
	}
	return s.act(w, r, &body, func(id int) (any, error) {
		if body.Digest == "" {
			return nil, unprocessablef("digest is needed: send that of the proposal as you reviewed it")
		}
		return s.Gate.Approve(r.Context(), id, proposals.Yes{Digest: body.Digest, Override: body.Override, Via: "http"})
	})
}

func (s *server) deny(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Reason string `json:"reason"`
	}
	return s.act(w, r, &body, func(id int) (any, error) { return s.Gate.Deny(r.Context(), id, body.Reason, "http") })
}

func (s *server) review(w http.ResponseWriter, r *http.Request) error {
	return s.act(w, r, &struct{}{}, func(id int) (any, error) { return s.Gate.Review(r.Context(), id) })
}

func (s *server) editable(w http.ResponseWriter, r *http.Request) error {
	return s.act(w, r, &struct{}{}, func(id int) (any, error) {
		v, err := s.Gate.View(r.Context())
		if err != nil {
			return nil, err
		}
		return v.Editable(r.Context(), id)
	})
}

func (s *server) quotes(w http.ResponseWriter, r *http.Request) error {
	return s.act(w, r, &struct{}{}, func(id int) (any, error) {
		p, err := s.Audit.Get(r.Context(), id)
		if err != nil {
			return nil, err
		}
		quotes, err := s.Quotes(r.Context(), p)
		return map[string]any{"quotes": quotes}, err
	})
}

func (s *server) revise(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		proposalBody
		Digest string `json:"digest"`
	}
	if err := decode(w, r, &body); err != nil {
		return err
	} else if body.Digest == "" {
		return errNoDigest
	}
	id, findErr := s.Audit.Find(r.Context(), r.PathValue("id"))
	base, baseErr := s.commit("base", body.Base)
	edits, err := proposals.Edits(body.Files, "")
	if err := cmp.Or(findErr, baseErr, err); err != nil {
		return err
	}
	p, err := s.Gate.Revise(r.Context(), id, proposals.Revision{
		Digest: body.Digest, Base: base, Edits: edits, Title: body.Title, Justification: body.Justification,
	})
	return replyCreated(w, p, err)
}

func (s *server) planRevert(w http.ResponseWriter, r *http.Request) error {
	return s.act(w, r, &struct{}{}, func(id int) (any, error) {
		diff, digest, err := s.Gate.PlanRevert(r.Context(), id)
		return map[string]string{"diff": diff, "digest": digest}, err
	})
}

func (s *server) revert(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Digest string `json:"digest"`
	}
	return s.act(w, r, &body, func(id int) (any, error) {
		return s.Gate.Revert(r.Context(), id, proposals.Yes{Digest: body.Digest, Via: "http"})
	})
}

func (s *chatServer) try(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Message string `json:"message"`
	}
	return s.act(w, r, &body, func(id int) (any, error) {
		return s.assistant.Agent.Try(r.Context(), id, body.Message)
	})
}
