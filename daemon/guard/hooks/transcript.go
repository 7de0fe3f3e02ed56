package hooks

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"iter"
	"os"
)

// A Mark is a point in an agent's transcript, which is a file with a JSON object on each line.
type Mark struct {
	File   string `json:"file,omitempty"`
	Offset int64  `json:"offset,omitempty"`
}

// markOf returns the end of a transcript, which need not exist yet.
func markOf(file string) Mark {
	if info, err := os.Stat(file); err == nil {
		return Mark{file, info.Size()}
	}
	return Mark{File: file}
}

// rowsWith yields the rows after the mark that contain a word. It reads nothing before the mark, so its cost does not
// grow with the conversation.
func (m Mark) rowsWith(word string) iter.Seq[fields] {
	return func(yield func(fields) bool) {
		file, err := os.Open(m.File)
		if err != nil {
			return
		}
		defer file.Close()
		if _, err := file.Seek(m.Offset, io.SeekStart); err != nil {
			return
		}
		for lines := bufio.NewReader(file); err == nil; {
			var line []byte
			var row fields
			line, err = lines.ReadBytes('\n')
			if bytes.Contains(line, []byte(word)) && json.Unmarshal(line, &row) == nil && !yield(row) {
				return
			}
		}
	}
}

// A Message is the text that begins a turn.
type Message struct {
	Text string `json:"text,omitempty"`
	ID   string `json:"id,omitempty"`
	From Mark   `json:"from,omitzero"` // where its row will be
}

// IsAgentsOwn reports whether the transcript shows that no person sent the message. Claude Code calls the same hook for
// a prompt that the model has scheduled, and for a sub-agent's report.
func (m Message) IsAgentsOwn() bool {
	if m.ID == "" {
		return false
	}
	for row := range m.From.rowsWith(m.ID) {
		if row.text("type") == "user" && row.text("promptId") == m.ID {
			return row.text("promptSource") == "system"
		}
	}
	return false
}
