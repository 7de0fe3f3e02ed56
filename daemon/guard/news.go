package guard

import (
	"context"
	"fmt"
	"slices"

	"assent/daemon/guard/hooks"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/gitops/private"
)

// pendingNews is what the hook has yet to tell one agent in one work tree.
type pendingNews struct {
	Ledger      gitops.Hash `json:"ledger"`  // the ledger's tip when Waiting was last checked
	Waiting     []int       `json:"waiting"` // the agent's open proposals
	Undelivered string      `json:"unsaid"`
}

func (w *workTree) pendingNewsFile(agent *hooks.Adapter) private.File[pendingNews] {
	return private.In[pendingNews](w.Own(), private.GuardPending, agent.Name)
}

func (w *workTree) pendingNews(agent *hooks.Adapter) pendingNews {
	p, _ := w.pendingNewsFile(agent).Read() // an error loses only a message, and never a proposal
	return p
}

// expectNews arranges that the agent is told when the proposal in o is decided.
func (t *lockedTree) expectNews(agent *hooks.Adapter, o Outcome) error {
	if o.Proposal == nil {
		return nil
	}
	p := t.pendingNews(agent)
	if id := o.Proposal.ID; !o.Proposal.State.IsOpen() { // the reply to this call already says so
		p.Waiting = without(p.Waiting, []int{id})
	} else if !slices.Contains(p.Waiting, id) {
		p.Waiting = append(p.Waiting, id)
	}
	return t.pendingNewsFile(agent).Write(p)
}

// saveForLater stores a message for an agent that ignores the hook's reply after a tool.
func (w *workTree) saveForLater(agent *hooks.Adapter, message string) {
	if message != "" {
		p := w.pendingNews(agent)
		p.Undelivered = join(p.Undelivered, message)
		_ = w.pendingNewsFile(agent).Write(p) // an error loses only the message
	}
}

// news returns the saved messages and new decisions for the calling agent, and marks them as delivered.
// While the ledger has not changed, it costs only two small file reads.
func (w *workTree) news(ctx context.Context, call *hookCall) string {
	p := w.pendingNews(call.agent)
	if p.Undelivered == "" && (len(p.Waiting) == 0 || p.Ledger == w.Resolve(ctx, gitops.Ref(ledger.Branch))) {
		return ""
	}
	t, err := w.openAndLock(ctx, call.open)
	if err != nil {
		return "" // the next hook call tries again
	}
	defer t.close()
	v, err := t.Gate.View(ctx)
	if err != nil {
		return ""
	}
	p = w.pendingNews(call.agent)
	news := p.Undelivered
	p.Waiting = slices.DeleteFunc(p.Waiting, func(id int) bool {
		r, err := v.Ledger.Record(id)
		if err == nil {
			news = join(news, decisionMessage(&r.Summary))
		}
		return err != nil || !r.State.IsOpen()
	})
	p.Ledger, p.Undelivered = v.Ledger.Tip(), ""
	if err := w.pendingNewsFile(call.agent).Write(p); err != nil {
		return ""
	}
	return news
}

func decisionMessage(p *ledger.Summary) string {
	switch {
	case p.State == ledger.Denied:
		return denialMessage(p)
	case p.State == ledger.Applied:
		return fmt.Sprintf("The owner has approved your proposal %d (%s), and it is now committed.", p.ID, p.Title)
	case p.State == ledger.Vetoed:
		return fmt.Sprintf("Your proposal %d (%s) was vetoed: %s", p.ID, p.Title, p.Reason)
	case p.RevisedBy != 0:
		return fmt.Sprintf("The owner has replaced your proposal %d (%s) with a version of their own.", p.ID, p.Title)
	}
	return ""
}
