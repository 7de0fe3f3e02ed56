package telegram

import (
	"cmp"
	"fmt"

	"assent/daemon/gate/card"
	"assent/daemon/gate/proposals"
	"assent/texts"
)

// drawProposal returns a proposal's card and the verbs that should get a button.
func (b *Bot) drawProposal(p *proposals.Proposal, page string, hasChanged bool) (*cardBuilder, []card.Verb) {
	s := b.newCardBuilder("Proposal " + p.Number())
	s.line(fmt.Sprintf("Proposal %s is %s", p.Number(), p.State), cmp.Or(p.Title, "untitled"))
	if hasChanged && p.State.IsOpen() {
		s.line("Changed", "it is not what this card first showed, so read it again")
	}
	for _, row := range p.Card.Rows {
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
	s.exact("Diff", "diff", p.Diff)

	var buttons []card.Verb
	link := proposals.Link(page, p.ID)
	switch {
	case !p.State.IsOpen():
	case !p.Card.Offers(card.Approve):
		s.footer(p.Card.Advice + "\n" + link)
	case p.NeedsSignature:
		s.footer(fmt.Sprintf("A yes must be signed, so give it with `assent approve %s`.\n%s", p.Number(), link))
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
