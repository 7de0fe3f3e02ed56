package telegram

import (
	"encoding/json"
	"slices"
	"strings"
)

// A richNode is a block of a rich message, or a piece of its text. It has the fields of every such type that hold
// words, so a type that Telegram adds later loses only its style.
type richNode struct {
	Type       string              `json:"type"`
	Label      string              `json:"label"`
	HasBox     bool                `json:"has_checkbox"`
	IsChecked  bool                `json:"is_checked"`
	Emoji      string              `json:"alternative_text"`
	Expression string              `json:"expression"`
	URL        string              `json:"url"`
	Location   *location           `json:"location"`
	Summary    json.RawMessage     `json:"summary"`
	Text       json.RawMessage     `json:"text"`
	Button     json.RawMessage     `json:"button"`
	Blocks     []json.RawMessage   `json:"blocks"`
	Items      []json.RawMessage   `json:"items"`
	Buttons    []json.RawMessage   `json:"buttons"`
	Cells      [][]json.RawMessage `json:"cells"`
	Caption    json.RawMessage     `json:"caption"`
	Credit     json.RawMessage     `json:"credit"`
}

// rich returns the words of a rich message or of any part of one, and notes the media in it.
func (c *content) rich(data json.RawMessage) string {
	var text string
	var pieces []json.RawMessage
	var n richNode
	switch {
	case data == nil, json.Unmarshal(data, &text) == nil:
		return text
	case json.Unmarshal(data, &pieces) == nil:
		return strings.Join(c.richEach(pieces), "")
	case json.Unmarshal(data, &n) != nil:
		c.leftOut = append(c.leftOut, "a part that assent cannot read")
	}
	for _, kind := range media {
		if n.Type == kind[0] {
			c.leftOut = append(c.leftOut, kind[1])
		}
	}
	opener, closer := entity{Type: style(n.Type)}.marks()
	if n.URL != "" {
		opener, closer = entity{Type: "text_link", URL: n.URL}.marks()
	}
	lines := []string{c.rich(n.Summary), c.rich(n.Text) + c.rich(n.Button) + n.Emoji + n.Expression}
	lines = append(lines, c.richEach(slices.Concat(n.Blocks, n.Items, n.Buttons))...)
	for _, row := range n.Cells {
		lines = append(lines, "| "+strings.Join(c.richEach(row), " | ")+" |")
	}
	lines = append(lines, (&incoming{Location: n.Location}).attachedFacts()...)
	lines = append(lines, c.rich(n.Caption), c.rich(n.Credit))
	if n.HasBox {
		opener = checkBox(n.IsChecked)
	}
	if n.Label != "" {
		opener = n.Label + " " + opener
	}
	return opener + strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n") + closer
}

func (c *content) richEach(parts []json.RawMessage) (texts []string) {
	for _, part := range parts {
		texts = append(texts, c.rich(part))
	}
	return texts
}
