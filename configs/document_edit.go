package configs

import (
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"

	"assent/texts"

	"go.yaml.in/yaml/v3"
)

// setKey returns YAML text with the dotted key name set to value, and no other line changed. Encoding the parsed
// document again would drop blank lines and re-indent, so the parser is used only to find the key. The result is
// parsed again, and is accepted only if no other key has changed.
func setKey(text, name string, value any, isSection func(string) bool) (string, error) {
	doc, err := parseSmallDocument(texts.Terminated(text), isSection)
	if err != nil {
		return "", err
	}
	want := doc.values(isSection)
	if old, ok := want[name]; ok && old == valueText(value) {
		return text, nil
	}
	want[name] = valueText(value)
	for _, form := range spellings(value) {
		edited := doc.splice(name, form)
		if after, err := parseDocument(edited, isSection); err == nil && maps.Equal(after.values(isSection), want) {
			return edited, nil
		}
	}
	return "", fmt.Errorf("%s cannot be changed alone, as the file is laid out; the owner has to edit it by hand", name)
}

// values returns the value of every key that is not a section, as text that can be compared.
func (d *document) values(isSection func(string) bool) map[string]string {
	values := map[string]string{}
	for _, e := range d.entries {
		value := followAlias(e.value)
		var decoded any
		switch {
		case isSection(e.name):
		case value.Kind == yaml.ScalarNode && !isNull(value):
			values[e.name] = value.Value
		case value.Decode(&decoded) == nil:
			values[e.name] = valueText(decoded)
		}
	}
	return values
}

func valueText(value any) string {
	if s, ok := value.(string); ok {
		return s
	}
	return quoted(value)
}

// quoted writes value as JSON, which is also YAML and fits on one line anywhere.
func quoted(value any) string {
	var out strings.Builder
	if err := texts.WriteJSON(&out, value, ""); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// A spelling is one way to write a value in YAML: head goes on the line of the key, and body on the lines below.
type spelling struct{ head, body string }

// spellings lists the ways to write value, the most readable first.
func spellings(value any) []spelling {
	safe := spelling{head: quoted(value)}
	s, ok := value.(string)
	switch {
	case !ok:
		return []spelling{safe}
	case !strings.Contains(s, "\n"):
		return []spelling{{head: s}, safe}
	case strings.HasSuffix(s, "\n"):
		return []spelling{{"|", s}, safe}
	}
	return []spelling{{"|-", s}, safe}
}

// below returns the body, indented to go under a key that starts in the given column.
func (s spelling) below(column int) string {
	var out strings.Builder
	for line := range strings.Lines(texts.Terminated(s.body)) {
		if line != "\n" {
			out.WriteString(strings.Repeat(" ", column+1))
		}
		out.WriteString(line)
	}
	return out.String()
}

// splice returns the text with the key name set to form. It adds the key, and its section, if they are missing.
func (d *document) splice(name string, form spelling) string {
	if e, ok := d.byName[name]; ok {
		return d.replace(e, form)
	}
	section, leaf, nested := strings.Cut(name, ".")
	parent, hasParent := d.byName[section]
	switch {
	case hasParent && parent.value.Style&yaml.FlowStyle != 0:
		return d.insertInFlow(parent.value, leaf, form)
	case d.root != nil && d.root.Style&yaml.FlowStyle != 0:
		return d.insertInFlow(d.root, name, form)
	case hasParent && parent.value.Kind == yaml.MappingNode:
		return d.insert(d.blockEnd(parent), parent.value.Content[0].Column, leaf, form)
	case hasParent && parent.value.Value == "":
		return d.insert(d.blockEnd(parent), parent.key.Column+2, leaf, form)
	}
	column := 1
	if d.root != nil {
		column = d.root.Content[0].Column
	}
	end := len(d.text)
	if marker := closingMarker().FindStringIndex(d.text); marker != nil && d.root != nil {
		end = marker[0]
	}
	if nested && !hasParent {
		heading := strings.Repeat(" ", column-1) + section + ":\n"
		opened := document{text: d.text[:end] + heading + d.text[end:]}
		return opened.insert(end+len(heading), column+2, leaf, form)
	}
	return d.insert(end, column, name, form)
}

var closingMarker = texts.Pattern(`(?m)^(?:---|\.\.\.)\s*\z`)

func (d *document) insert(at, column int, key string, form spelling) string {
	line := strings.Repeat(" ", column-1) + key + ": " + form.head + "\n"
	return d.text[:at] + line + form.below(column) + d.text[at:]
}

// insertInFlow adds a key to a mapping that is written in braces.
func (d *document) insertInFlow(mapping *yaml.Node, key string, form spelling) string {
	at := min(d.offset(mapping)+1, len(d.text))
	pair := key + ": " + form.head
	if len(mapping.Content) > 0 {
		pair += ", "
	}
	return d.text[:at] + pair + d.text[at:]
}

// replace returns the text with an entry's value replaced by form. A comment on the same line is kept.
func (d *document) replace(e entry, form spelling) string {
	start := d.offset(e.value)
	end := start + scalarLength(d.text[start:], e.value)
	rest := d.lineEnd(end)
	comment := strings.TrimSuffix(d.text[end:rest], "\n")
	isBlock := e.value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
	switch {
	case isBlock:
		rest = max(rest, d.blockEnd(e))
	case end == start && !isNull(e.value) && !e.inFlow:
		comment, rest = "", max(rest, d.blockEnd(e))
	}
	head := d.text[:start]
	if strings.HasSuffix(head, ":") {
		head += " "
	}
	return head + form.head + comment + "\n" + form.below(e.key.Column) + d.text[rest:]
}

// scalarLength returns how many bytes at the start of text belong to the value n: all of a quoted or one-line value,
// only the header of a block scalar, and 0 for anything else.
func scalarLength(text string, n *yaml.Node) int {
	switch {
	case n.Kind == yaml.AliasNode:
		return min(len("*"+n.Value), len(text))
	case n.Kind != yaml.ScalarNode:
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return len(text) - len(strings.TrimLeft(text, "|>+-0123456789"))
	case n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		for i := 1; i < len(text); i++ {
			if text[0] == '"' && text[i] == '\\' || text[0] == '\'' && strings.HasPrefix(text[i:], "''") {
				i++
			} else if text[i] == text[0] {
				return i + 1
			}
		}
	case strings.HasPrefix(text, n.Value):
		return len(n.Value)
	}
	return 0
}

// blockEnd returns the offset after the last line that is indented under e.
func (d *document) blockEnd(e entry) int {
	end := d.lineEnd(d.offset(e.key))
	at := end
	for line := range strings.Lines(d.text[end:]) {
		at += len(line)
		content := strings.TrimLeft(line, " ")
		switch {
		case strings.TrimSpace(content) == "":
		case len(line)-len(content) >= e.key.Column:
			end = at
		case content[0] != '#':
			return end
		}
	}
	return end
}

// lineEnd returns the offset after the line that holds offset at.
func (d *document) lineEnd(at int) int {
	if i := strings.IndexByte(d.text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(d.text)
}

// offset returns a node's position in the text in bytes. The parser's columns count characters.
func (d *document) offset(n *yaml.Node) int {
	at := 0
	for range n.Line - 1 {
		at = d.lineEnd(at)
	}
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[at:])
		at += size
	}
	return at
}
