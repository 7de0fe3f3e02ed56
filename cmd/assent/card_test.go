package main

import (
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/card"
	"assent/daemon/gate/proposals"
)

func TestTheTerminalDrawsTheCard(t *testing.T) {
	t.Parallel()
	ExpectCards(t, FrontEnd{
		Verbs:   []card.Verb{card.Approve, card.Review, card.Override, card.Edit, card.Resolve, card.Deny},
		CanSign: true,
		Draw: func(p *proposals.Proposal) (_ string, offered []card.Verb) {
			var out strings.Builder
			(&console{out: &out, err: &out}).printProposal(p)
			if strings.Contains(out.String(), "\ncritic:") || strings.Contains(out.String(), "\n  critic:") {
				t.Errorf("its author has forged a row:\n%s", &out)
			}
			for _, ch := range choicesFor(p.Card) {
				if ch.needs != "" {
					offered = append(offered, ch.needs)
				}
			}
			return out.String(), offered
		},
	})
}
