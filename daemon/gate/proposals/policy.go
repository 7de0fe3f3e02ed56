package proposals

import (
	"context"
	"slices"

	"assent/configs"
	"assent/daemon/gate/change"
	"assent/gitops/ledger"
)

// RememberTool is the one tool whose proposals can be applied unasked.
const RememberTool = "remember"

// ForgetTitle is the title of a proposal to forget, and so the subject of its commit. It does not repeat the fact.
const ForgetTitle = "Forget a memory"

// ApproveByPolicy applies an added memory with no person's yes. It is the only
// such way, so it checks every condition itself, by main's settings.
func (s *Service) ApproveByPolicy(ctx context.Context, id int, digest string) (*Proposal, error) {
	return s.Approve(ctx, id, Yes{Digest: digest, Via: ledger.Policy, byPolicy: true})
}

func (v *View) isAllowedMemory(p *proposal) bool {
	if len(p.changes) != 1 || !slices.Contains([]string{configs.MemoryPath, configs.PinnedPath}, p.changes[0].Path) {
		return false
	}
	_, isAppend := change.Appended(p.changes[0])
	onlyAdds := isAppend || !p.changes[0].Old.Exists()
	// A banner says that its conversation read the web, or that a critic that was due gave no verdict.
	return onlyAdds && p.Tool == RememberTool && len(p.Banners)+len(p.Findings) == 0 &&
		v.Version.Config.Settings.PolicyOf(RememberTool) == configs.Allow
}
