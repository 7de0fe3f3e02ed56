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

// A mailbox is what one agent in one work tree is waiting to hear.
type mailbox struct {
	Ledger  gitops.Hash `json:"ledger"` // as it was when the proposals were last looked at
	Waiting []int       `json:"waiting"`
	Unsaid  string      `json:"unsaid"`
}

func (s *site) mailboxFile(agent *hooks.Adapter) private.File[mailbox] {
	return private.In[mailbox](s.Own(), private.GuardPending, agent.Name)
}

func (s *site) mailbox(agent *hooks.Adapter) mailbox {
	box, _ := s.mailboxFile(agent).Read() // the owner has the proposals either way
	return box
}

// expectNews has the agent told what becomes of a proposal.
func (d *desk) expectNews(agent *hooks.Adapter, o Outcome) error {
	box := d.mailbox(agent)
	if p := o.Proposal; p == nil || !p.State.IsOpen() {
		// It has just been told of this one.
		box.Waiting = slices.DeleteFunc(box.Waiting, func(id int) bool { return p != nil && id == p.ID })
	} else if !slices.Contains(box.Waiting, p.ID) {
		box.Waiting = append(box.Waiting, p.ID)
	}
	return d.mailboxFile(agent).Write(box)
}

// saveForLater keeps words for an agent that cannot be told them now.
func (s *site) saveForLater(agent *hooks.Adapter, words string) {
	if words != "" {
		box := s.mailbox(agent)
		box.Unsaid = join(box.Unsaid, words)
		_ = s.mailboxFile(agent).Write(box) // the owner has the proposal either way
	}
}

// news returns what the agent has yet to hear, once. While the ledger stands still, that costs two small reads.
func (s *site) news(ctx context.Context, agent *hooks.Adapter) string {
	box := s.mailbox(agent)
	if box.Unsaid == "" && (len(box.Waiting) == 0 || box.Ledger == s.Resolve(ctx, gitops.Ref(ledger.Branch))) {
		return ""
	}
	d, err := s.openDesk(ctx)
	if err != nil {
		return "" // it is tried again at the next call
	}
	defer d.close()
	v, err := d.Gate.View(ctx)
	if err != nil {
		return ""
	}
	box = s.mailbox(agent)
	news := box.Unsaid
	box.Waiting = slices.DeleteFunc(box.Waiting, func(id int) bool {
		r, err := v.Ledger.Record(id)
		if err == nil {
			news = join(news, fateOf(&r.Summary))
		}
		return err != nil || !r.State.IsOpen()
	})
	if box.Ledger, box.Unsaid = v.Ledger.Tip(), ""; s.mailboxFile(agent).Write(box) != nil {
		return ""
	}
	return news
}

func fateOf(p *ledger.Summary) string {
	switch {
	case p.State == ledger.Denied:
		return denial(p)
	case p.State == ledger.Applied:
		return fmt.Sprintf("The owner has approved your proposal %d (%s), and it is now committed.", p.ID, p.Title)
	case p.State == ledger.Vetoed:
		return fmt.Sprintf("Your proposal %d (%s) was vetoed: %s", p.ID, p.Title, p.Reason)
	case p.RevisedBy != 0:
		return fmt.Sprintf("The owner has replaced your proposal %d (%s) with a version of their own.", p.ID, p.Title)
	}
	return ""
}
