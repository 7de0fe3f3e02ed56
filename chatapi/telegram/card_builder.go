package telegram

import (
	"fmt"
	"slices"
	"strings"

	"assent/texts"
)

const (
	// A card reserves this much of its message for the footer, which says what the owner can do.
	footerLength   = 600
	footerEntities = 10
	// maxAbove is how many messages may come before a card, with what it has no room for.
	maxAbove = 12
)

// A cardBuilder builds a card from labels, each followed by text that may be a model's. What does not fit the card's
// own message goes into messages above it. It tracks whether anything was left out or masked, since the owner must not
// approve what they have not seen.
type cardBuilder struct {
	message
	name     string // begins each of the messages above
	above    []*message
	mask     func(string) string
	isCut    bool // something did not fit those either, and was left out
	isMasked bool // content that the owner decides on looked like a secret, and was masked
}

func (b *Bot) newCardBuilder(name string) *cardBuilder {
	return &cardBuilder{name: name, mask: b.daemon.Home.Mask}
}

// line adds a label and its text, joined into one line so that the text cannot fake another label.
func (s *cardBuilder) line(name, text string) {
	text = texts.Reveal(s.oneLine(text))
	if text != "" && !try(&s.message, func(m *message) { s.label(m, name).add(plain, " ").inert(text) }) {
		s.addAbove(name, "", text)
	}
}

// exact adds content that the owner decides on, unchanged and in a code block.
func (s *cardBuilder) exact(name, lang, text string) {
	masked := s.mask(text)
	s.isMasked = s.isMasked || masked != text
	if len(masked) > 4*maxLength*maxAbove { // it cannot fit, so do not spend time on a large diff
		s.isCut = true
		return
	}
	text = texts.Reveal(masked)
	if !try(&s.message, func(m *message) { s.label(m, name).block(lang, text) }) {
		s.addAbove(name, lang, text)
	}
}

// addAbove adds a label and its text to the messages above the card, in as many code blocks as it takes.
func (s *cardBuilder) addAbove(name, lang, text string) {
	const labelRoom = 300
	for isFirst := true; text != "" && !s.isCut; isFirst = false {
		part := firstPart(text, maxLength-footerLength-labelRoom)
		add := func(m *message) { s.label(m, name).block(lang, part) }
		if !isFirst || len(s.above) == 0 || !try(s.above[len(s.above)-1], add) {
			page := new(message).add(label, fmt.Sprintf("%s, part %d", s.name, len(s.above)+1))
			s.above = append(s.above, page)
			s.isCut = !try(page, add) || len(s.above) > maxAbove
		}
		text = text[len(part):]
	}
}

// pagesAbove returns the messages to send before the card. A card that cannot be shown whole has none.
func (s *cardBuilder) pagesAbove() []*message {
	if s.isCut {
		return nil
	}
	return s.above
}

// label starts a line with a label. Even that may be a model's text, since a tool can name a field after an argument.
func (s *cardBuilder) label(m *message, name string) *message {
	if m.length > 0 {
		m.add(plain, "\n")
	}
	name = texts.Reveal(s.oneLine(name)) + ":"
	if tappableWord().MatchString(name) {
		return m.add(code, name)
	}
	return m.add(label, name)
}

func (s *cardBuilder) oneLine(text string) string { return texts.Collapse(s.mask(text)) }

// try keeps what add adds to a message only if that still leaves room for a footer, and reports whether it does.
func try(m *message, add func(*message)) bool {
	longer := *m
	longer.entities = slices.Clone(m.entities)
	add(&longer)
	fits := longer.length <= maxLength-footerLength && len(longer.entities) <= maxEntities-footerEntities
	if fits {
		*m = longer
	}
	return fits
}

// footer adds assent's own words, in the space reserved for them.
func (s *cardBuilder) footer(words string) {
	if n := len(s.pagesAbove()); n > 0 {
		words = strings.TrimSpace(fmt.Sprintf("The rest of this is in the %s above. %s", texts.Count(n, "part"), words))
	}
	if room := maxLength - s.length - 2; words != "" && room > 0 {
		s.add(plain, "\n\n").add(italic, shorten(words, room))
	}
}

// whyIncomplete says why the card does not show everything, or returns "" if it does.
func (s *cardBuilder) whyIncomplete() string {
	switch {
	case s.isCut:
		return "This is too long to show whole"
	case s.isMasked:
		return "Part of this looks like a secret and is masked"
	}
	return ""
}
