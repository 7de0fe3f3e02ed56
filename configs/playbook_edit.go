package configs

import (
	"fmt"
	"strings"

	"assent/texts"
)

// A PlaybookEdit is a partial change to a playbook. All that it does not mention is kept, including front matter.
type PlaybookEdit struct {
	Description  string        `json:"description,omitempty"`
	Instructions string        `json:"instructions,omitempty"` // replaces everything after the front matter
	Replace      []Replacement `json:"replace,omitempty"`
	Append       string        `json:"append,omitempty"`
}

// IsZero reports whether the edit changes nothing. Blank fields count as unset, since models often send them.
func (e PlaybookEdit) IsZero() bool {
	return isBlank(e.Description) && isBlank(e.Instructions) && isBlank(e.Append) && len(e.Replace) == 0
}

// Rewrites reports whether the edit discards the instructions that are there.
func (e PlaybookEdit) Rewrites() bool { return !isBlank(e.Instructions) }

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// Apply returns a playbook's text after the edit. Both texts are in the form that [texts.Plain] gives.
func (e PlaybookEdit) Apply(text string) (string, error) {
	var err error
	if e.Rewrites() {
		if text, err = withInstructions(text, texts.Plain([]byte(e.Instructions))); err != nil {
			return "", err
		}
	}
	if text, err = Replace(text, e.Replace); err != nil {
		return "", err
	}
	if !isBlank(e.Append) {
		text = texts.Append(text, texts.Plain([]byte(e.Append)))
	}
	if !isBlank(e.Description) {
		return withDescription(text, strings.TrimSpace(e.Description))
	}
	return text, nil
}

func withInstructions(text, instructions string) (string, error) {
	old, _ := splitFrontMatter(text) // front matter that never ends is replaced with the rest
	given, err := splitFrontMatter(instructions)
	if err != nil {
		given = markdown{body: instructions}
	}
	// Models often send the front matter back too. Merging avoids a second copy, and keeps the keys they left out.
	if old.open == "" {
		old.open, old.front, old.end = given.open, given.front, given.end
	} else if old.front, err = mergeFrontMatter(old.front, given.front); err != nil {
		return "", err
	}
	gap := old.body[:len(old.body)-len(strings.TrimLeft(old.body, "\n"))]
	body := texts.Terminated(strings.TrimLeft(given.body, "\n"))
	return old.open + old.front + texts.Terminated(old.end) + gap + body, nil
}

// maxMergedKeys bounds the work of one merge, since the text is parsed again for each key that changes.
const maxMergedKeys = 32

// mergeFrontMatter returns front with every key of given set in it. It skips a key that cannot be read or set.
func mergeFrontMatter(front, given string) (string, error) {
	old, oldErr := parseDocument(front, noSections)
	doc, err := parseDocument(given, noSections)
	if oldErr != nil || err != nil || doc.root == nil || given == front {
		return front, nil
	}
	errTooMany := fmt.Errorf("this changes over %d keys of the front matter, or that has over %d; "+
		"send the instructions without it, and change it with replace", maxMergedKeys, maxKeys)
	if doc.hasTooManyKeys() || old.hasTooManyKeys() {
		return "", errTooMany
	}
	before, changed := old.values(noSections), 0
	for _, e := range doc.entries {
		var value any
		if e.value.Decode(&value) != nil {
			continue
		}
		if text, ok := before[e.name]; ok && text == valueText(value) {
			continue
		}
		changed++
		if changed > maxMergedKeys {
			return "", errTooMany
		}
		if edited, err := setKey(front, e.name, value, noSections); err == nil {
			front = edited
		}
	}
	return front, nil
}

func withDescription(text, description string) (string, error) {
	m, err := splitFrontMatter(text)
	if err != nil {
		return "", err
	}
	if m.open == "" {
		m.open, m.end = "---\n", "---\n"
	}
	m.front, err = setKey(m.front, "description", description, noSections)
	return m.open + m.front + m.end + m.body, err
}
