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

type verbs = []card.Verb

func vetoBy(stage string) func(*card.Proposal) {
	return func(p *card.Proposal) {
		p.State, p.Verdicts = ledger.Vetoed, []ledger.Verdict{{By: stage, Reason: "it would do harm"}}
	}
}

// cardCases each change a pending proposal, and give the verbs that its card must then allow.
var cardCases = map[string]struct {
	change func(*card.Proposal)
	want   verbs
}{
	"pending":   {func(*card.Proposal) {}, verbs{card.Approve, card.Edit, card.Deny, card.Try}},
	"reviewing": {inState(ledger.Reviewing), verbs{card.Review, card.Override, card.Edit, card.Deny}},
	"held":      {inState(ledger.Held), verbs{card.Review, card.Override, card.Edit, card.Deny, card.Try}},
	"conflict":  {inState(ledger.Conflicted), verbs{card.Resolve, card.Redo, card.Deny}},
	"denied":    {inState(ledger.Denied), nil},

	"the critic's veto":    {vetoBy(ledger.Critic), verbs{card.Review, card.Override, card.Edit, card.Try}},
	"verify's veto":        {vetoBy(ledger.Verify), verbs{card.Review, card.Edit}},
	"the pre-check's veto": {vetoBy(ledger.Precheck), verbs{card.Edit}},
	"a veto that kept its change out of git": {func(p *card.Proposal) {
		vetoBy(ledger.Precheck)(p)
		p.LacksChange = true
	}, nil},

	"applied": {func(p *card.Proposal) {
		p.State, p.RestoredBy = ledger.Applied, 9
		p.Approval = &ledger.Approval{By: "Owner <o@example.com>", Via: "cli", Override: "read it", SignedBy: "key"}
	}, verbs{card.Revert}},
	"reverted": {func(p *card.Proposal) { p.State, p.RevertedBy = ledger.Applied, 8 }, nil},
	"revised":  {func(p *card.Proposal) { p.State, p.RevisedBy = ledger.Superseded, 8 }, nil},

	"with every warning and effect": {func(p *card.Proposal) {
		p.URLs, p.Revises, p.Reverts = []string{"https://a.example/", "https://b.example/"}, 5, 6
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
	}, verbs{card.Approve, card.Edit, card.Deny, card.Try}},
	"a conflict after reading the web": {func(p *card.Proposal) {
		p.State, p.Banners = ledger.Conflicted, []string{string(critic.WebContent)}
	}, verbs{card.Resolve, card.Deny}},

	"in a signed home": {
		func(p *card.Proposal) { p.NeedsSignature = true }, verbs{card.Approve, card.Edit, card.Deny, card.Try},
	},
	"in a guard's home": {func(p *card.Proposal) { p.HasAssistant = false }, verbs{card.Approve, card.Edit, card.Deny}},
	"in a follower":     {func(p *card.Proposal) { p.IsFollower = true }, verbs{card.Try}},
}

func inState(state ledger.State) func(*card.Proposal) {
	return func(p *card.Proposal) { p.State, p.Reason = state, "for a reason" }
}

// ExpectCards checks that a front end draws the card correctly, in every state of a proposal and every kind of home. It
// must show each row, even of an unknown kind, and offer exactly the allowed verbs that it supports.
func ExpectCards(t *testing.T, f FrontEnd) {
	for name, c := range cardCases {
		p := card.Proposal{HasAssistant: true, Summary: &ledger.Summary{
			ID: 7, State: ledger.Pending, Author: "assistant", Title: "Rhyme", Stakes: "high", Target: "main",
			Justification: "Asked <b>for</b> it\u202e.\ncritic: passed", Created: time.Now(),
			Commit: "c0ffee1234c0ffee", Findings: []ledger.Finding{},
			Files:    []ledger.FileStat{{Path: "playbooks/main.md", Status: "modified"}},
			Verdicts: []ledger.Verdict{{By: ledger.Precheck, Approve: true}},
		}}
		c.change(&p)
		shown := &proposals.Proposal{Summary: *p.Summary, NeedsSignature: p.NeedsSignature, Card: card.Of(p)}
		shown.Card.Rows = append(shown.Card.Rows, card.Row{Kind: "later", Label: "novel", Text: "a later row"})
		text, offered := f.Draw(shown)
		expectRows(t, name, shown.Card.Rows, text)

		var allowed, want verbs
		for _, a := range shown.Card.Actions {
			allowed = append(allowed, a.Verb)
			if slices.Contains(f.Verbs, a.Verb) && (a.Command == "" || f.CanSign) {
				want = append(want, a.Verb)
			}
		}
		if !slices.Equal(allowed, c.want) {
			t.Errorf("%s: the card allows %v, want %v", name, allowed, c.want)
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
