package chatapi

import (
	"net/http"
	"slices"

	"assent/daemon/gate/proposals"
)

// A batchBody is the request body of /batch/plan and /batch/approve.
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
		members[i].Proposal = o.Proposal
		if o.Refusal != nil {
			members[i].Refusal = s.Home.Mask(proposals.WithoutAdvice(o.Refusal))
		}
	}
	return members
}

func (s *server) planBatch(r *http.Request, body batchBody) (any, error) {
	request := proposals.Yes{Override: body.Override}.Request()
	diff, outcomes, err := s.Gate.Plan(r.Context(), proposals.IDs(body.Proposals), request)
	return map[string]any{"diff": diff, "proposals": s.members(outcomes)}, err
}

func (s *server) approveBatch(r *http.Request, body batchBody) (any, error) {
	if slices.ContainsFunc(body.Proposals, func(m proposals.Member) bool { return m.Digest == "" }) {
		return nil, errNoDigest
	}
	outcomes, err := s.Gate.ApproveAll(r.Context(), body.Proposals, proposals.Yes{Override: body.Override, Via: "http"})
	return map[string]any{"proposals": s.members(outcomes)}, err
}
