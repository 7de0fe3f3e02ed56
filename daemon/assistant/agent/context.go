package agent

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"assent/configs"
	"assent/daemon/llm"
	"assent/daemon/llm/prose"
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

func sizeOfTools(specs ...llm.ToolSpec) (bytes int) {
	for _, spec := range specs {
		bytes += len(spec.Name) + len(spec.Description) + len(spec.Schema)
	}
	return bytes
}

// timed ends each of the owner's messages with its time. There it never changes, so the
// model knows the time of day, and a server's cache of the conversation still holds.
func (h History) timed(zone *time.Location) History {
	h = slices.Clone(h)
	for i, e := range h {
		if e.Role == llm.User && !e.Time.IsZero() {
			h[i].Content += "\n\n" + prose.Stamp(e.Time.In(zone))
		}
	}
	return h
}

// fit gives a request as much of the conversation as a context of so many tokens
// holds, and the reply what is left. It reports whether anything was left out.
func (h History) fit(req *llm.Request, tokens, maxReply int) (trimmed bool, err error) {
	room := roomAfter(*req, tokens, maxReply)
	start := h.firstThatFits(room)
	req.Messages = h.replay(start)
	dropped := dropResults(req.Messages, room)
	cut := cutResults(req.Messages, room)

	used := sizeOf(*req)
	if used/5 > tokens { // no tokenizer does better, and some servers would cut it silently
		return false, fmt.Errorf("the prompt and this message take about %d tokens, and the model's context has %d; "+
			"send less, or raise %s and the server's own size, which for Ollama is OLLAMA_CONTEXT_LENGTH",
			used/4, tokens, configs.SettingName("model.context_tokens"))
	}
	req.MaxTokens = min(maxReply, max(tokens-used/configs.BytesPerToken, replyReserve(tokens, maxReply)))
	return start > 0 || dropped || cut, nil
}

func sizeOf(req llm.Request) (bytes int) {
	return len(req.System) + sizeOfTools(req.Tools...) + size(req.Messages...)
}

func replyReserve(tokens, maxReply int) int { return min(maxReply, tokens/4) }

// roomAfter returns how many bytes a context has left beside a request and its reply.
func roomAfter(req llm.Request, tokens, maxReply int) int {
	return (tokens-replyReserve(tokens, maxReply))*configs.BytesPerToken - sizeOf(req)
}

// leastResult is what a tool's result may take, in bytes, even where the reply has to give way.
const leastResult = 600

// resultRoom returns how many bytes the results of one reply's calls may take together: a third of the
// context, or less if they would push out the prompt or the owner's message.
func (t *turn) resultRoom() int {
	settings := t.version.Config.Settings.Model
	if t.model == nil { // a command, or another agent's call
		return settings.ContextTokens
	}
	req, _ := t.request()
	for _, e := range t.history[t.history.TurnStart():] {
		if e.Role != llm.Tool {
			req.Messages = append(req.Messages, e.Message)
		}
	}
	const notes = 300 // the time, and the lines that say what a result lacks
	return min(t.tokens, max(roomAfter(req, t.tokens, settings.MaxTokens)-notes, leastResult))
}

// repeatQuestion ends a request with the owner's message, if a result ends it and the context is
// nearly full. It is for Ollama, which silently drops earlier messages if our guess at the size is too low.
func repeatQuestion(req *llm.Request, question string, tokens int) {
	last := &req.Messages[len(req.Messages)-1]
	if last.Role == llm.Tool && sizeOf(*req) > tokens*configs.BytesPerToken/2 {
		last.Content += fmt.Sprintf("\n\n(This is for the owner's message: %.500s)", question)
	}
}

// firstThatFits returns where the latest turns that fit begin, or else the last.
// It cuts only where the owner spoke, so a call never loses its result; and in
// steps, so that the next few requests begin alike and the server's cache holds.
func (h History) firstThatFits(room int) (start int) {
	excess, step := -room, max(room/4, 1)
	for _, e := range h {
		excess += size(e.Message)
	}
	toDrop := (excess + step - 1) / step * step
	for i, e := range h {
		if e.Role == llm.User {
			if start = i; toDrop <= 0 {
				break
			}
		}
		toDrop -= size(e.Message)
	}
	return start
}

// dropResults shortens an overlong turn by dropping tool results that the model
// has already answered.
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

// cutResults shortens the results that the model has yet to answer, if they alone are too long.
func cutResults(messages []llm.Message, room int) (cut bool) {
	const note = "\n[truncated: the rest does not fit in the context]"
	excess := size(messages...) - room
	for i := len(messages) - 1; messages[i].Role == llm.Tool && excess > 0; i-- {
		text := messages[i].Content
		if keep := max(len(text)-excess-len(note), 2*leastResult); keep+len(note) < len(text) {
			messages[i].Content, cut = strings.ToValidUTF8(text[:keep], "")+note, true
			excess -= len(text) - len(messages[i].Content)
		}
	}
	return cut
}

// replay returns the entries from start on, as the model is sent them.
func (h History) replay(start int) (messages []llm.Message) {
	const interrupted = "The turn was interrupted before this call ended. " +
		"list_proposals shows whether it proposed anything."
	var unanswered []llm.Call
	closeCalls := func() { // servers reject a call with no result, which is what a crash leaves
		for _, call := range unanswered {
			messages = append(messages, llm.Message{Role: llm.Tool, CallID: call.ID, Content: interrupted})
		}
	}
	for i := start; i < len(h); i++ {
		e := h[i]
		if e.Role == llm.Tool {
			unanswered = slices.DeleteFunc(unanswered, func(call llm.Call) bool { return call.ID == e.CallID })
		} else {
			closeCalls()
			unanswered = slices.Clone(e.Calls)
		}
		if e.News != "" {
			e.Content = e.News + "\n\n" + e.Content
		}
		if !h.wasRetried(i) {
			messages = append(messages, e.Message)
		}
	}
	closeCalls()
	return messages
}

// wasRetried reports whether an entry is a reply that the model was then asked to give again.
func (h History) wasRetried(i int) bool {
	if h[i].Role != llm.Assistant || len(h[i].Calls) > 0 {
		return false
	} else if i == len(h)-1 {
		return true
	}
	isFollowedByAssentsCall := h[i].Topic != "" && h[i+1].Commit == "" // as a constrained model's reply may be
	return h[i+1].Role == llm.Assistant && !isFollowedByAssentsCall
}
