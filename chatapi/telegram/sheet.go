package telegram

import "assent/texts"

// A card leaves this much room for the lines under it, which say what can be done.
const (
	footLength   = 600
	footEntities = 10
)

// A sheet is a card that is being drawn: labels of assent's own in bold, each with
// text that may be a model's. It knows whether the owner will have seen all of it.
type sheet struct {
	message
	mask     func(string) string
	isCut    bool // something did not fit, and was left out
	isMasked bool // something that is decided on looks like a secret, and was hidden
}

func (b *Bot) newSheet() *sheet { return &sheet{mask: b.daemon.Home.Mask} }

// line adds a fact, on one line so that it cannot pass for two.
func (s *sheet) line(label, text string) {
	if text = s.oneLine(text); text != "" {
		s.try(func(m *message) { s.label(m, label).add(plain, " ").inert(texts.Reveal(text)) })
	}
}

// exact adds what the owner decides on, character for character.
func (s *sheet) exact(label, lang, text string) {
	masked := s.mask(text)
	s.isMasked = s.isMasked || masked != text
	if len(masked) > 4*maxLength { // which no message holds, so a large diff need not be read
		s.isCut = true
		return
	}
	s.try(func(m *message) { s.label(m, label).block(lang, texts.Reveal(masked)) })
}

// label begins a line. A tool may name a field after an argument, so even a label can be a model's.
func (s *sheet) label(m *message, label string) *message {
	if m.length > 0 {
		m.add(plain, "\n")
	}
	if label = texts.Reveal(s.oneLine(label)) + ":"; liveWord().MatchString(label) {
		return m.add(code, label)
	}
	return m.add(bold, label)
}

func (s *sheet) oneLine(text string) string { return texts.Collapse(s.mask(text)) }

// try adds all of something, or none of it.
func (s *sheet) try(add func(*message)) {
	longer := s.message
	add(&longer)
	if longer.length > maxLength-footLength || len(longer.entities) > maxEntities-footEntities {
		s.isCut = true
	} else {
		s.message = longer
	}
}

// foot adds words of assent's own, in the room that was left for them.
func (s *sheet) foot(words string) {
	if room := maxLength - s.length - 2; words != "" && room > 0 {
		s.add(plain, "\n\n").add(italic, shorten(words, room))
	}
}

// hidden says why the owner has not seen all of the card, or returns "".
func (s *sheet) hidden() string {
	switch {
	case s.isCut:
		return "This is too long to show whole"
	case s.isMasked:
		return "Part of this looks like a secret and is masked"
	}
	return ""
}
