package agent

import (
	"fmt"
	"slices"

	"assent/configs"
	"assent/daemon/llm"
)

func size(messages ...llm.Message) (bytes int) {
	const framing = 12
	for _, m := range messages {
		bytes += framing + len(m.Content) + len(m.Reasoning)
		for _, call := range m.Calls {
			bytes += framing + len(call.Tool) + len(call.Arguments)
		}
	}
	return bytes
}

// fit gives a request as much of the conversation as a context of so many tokens
// holds, and the reply what is left. It reports whether anything was left out.
func (c *Conversation) fit(req *llm.Request, tokens, maxReply int) (trimmed bool, err error) {
	fixed := len(req.System)
	for _, tool := range req.Tools {
		fixed += len(tool.Name) + len(tool.Description) + len(tool.Schema)
	}
	reserve := min(maxReply, tokens/4)
	room := (tokens-reserve)*configs.BytesPerToken - fixed
	start := c.firstThatFits(room)
	req.Messages = c.replay(start)
	shortened := dropResults(req.Messages, room)

	used := fixed + size(req.Messages...)
	if used/5 > tokens { // no tokenizer does better, and some servers would cut it without a word
		return false, fmt.Errorf("the prompt and this message take about %d tokens, and the model's context has %d; "+
			"send less, or raise model.context_tokens and the server's own size, which for Ollama is OLLAMA_CONTEXT_LENGTH", used/4, tokens)
	}
	req.MaxTokens = min(maxReply, max(tokens-used/configs.BytesPerToken, reserve))
	return start > 0 || shortened, nil
}

// firstThatFits returns where the latest turns that fit begin, or else the last.
// It cuts only where the owner spoke, so a call never loses its result; and in
// steps, so that the next few requests begin alike and the server's cache holds.
func (c *Conversation) firstThatFits(room int) (start int) {
	excess, step := -room, max(room/4, 1)
	for _, e := range c.Messages {
		excess += size(e.Message)
	}
	toDrop := (excess + step - 1) / step * step
	for i, e := range c.Messages {
		if e.Role == llm.User {
			if start = i; toDrop <= 0 {
				break
			}
		}
		toDrop -= size(e.Message)
	}
	return start
}

// dropResults makes a turn that is too long by itself fit, at the cost of the
// results that the model has already answered.
func dropResults(messages []llm.Message, room int) (dropped bool) {
	const gone = "(This result no longer fits in the context. Call the tool again if you need it.)"
	excess := size(messages...) - room
	answered := len(messages)
	for messages[answered-1].Role == llm.Tool {
		answered--
	}
	for i, m := range messages[:answered] {
		if excess > 0 && m.Role == llm.Tool && len(m.Content) > len(gone) {
			messages[i].Content, excess, dropped = gone, excess-len(m.Content)+len(gone), true
		}
	}
	return dropped
}

func (c *Conversation) replay(start int) (messages []llm.Message) {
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
