package configs

import (
	"slices"
	"strings"
)

// A Memory is one entry of a memory file: a line, and those indented under it.
type Memory struct {
	Lines string // as the file has them
	Text  string // on one line, without its bullet
}

// NewMemory returns the entry that holds text. It is always a single item of a
// list, so it cannot pass for a heading of the prompt.
func NewMemory(text string) Memory {
	text = strings.Join(strings.Fields(text), " ")
	text = strings.TrimPrefix(strings.TrimPrefix(text, "- "), "* ")
	return Memory{"- " + text + "\n", text}
}

// Is reports whether two entries say the same, but for letter case and a full stop.
func (m Memory) Is(other Memory) bool { return m.key() == other.key() }

// Mentions reports whether other is a part of m.
func (m Memory) Mentions(other Memory) bool { return strings.Contains(m.key(), other.key()) }

func (m Memory) key() string { return strings.ToLower(strings.TrimSuffix(m.Text, ".")) }

// Memories splits a memory file. Headings and blank lines have no Text, and the
// Lines of all together are the file.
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

// Forget returns a memory file without an entry.
func Forget(text string, entry Memory) string {
	var kept strings.Builder
	for _, m := range slices.DeleteFunc(Memories(text), entry.Is) {
		kept.WriteString(m.Lines)
	}
	return kept.String()
}
