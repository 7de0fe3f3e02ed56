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
	URLs []string               `json:"urls,omitempty"` // the pages that it has now seen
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

// bytesPerToken is fewer than prose has, to leave room for code and JSON.
const bytesPerToken = 3

// replay returns the latest turns that fit in room bytes, and always the last.
// It cuts only where the owner spoke, so a call never loses its result.
func (c *Conversation) replay(room int) []llm.Message {
	start := len(c.Messages)
	for i, e := range slices.Backward(c.Messages) {
		room -= len(e.Content) + len(e.Reasoning)
		for _, call := range e.Calls {
			room -= len(call.Arguments)
		}
		if room < 0 && start < len(c.Messages) {
			break
		}
		if e.Role == llm.User {
			start = i
		}
	}

	var messages []llm.Message
	var unanswered []llm.Call
	for _, e := range c.Messages[start:] {
		if e.Role == llm.Tool {
			unanswered = slices.DeleteFunc(unanswered, func(call llm.Call) bool { return call.ID == e.CallID })
		} else {
			// Servers reject a call with no result, which is what a crash leaves.
			for _, call := range unanswered {
				messages = append(messages, llm.Message{
					Role: llm.Tool, CallID: call.ID,
					Content: "The turn was interrupted before this call ended. list_proposals shows whether it proposed anything.",
				})
			}
			unanswered = slices.Clone(e.Calls)
		}
		messages = append(messages, e.Message)
	}
	return messages
}
