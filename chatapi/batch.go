package chatapi

import (
	"net/http"

	"assent/daemon/gate/proposals"
)

// A batchBody is that of both of the batch routes.
type batchBody struct {
	Proposals []proposals.Member `json:"proposals"`
	Override  string             `json:"override"`
}

type batchMember struct {
	Proposal *proposals.Proposal `json:"proposal"`
	Refusal  string              `json:"refusal,omitempty"`
}

func (s *server) members(outcomes []proposals.Outcome) []batchMember {
	members := make([]batchMember, len(outcomes))
	for i, o := range outcomes {
		if members[i].Proposal = o.Proposal; o.Refusal != nil {
			members[i].Refusal = s.Home.Mask(proposals.WithoutAdvice(o.Refusal))
		}
	}
	return members
}

func (s *server) planBatch(w http.ResponseWriter, r *http.Request) error {
	var body batchBody
	if err := decode(w, r, &body); err != nil {
		return err
	}
	v, err := s.Gate.View(r.Context())
	if err != nil {
		return err
	}
	request := proposals.Yes{Override: body.Override}.Request()
	diff, outcomes, err := v.Plan(r.Context(), proposals.IDs(body.Proposals), request)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, map[string]any{"diff": diff, "proposals": s.members(outcomes)})
}

func (s *server) approveBatch(w http.ResponseWriter, r *http.Request) error {
	var body batchBody
	if err := decode(w, r, &body); err != nil {
		return err
	}
	for _, m := range body.Proposals {
		if m.Digest == "" {
			return errNoDigest
		}
	}
	outcomes, err := s.Gate.ApproveAll(r.Context(), body.Proposals, proposals.Yes{Override: body.Override, Via: "http"})
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, map[string]any{"proposals": s.members(outcomes)})
}
