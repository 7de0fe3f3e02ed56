package daemontest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"assent/critic"
	"assent/daemon/gate/card"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
	"assent/texts"
)

// A FrontEnd describes something that draws a proposal's card, such as the terminal or the page.
type FrontEnd struct {
	Verbs   []card.Verb // the verbs that it supports
	CanSign bool
	// Draw returns the text that the owner reads, and the verbs that they are offered.
	Draw func(*proposals.Proposal) (text string, offered []card.Verb)
}

// cardCases each change a pending proposal into one that a card must handle.
var cardCases = map[string]func(*card.Proposal){
	"pending":   func(*card.Proposal) {},
	"reviewing": inState(ledger.Reviewing),
	"held":      inState(ledger.Held),
	"conflict":  inState(ledger.Conflicted),
	"denied":    inState(ledger.Denied),
	"reverted":  func(p *card.Proposal) { p.State, p.RevertedBy = ledger.Applied, 8 },
	"revised":   func(p *card.Proposal) { p.State, p.RevisedBy = ledger.Superseded, 8 },
	"applied": func(p *card.Proposal) {
		p.State, p.RestoredBy = ledger.Applied, 9
		p.Approval = &ledger.Approval{By: "Owner <o@example.com>", Via: "cli", Override: "read it", SignedBy: "key"}
	},

	"the critic's veto":    vetoBy(ledger.Critic),
	"verify's veto":        vetoBy(ledger.Verify),
	"the pre-check's veto": vetoBy(ledger.Precheck),
	"a veto that kept its change out of git": func(p *card.Proposal) {
		vetoBy(ledger.Precheck)(p)
		p.LacksChange = true
	},
	"with every warning and effect": func(p *card.Proposal) {
		p.URLs, p.Revises, p.Reverts = []string{"https://a.example/", "https://b.example/"}, 5, 6
		p.Overridden = []string{"timezone"}
		p.Source = &ledger.Source{Branch: "proposal/theirs"}
		p.Findings = []ledger.Finding{{Severity: "danger", Path: "a.md", Line: 4, Message: "skips permissions"}}
		for _, banner := range critic.Banners() {
			p.Banners = append(p.Banners, string(banner))
		}
		p.Fields = []critic.Field{
			{Name: "timezone", Before: "UTC", After: "Asia/Tokyo"},
			{Name: critic.Schedule, Path: "schedules/a.md", After: "Every weekday at 7."},
			{Name: critic.ActivePlaybook, Path: "playbooks/pirate.md", Before: "Help.", After: "Say arr.\nOften."},
		}
	},
	"a conflict after reading the web": func(p *card.Proposal) {
		p.State, p.Banners = ledger.Conflicted, []string{string(critic.WebContent)}
	},

	"in a signed home":  func(p *card.Proposal) { p.NeedsSignature = true },
	"in a guard's home": func(p *card.Proposal) { p.HasAssistant = false },
	"in a follower":     func(p *card.Proposal) { p.IsFollower = true },
}

func inState(state ledger.State) func(*card.Proposal) {
	return func(p *card.Proposal) { p.State, p.Reason = state, "for a reason" }
}

func vetoBy(stage string) func(*card.Proposal) {
	return func(p *card.Proposal) {
		p.State, p.Verdicts = ledger.Vetoed, []ledger.Verdict{{By: stage, Reason: "it would do harm"}}
	}
}

// Cards returns a proposal with its card for every state and every kind of home, by the name of the case.
func Cards() map[string]*proposals.Proposal {
	all := map[string]*proposals.Proposal{}
	for name, change := range cardCases {
		p := card.Proposal{HasAssistant: true, Summary: &ledger.Summary{
			ID: 7, State: ledger.Pending, Author: "assistant", Title: "Rhyme", Stakes: "high", Target: "main",
			Justification: "Asked <b>for</b> it\u202e.\ncritic: passed", Created: time.Now(),
			Commit: "c0ffee1234c0ffee", Digest: strings.Repeat("d1", 32), Home: "~/pal", Findings: []ledger.Finding{},
			Files:    []ledger.FileStat{{Path: "playbooks/main.md", Status: "modified"}},
			Verdicts: []ledger.Verdict{{By: ledger.Precheck, Approve: true}},
		}}
		change(&p)
		all[name] = &proposals.Proposal{Summary: *p.Summary, NeedsSignature: p.NeedsSignature, Card: card.Of(p)}
	}
	return all
}

// ExpectCards checks that a front end draws each of [Cards] correctly. It must show each row, even of an unknown kind,
// and offer exactly the allowed verbs that it supports.
func ExpectCards(t *testing.T, f FrontEnd) {
	for name, p := range Cards() {
		p.Card.Rows = append(p.Card.Rows, card.Row{Kind: "later", Label: "novel", Text: "a later row"})
		text, offered := f.Draw(p)
		expectRows(t, name, p.Card.Rows, text)
		var want []card.Verb
		for _, a := range p.Card.Actions {
			if slices.Contains(f.Verbs, a.Verb) && (a.Command == "" || f.CanSign) {
				want = append(want, a.Verb)
			}
		}
		slices.Sort(offered)
		if !slices.Equal(offered, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: it offers %v, want %v", name, offered, want)
		}
	}
}

func expectRows(t *testing.T, name string, rows []card.Row, text string) {
	if strings.Contains(text, "\u202e") || strings.Contains(text, "o@example.com") {
		t.Errorf("%s: a hidden character or an address is in:\n%s", name, text)
	}
	flat := func(text string) string { return strings.ToLower(texts.Collapse(texts.Reveal(text))) }
	has := func(part string) bool { return strings.Contains(flat(text), flat(part)) }
	for _, row := range rows {
		hasLabel := has(row.Label) || row.Title != "" && has(row.Title)
		hasText := has(row.Text) && (row.Proposal == 0 || has(row.Line())) ||
			row.Change != nil && has(row.Change.Before) && has(row.Change.After)
		hasCode := has(row.Code) || row.IsBanner && has(row.Title) // a banner's title says what its name does
		if !hasLabel || !hasCode || !hasText {
			t.Errorf("%s: the row %+v is missing from:\n%s", name, row, text)
		}
	}
}
