package reflection

import (
	"context"
	"slices"
	"time"

	"assent/daemon/gate/proposals"
	"assent/gitops/private"
)

// The state is what runs hand on to each other, outside git. It points at the
// owner's words and holds none of them, so they go when their conversation is deleted.
type state struct {
	Read        map[string]int `json:"read"`        // how many messages of each conversation
	Corrections []correction   `json:"corrections"` // those that have been made only once
	Grounds     []grounds      `json:"grounds"`
	// Doubted are the memories that a run has proposed to replace. The ledger keeps no words of a denied one.
	Doubted []string `json:"doubted,omitempty"`
}

// A Source is one message of the owner's.
type Source struct {
	Conversation string `json:"conversation"`
	Message      int    `json:"message"` // its place among the conversation's messages, from 0
}

type correction struct {
	Source
	Rule string `json:"rule"`
}

// The grounds of a proposal are stored before it has a number, so they go by its justification.
type grounds struct {
	Justification string   `json:"justification"`
	Sources       []Source `json:"sources"`
}

func (r *Reflector) file() private.File[state] {
	return private.In[state](r.Home.Repo.Private(), private.Reflection)
}

// A Quote is what the owner said that led to a proposal. It is read from its
// conversation each time, so no model can have put words into it.
type Quote struct {
	Source
	Time time.Time `json:"time"`
	Text string    `json:"text"`
}

func (r *Reflector) quote(s Source) (Quote, bool) {
	c, err := r.Conversations.Get(s.Conversation)
	if err != nil || s.Message < 0 || s.Message >= len(c.Messages) {
		return Quote{}, false
	}
	q := Quote{s, c.Messages[s.Message].Time, ownWords(c.Messages[s.Message])}
	return q, q.Text != ""
}

// Quotes returns the words behind one of reflection's proposals, or behind the owner's
// version of one. They are for the owner alone. Those of a deleted conversation are gone.
func (r *Reflector) Quotes(ctx context.Context, p *proposals.Proposal) (quotes []Quote, err error) {
	for p.Revises != 0 {
		if p, err = r.Audit.Get(ctx, p.Revises); err != nil {
			return nil, err
		}
	}
	if quotes = []Quote{}; p.Tool != Tool {
		return quotes, nil
	}
	s, err := r.file().Read()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(s.Grounds, func(g grounds) bool { return g.Justification == p.Justification })
	if i < 0 {
		return quotes, nil
	}
	for _, source := range s.Grounds[i].Sources {
		if q, isThere := r.quote(source); isThere {
			quotes = append(quotes, q)
		}
	}
	return quotes, nil
}
