package proposals

import (
	"cmp"
	"strconv"

	"assent/gitops/private"
)

// asked is the person's last message to the agent that made a proposal. It stays out of git, and away from the critic
// and the agent's token.
type asked struct {
	Text string `json:"text"`
}

func (s *Service) askedFile(id int) private.File[asked] {
	return private.In[asked](s.home.Repo.Private(), private.GuardAsked, strconv.Itoa(id))
}

func (s *Service) saveAsked(id int, text string) {
	if text != "" {
		_ = s.askedFile(id).Write(asked{text}) // the proposal is whole without it
	}
}

// AddAsked gives proposals the message that led to each, in Asked and on the card. Call it only for the owner.
func (s *Service) AddAsked(all ...*Proposal) {
	for _, p := range all {
		if p.Place == "" || p.Asked != "" {
			continue
		}
		message, _ := s.askedFile(cmp.Or(p.Revises, p.ID)).Read() // a damaged one is left out
		if message.Text != "" {
			p.Asked, p.Card = message.Text, p.Card.WithAsked(message.Text)
		}
	}
}
