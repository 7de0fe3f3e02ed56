package agent

import (
	"slices"
	"time"

	"assent/critic/secret"
	"assent/daemon/llm"
	"assent/daemon/tools"
	"assent/gitops"
)

// A Conversation is a chat and all that was said in it.
type Conversation struct {
	Heading
	Messages []Entry `json:"messages"`

	size int64 // of the part of its file that is whole
}

// A Heading is what a list shows of a conversation.
type Heading struct {
	ID      string    `json:"id"`
	Title   string    `json:"title"`
	Created time.Time `json:"created"`
}

// An Entry is a message, with what assent knows of it and the model is not sent.
type Entry struct {
	llm.Message
	Time     time.Time    `json:"time"`
	Status   tools.Status `json:"status,omitempty"`
	Proposal int          `json:"proposal,omitempty"`
	// Read has the files that the model has now seen, each with the commit.
	Read map[string]gitops.Hash `json:"read,omitempty"`
	// Unseen is the first line that it has not seen of that file, if it has read only a part.
	Unseen int      `json:"unseen,omitempty"`
	URLs   []string `json:"urls,omitempty"` // the pages that it has now seen
	// Always is a tool that the owner lets run unasked from here on.
	Always string `json:"always,omitempty"`
}

func (e Entry) masked(secrets *secret.Scanner) Entry {
	e.Content, e.Reasoning, e.Calls = secrets.Mask(e.Content), secrets.Mask(e.Reasoning), slices.Clone(e.Calls)
	for i := range e.Calls {
		e.Calls[i].Arguments = secrets.Mask(e.Calls[i].Arguments)
	}
	read := map[string]gitops.Hash{}
	for path, commit := range e.Read {
		read[secrets.Mask(path)] = commit
	}
	e.Read, e.URLs = read, slices.Clone(e.URLs)
	for i, url := range e.URLs {
		e.URLs[i] = secrets.Mask(url)
	}
	return e
}

// readAt returns the commit at which the model last saw a file, or "".
func (c *Conversation) readAt(path string) gitops.Hash {
	for _, e := range slices.Backward(c.Messages) {
		if commit, ok := e.Read[path]; ok {
			return commit
		}
	}
	return ""
}

// unseen returns the first line that the model has not seen of each file that it
// has read, or 0 for one that it has seen whole.
func (c *Conversation) unseen() map[string]int {
	lines := map[string]int{}
	for _, e := range c.Messages {
		for path := range e.Read {
			lines[path] = e.Unseen
		}
	}
	return lines
}

// turnStart returns where the owner's latest message is.
func (c *Conversation) turnStart() int {
	for i, e := range slices.Backward(c.Messages) {
		if e.Role == llm.User {
			return i
		}
	}
	return 0
}

// urls returns the pages that the conversation has read, in turns that no longer
// fit the context too: the model may have repeated what they said.
func (c *Conversation) urls() (all []string) {
	for _, e := range c.Messages {
		for _, url := range e.URLs {
			if !slices.Contains(all, url) {
				all = append(all, url)
			}
		}
	}
	return all
}

func (c *Conversation) alwaysAllows(tool string) bool {
	return slices.ContainsFunc(c.Messages, func(e Entry) bool { return e.Always == tool })
}
