package telegram

import "assent/texts"

// A card reserves this much of its message for the footer, which says what the owner can do.
const (
	footerLength   = 600
	footerEntities = 10
)

// A cardBuilder builds a card from bold labels, each followed by text that may be a model's. It tracks whether anything
// was left out or masked, since the owner must not approve what they have not seen.
type cardBuilder struct {
	message
	mask     func(string) string
	isCut    bool // something did not fit, and was left out
	isMasked bool // content that the owner decides on looked like a secret, and was masked
}

func (b *Bot) newCardBuilder() *cardBuilder { return &cardBuilder{mask: b.daemon.Home.Mask} }

// line adds a label and its text, joined into one line so that the text cannot fake another label.
func (s *cardBuilder) line(label, text string) {
	if text = s.oneLine(text); text != "" {
		s.try(func(m *message) { s.label(m, label).add(plain, " ").inert(texts.Reveal(text)) })
	}
}

// exact adds content that the owner decides on, unchanged and in a code block.
func (s *cardBuilder) exact(label, lang, text string) {
	masked := s.mask(text)
	s.isMasked = s.isMasked || masked != text
	if len(masked) > 4*maxLength { // it cannot fit, so do not spend time on a large diff
		s.isCut = true
		return
	}
	s.try(func(m *message) { s.label(m, label).block(lang, texts.Reveal(masked)) })
}

// label starts a line with a label. Even that may be a model's text, since a tool can name a field after an argument.
func (s *cardBuilder) label(m *message, label string) *message {
	if m.length > 0 {
		m.add(plain, "\n")
	}
	label = texts.Reveal(s.oneLine(label)) + ":"
	if tappableWord().MatchString(label) {
		return m.add(code, label)
	}
	return m.add(bold, label)
}

func (s *cardBuilder) oneLine(text string) string { return texts.Collapse(s.mask(text)) }

// try keeps what add adds only if the card still fits in a message. Otherwise it sets isCut.
func (s *cardBuilder) try(add func(*message)) {
	longer := s.message
	add(&longer)
	if longer.length > maxLength-footerLength || len(longer.entities) > maxEntities-footerEntities {
		s.isCut = true
	} else {
		s.message = longer
	}
}

// footer adds assent's own words, in the space reserved for them.
func (s *cardBuilder) footer(words string) {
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
