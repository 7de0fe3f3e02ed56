package telegram

import (
	"cmp"
	"fmt"

	"assent/daemon/gate/card"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"
	"assent/texts"
)

// drawProposal returns a proposal's card and the verbs that should get a button.
func (b *Bot) drawProposal(p *proposals.Proposal, page string, hasChanged bool) (*cardBuilder, []card.Verb) {
	if p.Card.Reminder != nil {
		if s, buttons := b.drawReminder(p); s.whyIncomplete() == "" {
			return s, buttons
		}
	}
	s := b.newCardBuilder("Proposal " + p.Number())
	s.line(fmt.Sprintf("Proposal %s is %s", p.Number(), p.State), cmp.Or(p.Title, "untitled"))
	if hasChanged && p.State.IsOpen() {
		s.line("Changed", "it is not what this card first showed, so read it again")
	}
	for _, row := range p.Card.Rows {
		s.row(row)
	}
	s.exact("Diff", "diff", p.Diff)

	var buttons []card.Verb
	link := proposals.Link(page, p.ID)
	switch {
	case !p.State.IsOpen():
	case !p.Card.Offers(card.Approve):
		s.footer(p.Card.AdviceWithoutDigest() + "\n" + link)
	case p.NeedsSignature:
		command := p.Card.Command(card.Approve)
		if s.whyIncomplete() != "" { // without the digest, the command first shows the change
			command = p.Command("approve")
		}
		s.footer(fmt.Sprintf("A yes must be signed, so give it with `%s`.\n%s", command, link))
	case s.whyIncomplete() != "":
		s.footer(s.whyIncomplete() + ", so it cannot be approved here. Read it on the page:\n" + link)
	default:
		s.footer("")
		buttons = append(buttons, card.Approve)
	}
	if p.Card.Offers(card.Deny) {
		buttons = append(buttons, card.Deny)
	}
	return s, buttons
}

var (
	settingHeadings = map[ledger.State]string{
		ledger.Pending: "Set a reminder", ledger.Applied: "Reminder set", ledger.Denied: "Reminder not set",
	}
	cancellingHeadings = map[ledger.State]string{
		ledger.Pending: "Cancel a reminder", ledger.Applied: "Reminder cancelled", ledger.Denied: "Reminder kept",
	}
)

// drawReminder returns the short card of a plain reminder. It has one button, since words under it can say no.
func (b *Bot) drawReminder(p *proposals.Proposal) (*cardBuilder, []card.Verb) {
	s := b.newCardBuilder("Reminder")
	r, headings := p.Card.Reminder, settingHeadings
	if r.Cancels {
		headings = cancellingHeadings
	}
	s.line(headings[p.State], r.When)
	s.exact("It says", "", r.Message)
	if old := r.Replaces; old != nil {
		s.exact("In place of", "", old.When+"\n"+old.Message)
	}
	for _, row := range p.Card.Rows {
		if row.Kind == card.Warning {
			s.row(row)
		}
	}
	if p.State != ledger.Pending {
		return s, nil
	}
	s.footer("For a no, or another time, reply to this.")
	return s, []card.Verb{card.Approve}
}

func (s *cardBuilder) row(row card.Row) {
	name := texts.Capitalize(row.Label)
	switch {
	case row.IsExact:
		s.exact(name+" "+row.Code, "", row.Text)
	case row.Kind == card.Warning:
		s.line("⚠ "+name, row.Line())
	default:
		s.line(name, row.Line())
	}
}
