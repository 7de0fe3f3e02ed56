package configs

import (
	"regexp"
	"strings"
)

// A Rule is an item of a list in a playbook.
type Rule struct {
	Lines string // as the file has them
	// Text is the item on one line, after the heading and the line that lead into its list. Without
	// those, an item under "Never do these" would read as an order.
	Text      string
	HasLeadIn bool // there is such a heading or line
}

// preferences heads the starter's list, and says nothing about its items.
const preferences = "The owner's preferences"

var (
	listItem = regexp.MustCompile(`^([-*+]|\d+[.)]) +`)
	heading  = regexp.MustCompile(`^#+ +(.*?)[ #:]*$`)
	// notRules matches what only shows text: a fenced block, or a comment.
	notRules = regexp.MustCompile("(?ms)^ {0,3}```.*?(?:^ {0,3}```[^\n]*|\\z)|^ {0,3}~~~.*?(?:^ {0,3}~~~[^\n]*|\\z)|" +
		`^ {0,3}<!--.*?(?:-->|\z)`)
)

// Rules returns the items of the playbook's lists. Paragraphs, fenced blocks and comments hold none.
func (p Playbook) Rules() []Rule {
	rules, _ := readRules(p.Instructions)
	return rules
}

// readRules also returns what would lead into an item that is added at the end.
func readRules(text string) (rules []Rule, lead string) {
	var title, intro string
	for i, m := range Memories(notRules.ReplaceAllString(text, "")) {
		line := strings.TrimSpace(m.Lines)
		isFileTitle := i == 0 && strings.HasPrefix(line, "# ")
		switch named := heading.FindStringSubmatch(line); {
		case named != nil && (named[1] == preferences || isFileTitle):
			title, intro = "", ""
		case named != nil:
			title, intro = named[1]+": ", ""
		case listItem.MatchString(m.Lines):
			item := NewMemory(listItem.ReplaceAllString(m.Lines, "")).Text
			rules = append(rules, Rule{m.Lines, title + intro + item, title+intro != ""})
		case strings.HasSuffix(line, ":"):
			intro = m.Text + " "
		case line != "":
			intro = ""
		}
	}
	return rules, title + intro
}

// AddRule returns the edit that adds a rule at the end of the playbook. It starts a new list if the last has a lead.
func (p Playbook) AddRule(text string) PlaybookEdit {
	if _, lead := readRules(p.Instructions); lead != "" {
		return PlaybookEdit{Append: "\n## " + preferences + "\n\n- " + text}
	}
	return PlaybookEdit{Append: "- " + text}
}

// With returns the rule's lines with other words, and the same bullet.
func (r Rule) With(text string) string { return listItem.FindString(r.Lines) + text }
