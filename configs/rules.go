package configs

import (
	"strings"

	"assent/texts"
)

// A Rule is an item of a list in a playbook.
type Rule struct {
	Lines string // as the file has them
	// Text is the item on one line, prefixed with its lead-in: the heading and the line that introduce its list.
	// Without the lead-in, an item under "Never do these" would read as an order.
	Text      string
	HasLeadIn bool // Text starts with such a prefix
}

// preferences is the heading of the list in a new home's playbook. It does not count as a lead-in.
const preferences = "The owner's preferences"

var (
	listItem = texts.Pattern(`^([-*+]|\d+[.)]) +`)
	heading  = texts.Pattern(`^#+ +(.*?)[ #:]*$`)
	// notRules matches fenced code blocks and HTML comments, whose list items are not rules.
	notRules = texts.Pattern("(?ms)^ {0,3}```.*?(?:^ {0,3}```[^\n]*|\\z)|^ {0,3}~~~.*?(?:^ {0,3}~~~[^\n]*|\\z)|" +
		`^ {0,3}<!--.*?(?:-->|\z)`)
)

// Rules returns the items of the playbook's lists. Paragraphs, fenced blocks and comments hold none.
func (p Playbook) Rules() []Rule {
	rules, _ := readRules(p.Instructions)
	return rules
}

// readRules returns the rules in text, and the lead-in that an item added at the end would have.
func readRules(text string) (rules []Rule, lead string) {
	var title, intro string
	for i, m := range Memories(notRules().ReplaceAllString(text, "")) {
		line := strings.TrimSpace(m.Lines)
		isFileTitle := i == 0 && strings.HasPrefix(line, "# ")
		switch named := heading().FindStringSubmatch(line); {
		case named != nil && (named[1] == preferences || isFileTitle):
			title, intro = "", ""
		case named != nil:
			title, intro = named[1]+": ", ""
		case listItem().MatchString(m.Lines):
			item := NewMemory(listItem().ReplaceAllString(m.Lines, "")).Text
			rules = append(rules, Rule{m.Lines, title + intro + item, title+intro != ""})
		case strings.HasSuffix(line, ":"):
			intro = m.Text + " "
		case line != "":
			intro = ""
		}
	}
	return rules, title + intro
}

// AddRule returns the edit that appends a rule to the playbook, under a new heading if the last list has a lead-in.
func (p Playbook) AddRule(text string) PlaybookEdit {
	if _, lead := readRules(p.Instructions); lead != "" {
		return PlaybookEdit{Append: "\n## " + preferences + "\n\n- " + text}
	}
	return PlaybookEdit{Append: "- " + text}
}

// With returns text as a list item with the same bullet or number as the rule.
func (r Rule) With(text string) string { return listItem().FindString(r.Lines) + text }
