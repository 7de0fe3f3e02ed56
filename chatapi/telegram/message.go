package telegram

import (
	"strings"
	"unicode/utf16"

	"assent/texts"
)

const (
	maxLength   = 4096 // of a message, in UTF-16 code units
	maxEntities = 100  // of a message; Telegram drops the rest
)

// A style is a type of Telegram's message entities.
type style string

const (
	plain         style = ""
	bold          style = "bold"
	strikethrough style = "strikethrough"
	code          style = "code"
	pre           style = "pre"

	// Only assent's own words get these two, so that a model cannot pass its words off as a card or a notice.
	label  style = "underline"
	italic style = "italic"
)

// A message is plain text with a separate list of styles. It is never parsed as markup, so nothing in the text can add
// a style or a hidden link.
type message struct {
	text     string
	length   int
	entities []entity
	buttons  []button
}

// add appends text unchanged. For text that assent did not write, use [message.inert] or [message.block].
func (m *message) add(s style, text string) *message {
	n := length(text)
	if s != plain && n > 0 {
		m.entities = append(m.entities, entity{Type: s, Offset: m.length, Length: n})
	}
	m.text, m.length = m.text+text, m.length+n
	return m
}

// tappableWord matches a word that Telegram might turn into a link, a mention or a command.
var tappableWord = texts.Pattern(`\S*(?:` +
	`\B[/@#][\pL\pN_]|` + // a command, a mention or a hashtag
	`\$[A-Z]|\+\d|` + // a cashtag or a phone number
	`:/|\S\.\pL[\pL\pM]|\d\.\d+\.\d` + // an address with a scheme, a host name or numbers
	`)\S*`)

// inert appends text in which nothing can be tapped. Telegram finds links, mentions and commands in plain text but not
// in code, so such words get the code style.
func (m *message) inert(text string) *message {
	done := 0
	for _, word := range tappableWord().FindAllStringIndex(text, -1) {
		m.add(plain, text[done:word[0]]).add(code, text[word[0]:word[1]])
		done = word[1]
	}
	return m.add(plain, text[done:])
}

// block appends text as a code block, so that none of it can be mistaken for a label.
func (m *message) block(lang, text string) {
	if text = strings.TrimSuffix(text, "\n"); text != "" {
		m.add(plain, "\n").add(pre, text)
		m.entities[len(m.entities)-1].Language = lang
	}
}

// button adds a button, whose press sends data back to the bot.
func (m *message) button(text, data string) { m.buttons = append(m.buttons, button{text, data}) }

// params returns the message as parameters for the Bot API.
func (m *message) params() params {
	// To make a link preview Telegram would fetch the URL, in which a model may have put private data.
	p := params{"text": m.text, "link_preview_options": params{"is_disabled": true}}
	if len(m.entities) > 0 {
		p["entities"] = m.entities
	}
	if len(m.buttons) > 0 {
		p["reply_markup"] = params{"inline_keyboard": [][]button{m.buttons}}
	}
	return p
}

// length returns text's length in UTF-16 code units, which is how Telegram counts.
func length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// prefix returns the longest start of text whose [length] is no more than most.
func prefix(text string, most int) string {
	for i, r := range text {
		if most -= utf16.RuneLen(r); most < 0 {
			return text[:i]
		}
	}
	return text
}

func shorten(text string, most int) string {
	if length(text) <= most {
		return text
	}
	return prefix(text, most-1) + "…"
}

// firstPart returns the start of text that fits a length. It ends at the end of a line or a word, where one is near.
func firstPart(text string, most int) string {
	part := prefix(text, most)
	for _, gap := range []string{"\n", " "} {
		if i := strings.LastIndex(part, gap); len(part) < len(text) && i > len(part)/2 {
			return part[:i+1]
		}
	}
	return part
}
