package telegram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// A content is what a message holds.
type content struct {
	text    string   // all that can be put in words
	leftOut []string // the parts that cannot, such as "a photo"
}

// media names the parts of a message, or of a rich message's block, that are not text.
var media = [][2]string{
	{"live_photo", "a live photo"}, {"photo", "a photo"}, {"animation", "an animation"}, {"document", "a file"},
	{"video", "a video"}, {"video_note", "a video message"}, {"voice", "a voice note"}, {"voice_note", "a voice note"},
	{"audio", "a sound file"}, {"story", "a story"}, {"paid_media", "paid media"}, {"game", "a game"},
	{"invoice", "an invoice"}, {"giveaway", "a giveaway"},
}

// isEvent reports whether a message only tells of something that happened to the chat, and holds no words.
func (m *incoming) isEvent() bool {
	for name := range m.fields {
		if strings.Contains(name, "forum_topic_") || slices.Contains([]string{
			"pinned_message", "message_auto_delete_timer_changed", "write_access_allowed", "chat_background_set",
		}, name) {
			return true
		}
	}
	return false
}

// content returns everything that a message holds, apart from what it replies to.
func (m *incoming) content() content {
	var c content
	lines := []string{withMarks(m.Text, m.Entities), withMarks(m.Caption, m.CaptionEntities), c.rich(m.Rich)}
	lines = append(lines, m.attachedFacts()...)
	for _, kind := range media {
		if m.fields[kind[0]] != nil {
			c.leftOut = append(c.leftOut, kind[1])
			break // an animation is also sent as a document, and a live photo as a photo
		}
	}
	c.text = strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
	if c.text == "" && c.leftOut == nil {
		c.leftOut = []string{"a kind of message that assent does not know"}
	}
	return c
}

// withGaps returns the text, with a note of what is missing from it.
func (c content) withGaps() string {
	if c.leftOut == nil {
		return c.text
	}
	return strings.TrimSpace(c.text + "\n(With it came " + c.missing() + ", which you were not given.)")
}

func (c content) missing() string { return strings.Join(slices.Compact(slices.Clone(c.leftOut)), ", ") }

// attachedFacts puts a message's place, contact, poll, checklist, dice or sticker in words.
func (m *incoming) attachedFacts() (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	if v := m.Venue; v != nil {
		add("(Place: %s, %s)", v.Title, v.Address)
	}
	if l := m.Location; l != nil {
		add("(Location: latitude %v, longitude %v)", l.Latitude, l.Longitude)
	}
	if c := m.Contact; c != nil {
		add("(Contact: %s)", strings.TrimSpace(fmt.Sprintf("%s %s, %s\n%s", c.FirstName, c.LastName, c.Phone, c.VCard)))
	}
	if p := m.Poll; p != nil {
		add("(Poll: %s)", strings.TrimSpace(p.Question+" "+p.Description))
		for _, option := range p.Options {
			add("- %s (votes: %d)", option.Text, option.Votes)
		}
	}
	if list := m.Checklist; list != nil {
		add("(Checklist: %s)", list.Title)
		for _, task := range list.Tasks {
			add("- %s%s", checkBox(task.CompletedAt != 0), task.Text)
		}
	}
	if d := m.Dice; d != nil {
		add("(Throw of %s: %d)", d.Emoji, d.Value)
	}
	if s := m.Sticker; s != nil {
		add("(Sticker: %s)", cmp.Or(s.Emoji, "a picture"))
	}
	return lines
}

func checkBox(isChecked bool) string {
	if isChecked {
		return "[x] "
	}
	return "[ ] "
}

// withMarks returns text with Markdown for the entities that carry meaning. The app has taken out the marks that the
// owner typed, and a link's address is not in the text at all.
func withMarks(text string, entities []entity) string {
	units := utf16.Encode([]rune(text))
	marks := make([]string, len(units)+1) // what goes before each unit
	closers := make([]string, len(units)+1)
	for _, e := range entities {
		end := e.Offset + e.Length
		if e.Offset < 0 || e.Length < 1 || end > len(units) || e.Offset == 0 && text[0] == '/' {
			continue // a command that was copied as code is still one
		}
		opener, closer := e.marks()
		marks[e.Offset] += opener
		closers[end] = closer + closers[end]
	}
	var marked []uint16
	for i := range marks {
		marked = append(marked, utf16.Encode([]rune(closers[i]+marks[i]))...)
		marked = append(marked, units[i:min(i+1, len(units))]...)
	}
	return string(utf16.Decode(marked))
}

func (e entity) marks() (opener, closer string) {
	switch e.Type {
	case "text_link":
		return "[", "](" + e.URL + ")"
	case strikethrough:
		return "~~", "~~"
	case code:
		return "`", "`"
	case pre:
		return "```" + e.Language + "\n", "\n```"
	case "blockquote", "expandable_blockquote":
		return "“", "”"
	}
	return "", ""
}
