package chatapi

import (
	"cmp"
	"context"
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

// resolveCommit returns the commit whose hash starts with text, or "" if text is empty. name is for the error message.
func (s *server) resolveCommit(name, text string) (commit gitops.Hash, err error) {
	if commitName().MatchString(text) {
		commit, _ = s.Home.Repo.Resolve(text)
	}
	if commit == "" && text != "" {
		err = unprocessablef("%s must be the hash of a commit of this home, such as the one that /healthz gives", name)
	}
	return commit, err
}

var errNoDigest = unprocessablef("digest is needed: send that of the proposal as you reviewed it")

type proposalBody struct {
	Title         string               `json:"title"`
	Justification string               `json:"justification"`
	Files         []proposals.FileEdit `json:"files"`
	Base          string               `json:"base"`
	Place         string               `json:"place"`
}

func (s *server) propose(w http.ResponseWriter, r *http.Request) error {
	var body proposalBody
	if err := decode(w, r, &body); err != nil {
		return err
	}
	base, err := s.resolveCommit("base", body.Base)
	if err != nil {
		return err
	}
	req := proposals.Request{
		Tool: "http", Actor: ledger.Assistant, Title: body.Title, Justification: body.Justification,
		Place: body.Place,
	}
	if s.roleOf(r) == owner {
		req.Actor = s.Home.Owner()
	}
	if req.Edits, err = proposals.Edits(body.Files, base); err != nil {
		return err
	}
	p, err := s.Gate.Submit(r.Context(), req)
	return s.replyCreated(w, r, p, err)
}

func (s *server) replyCreated(w http.ResponseWriter, r *http.Request, p *proposals.Proposal, err error) error {
	if err != nil {
		return err
	}
	if p.ID != 0 {
		w.Header().Set("Location", fmt.Sprintf("/proposals/%d", p.ID))
	}
	return reply(w, http.StatusCreated, s.visibleTo(r, p))
}

func (s *server) listProposals(r *http.Request) (any, error) {
	pg, err := queryPage(r)
	if err != nil {
		return nil, err
	}
	q := audit.Query{Page: pg}
	for _, name := range queryList(r, "state") {
		state := ledger.State(name)
		switch {
		case name == "all":
		case name == "open":
			q.States = append(q.States, audit.OpenStates...)
		case slices.Contains(ledger.States, state):
			q.States = append(q.States, state)
		default:
			return nil, badRequestf("state is %.40q; it must be open, all, or one of %v", name, ledger.States)
		}
	}
	found, err := s.Audit.List(r.Context(), q)
	if s.roleOf(r) == owner {
		s.Gate.AddAsked(found...)
	}
	return map[string]any{"proposals": s.visibleTo(r, found)}, err
}

// onProposal is [withBody] for a function that also takes the number of the proposal that the path names.
func onProposal[Body any](handle func(*server, context.Context, int, Body) (any, error)) handler[*server] {
	return withBody(func(s *server, r *http.Request, body Body) (any, error) {
		id, err := s.Audit.Find(r.Context(), r.PathValue("id"))
		if err != nil {
			return nil, err
		}
		return handle(s, r.Context(), id, body)
	})
}

// The bodies of the routes that act on one proposal.
type (
	noBody     struct{}
	revertBody struct {
		Digest string `json:"digest"`
	}
	approveBody struct {
		Digest   string `json:"digest"`
		Override string `json:"override"`
	}
	denyBody struct {
		Reason string `json:"reason"`
	}
	tryBody struct {
		Message string `json:"message"`
	}
)

func (s *server) getProposal(r *http.Request) (any, error) {
	id, err := s.Audit.Find(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	p, err := s.Audit.Get(r.Context(), id)
	if err == nil && s.roleOf(r) == owner {
		s.Gate.AddAsked(p)
	}
	return s.visibleTo(r, p), err
}

func (s *server) approve(ctx context.Context, id int, body approveBody) (any, error) {
	if body.Digest == "" {
		return nil, errNoDigest
	}
	return s.Gate.Approve(ctx, id, proposals.Yes{Digest: body.Digest, Override: body.Override, Via: "http"})
}

func (s *server) deny(ctx context.Context, id int, body denyBody) (any, error) {
	return s.Gate.Deny(ctx, id, body.Reason, "http")
}

func (s *server) review(ctx context.Context, id int, _ noBody) (any, error) {
	return s.Gate.Review(ctx, id)
}

func (s *server) editable(ctx context.Context, id int, _ noBody) (any, error) {
	return s.Gate.Editable(ctx, id)
}

func (s *server) quotes(ctx context.Context, id int, _ noBody) (any, error) {
	p, err := s.Audit.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	quotes, err := s.Quotes(ctx, p)
	return map[string]any{"quotes": quotes}, err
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
	base, baseErr := s.resolveCommit("base", body.Base)
	edits, err := proposals.Edits(body.Files, "")
	if err := cmp.Or(findErr, baseErr, err); err != nil {
		return err
	}
	p, err := s.Gate.Revise(r.Context(), id, proposals.Revision{
		Digest: body.Digest, Base: base, Edits: edits, Title: body.Title, Justification: body.Justification,
	})
	return s.replyCreated(w, r, p, err)
}

func (s *server) planRevert(ctx context.Context, id int, _ noBody) (any, error) {
	diff, digest, err := s.Gate.PlanRevert(ctx, id)
	return map[string]string{"diff": diff, "digest": digest}, err
}

func (s *server) revert(ctx context.Context, id int, body revertBody) (any, error) {
	return s.Gate.Revert(ctx, id, proposals.Yes{Digest: body.Digest, Via: "http"})
}

func (s *chatServer) try(r *http.Request, body tryBody) (any, error) {
	id, err := s.Audit.Find(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return s.assistant.Agent.Try(r.Context(), id, body.Message)
}
