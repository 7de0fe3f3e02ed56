package agent

import (
	"slices"
	"time"

	"assent/daemon/assistant/memory/recall"
	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
	"assent/gitops"
)

// A History is all that was said in a conversation, oldest first.
type History []Entry

// An Entry is a message, with what assent knows about it. Its JSON is both stored and part of the API.
type Entry struct {
	llm.Message
	Time   time.Time    `json:"time"`
	Status tools.Status `json:"status,omitempty"`
	// Commit is the version of the home that wrote a reply.
	Commit   gitops.Hash `json:"commit,omitempty"`
	Proposal int         `json:"proposal,omitempty"`
	// Read has the files that the model has now seen, each with the commit.
	Read map[string]gitops.Hash `json:"read,omitempty"`
	// Unseen is the first line that it has not seen of that file, if it has read only a part.
	Unseen int      `json:"unseen,omitempty"`
	URLs   []string `json:"urls,omitempty"` // the pages that it has now seen
	// Always is a tool that the owner lets run unasked from here on.
	Always string `json:"always,omitempty"`
	// News tells the model, ahead of the message, what has become of its proposals.
	News string `json:"news,omitempty"`
	// Told has the standing of each proposal that the news is about.
	Told map[int]string `json:"told,omitempty"`
	// Recalled is what the home knew that bears on this message of the owner's.
	Recalled []recall.Item `json:"recalled,omitempty"`
	// Topic is what a constrained model took the message that it replies to be about.
	Topic string `json:"topic,omitempty"`
	// Scheduled marks a message that a schedule sent.
	Scheduled bool `json:"scheduled,omitempty"`
	// Piped marks a message that holds another program's output.
	Piped bool `json:"piped,omitempty"`
}

// TurnStart returns the index of the owner's latest message, or -1.
func (h History) TurnStart() int {
	for i, e := range slices.Backward(h) {
		if e.Role == llm.User {
			return i
		}
	}
	return -1
}

// readAt returns the commit at which the model last saw a file, or "".
func (h History) readAt(path string) gitops.Hash {
	for _, e := range slices.Backward(h) {
		if commit, ok := e.Read[path]; ok {
			return commit
		}
	}
	return ""
}

// unseen returns the first line that the model has not seen of each file that it
// has read, or 0 for one that it has seen whole.
func (h History) unseen() map[string]int {
	lines := map[string]int{}
	for _, e := range h {
		for path := range e.Read {
			lines[path] = e.Unseen
		}
	}
	return lines
}

// URLs returns the pages that the conversation has read, in turns that no longer
// fit the context too: the model may have repeated what they said.
func (h History) URLs() (all []string) {
	for _, e := range h {
		for _, url := range e.URLs {
			if !slices.Contains(all, url) {
				all = append(all, url)
			}
		}
	}
	return all
}

func (h History) alwaysAllows(tool string) bool {
	return slices.ContainsFunc(h, func(e Entry) bool { return e.Always == tool })
}
