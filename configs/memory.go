package configs

import (
	"io/fs"
	"slices"
	"strings"
	"time"

	"assent/texts"
)

// IsMemory reports whether a file of an assistant's home holds memories or notes.
func IsMemory(path string) bool { return strings.HasPrefix(path, "memory/") }

// A Memory is one entry of a memory file: a line, and any lines indented under it.
type Memory struct {
	Lines string // as the file has them
	Text  string // on one line, without its bullet
}

// NewMemory returns text as an entry. An entry is one list item, so it cannot pose as a heading of the prompt.
func NewMemory(text string) Memory {
	text = texts.Collapse(text)
	text = strings.TrimPrefix(strings.TrimPrefix(text, "- "), "* ")
	return Memory{"- " + text + "\n", text}
}

// notedOn is the time layout of the date at the end of an entry.
const notedOn = " (noted " + time.DateOnly + ")"

// On returns the entry with day as its date, as in "Likes tea. (noted 2027-03-01)".
func (m Memory) On(day time.Time) Memory { return NewMemory(m.Fact() + day.Format(notedOn)) }

// Fact returns the entry's text without its date.
func (m Memory) Fact() string {
	fact, _ := m.split()
	return fact
}

// IsNotedAfter reports whether the entry has a date, and that date is after day.
func (m Memory) IsNotedAfter(day time.Time) bool {
	_, noted := m.split()
	return noted > day.Format(notedOn)
}

func (m Memory) split() (fact, noted string) {
	if at := len(m.Text) - len(notedOn); at > 0 && strings.HasPrefix(m.Text[at:], " (noted ") {
		if _, err := time.Parse(notedOn, m.Text[at:]); err == nil {
			return m.Text[:at], m.Text[at:]
		}
	}
	return m.Text, ""
}

// Is reports whether two entries have the same text, ignoring their dates, letter case and a final full stop.
func (m Memory) Is(other Memory) bool { return m.key() == other.key() }

// Mentions reports whether m contains other's text, ignoring the same things as [Memory.Is].
func (m Memory) Mentions(other Memory) bool { return strings.Contains(m.key(), other.key()) }

func (m Memory) key() string { return strings.ToLower(strings.TrimSuffix(m.Fact(), ".")) }

// Memories splits a memory file into entries. Headings and blank lines are entries with no Text, so that joining all
// the Lines gives the file back.
func Memories(text string) []Memory {
	var all []Memory
	for line := range strings.Lines(text) {
		isBlank := strings.TrimSpace(line) == ""
		if last := len(all) - 1; last >= 0 && all[last].Text != "" && !isBlank && (line[0] == ' ' || line[0] == '\t') {
			line, all = all[last].Lines+line, all[:last]
		}
		m := Memory{Lines: line}
		if !isBlank && line[0] != '#' {
			m.Text = NewMemory(line).Text
		}
		all = append(all, m)
	}
	return all
}

// ReadMemories returns the entries of the given memory files, skipping a file that is missing or is not text.
func ReadMemories(fsys fs.FS, paths ...string) (all []Memory) {
	for _, path := range paths {
		text, _ := ReadText(fsys, path)
		all = append(all, Memories(text)...)
	}
	return slices.DeleteFunc(all, func(m Memory) bool { return m.Text == "" })
}

// Forget returns a memory file's text without the given entries.
func Forget(text string, entries ...Memory) string {
	var kept strings.Builder
	for _, m := range Memories(text) {
		if m.Text == "" || !slices.ContainsFunc(entries, m.Is) {
			kept.WriteString(m.Lines)
		}
	}
	return kept.String()
}
