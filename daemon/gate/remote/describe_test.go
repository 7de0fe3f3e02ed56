package remote_test

import (
	"strings"
	"testing"

	. "assent/daemon/daemontest"
	"assent/daemon/gate/card"
	"assent/daemon/gate/proposals"
	"assent/daemon/gate/remote"
	"assent/gitops/ledger"
)

func maskKey(text string) string { return strings.ReplaceAll(text, Key, "[masked]") }

func TestAPullRequestDrawsTheCard(t *testing.T) {
	t.Parallel()
	ExpectCards(t, FrontEnd{
		Verbs: []card.Verb{card.Approve, card.Deny},
		Draw: func(p *proposals.Proposal) (body string, offered []card.Verb) {
			body = remote.Describe(&p.Summary, p.Card, nil, maskKey)
			if strings.Contains(body, "\ncritic: passed") {
				t.Errorf("its author has forged a row:\n%s", body)
			}
			for verb, words := range map[card.Verb]string{card.Approve: "Merging it", card.Deny: "Closing it"} {
				if strings.Contains(body, words) {
					offered = append(offered, verb)
				}
			}
			return body, offered
		},
	})
}

func TestAPullRequestFitsGitHubsLimitAndHoldsNoSecret(t *testing.T) {
	t.Parallel()
	p := &ledger.Summary{ID: 7, State: ledger.Pending, Justification: "``` @all " + Key}
	for range 100 {
		p.Findings = append(p.Findings, ledger.Finding{Severity: "notice", Message: strings.Repeat("é", 9000)})
	}
	body := remote.Describe(p, card.Of(card.Proposal{Summary: p}), nil, maskKey)
	Mentions(t, body, "more rows", "assent show 7", "''' @all [masked]")
	if len(body) > 60_000 {
		t.Errorf("it has %d bytes", len(body))
	}
}
