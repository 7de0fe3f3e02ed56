// Package prose separates the text of a model's reply from what else may arrive as text: reasoning and tool calls
// that the server did not parse, and a time stamp copied from the prompt.
//
// Nothing here is a security boundary. A call that is read from text goes the same
// way as any other, through consent and the gate.
package prose

import (
	"slices"
	"strings"

	"assent/daemon/llm"
)

// A Filter receives a streamed reply, and passes only the text meant for the user to Show.
type Filter struct {
	Show func(delta string)
	// Retract is called when the text shown so far turns out to be reasoning.
	Retract func()
	// Request is what the model was sent. A call that the model only quotes from it stays text.
	Request *llm.Request
	// Tools are the tools' names. A call with no marker around it counts only if it names one of these.
	Tools []string
	// OnlyOwnTools leaves a call of any other tool as text, even with a marker. It is for an API client that may
	// have its own tools.
	OnlyOwnTools bool
	// Hold shows nothing until </think> or the end of the reply.
	Hold bool
	// ThoughtAloud is set by the filter if the reply has </think> with no <think> before it.
	ThoughtAloud bool

	held     string          // the latest text, held back if it may be the start of a stamp
	text     strings.Builder // the reply so far, without its reasoning
	shown    int             // how many bytes of text have been shown
	searched int             // how many bytes of text have been searched for </think>
	reasoned bool            // </think> has been seen
}

const thinkOpen, thinkClose = "<think>", "</think>"

// Add takes the next piece of the reply.
func (f *Filter) Add(delta string) {
	delta, f.held = cutStamp(f.held + delta)
	f.addText(delta)
}

func (f *Filter) addText(delta string) {
	f.text.WriteString(delta)
	if !f.reasoned {
		f.dropReasoning()
	}
	if text := f.text.String(); f.reasoned || !f.Hold && !startsWith(text, thinkOpen) {
		f.show(f.safeLength(text))
	}
}

func startsWith(text, tag string) bool { return strings.HasPrefix(strings.TrimSpace(text), tag) }

func (f *Filter) dropReasoning() {
	text := f.text.String()
	at := strings.Index(text[f.searched:], thinkClose)
	if at < 0 {
		f.searched = max(len(text)-len(thinkClose), 0)
		return
	}
	before, after := text[:f.searched+at], text[f.searched+at+len(thinkClose):]
	f.reasoned = true
	if !startsWith(before, thinkOpen) {
		isMidSentence := strings.HasSuffix(before, " ") && !strings.HasSuffix(before, ". ")
		if isMidSentence || isInCode(before) || strings.Contains(before, thinkOpen) ||
			f.wasSent(thinkClose, strings.Contains) {
			return // the reply is about the tag
		}
		f.ThoughtAloud = true
	}
	if f.shown > 0 {
		f.Retract()
	}
	f.text.Reset()
	f.text.WriteString(after)
	f.shown = 0
}

// isInCode reports whether the text ends inside a code span or a fenced block.
func isInCode(text string) bool { return strings.Count(text, "`")%2 == 1 }

// safeLength returns how many bytes of text can be shown, because they cannot be the start of a call or a tag.
func (f *Filter) safeLength(text string) int {
	const enough = 100 // bytes within which a call with no marker names its tool
	if start := strings.TrimSpace(text); f.shown == 0 {
		namesTool := slices.ContainsFunc(f.Tools, func(name string) bool {
			return strings.Contains(start[:min(len(start), enough)], name)
		})
		mayBeName := slices.ContainsFunc(f.Tools, func(name string) bool {
			return strings.HasPrefix(name, start) || strings.HasPrefix(start, name+"(")
		})
		if start == "" || mayBeName || strings.ContainsAny(start[:1], "{[`") && (len(start) < enough || namesTool) {
			return 0
		}
	}
	for at := f.shown; at < len(text); at++ {
		if c := text[at]; c != '<' && c != '[' && c != 'f' {
			continue
		}
		rest := text[at:]
		isMarker := func(marker string) bool {
			return strings.HasPrefix(rest, marker) || strings.HasPrefix(marker, rest)
		}
		isTag := !f.reasoned &&
			(strings.HasPrefix(thinkClose, rest) || f.shown == 0 && strings.HasPrefix(thinkOpen, rest))
		if isTag || slices.ContainsFunc(markers, isMarker) && !isInCode(text[:at]) {
			return at
		}
	}
	return len(text)
}

func (f *Filter) show(end int) {
	delta := f.text.String()[f.shown:end]
	if f.shown == 0 {
		delta = f.withoutGap(delta)
	}
	if delta != "" {
		f.shown = end
		f.Show(delta)
	}
}

// withoutGap drops the blank lines between reasoning and the reply.
func (f *Filter) withoutGap(text string) string {
	if f.reasoned || strings.TrimSpace(text) == "" {
		return strings.TrimLeft(text, " \r\n")
	}
	return text
}

// Finish shows the text that was held back, and returns the whole text for the user. With mayCall, tool calls at
// the end of the reply are cut from the text and returned.
func (f *Filter) Finish(mayCall bool) (text string, calls []llm.Call) {
	f.addText(f.held)
	text = f.text.String()
	if !f.reasoned && startsWith(text, thinkOpen) {
		return "", nil // the reply ended inside its reasoning
	}
	if at, found := f.findCalls(text); mayCall && len(found) > 0 && at >= f.shown {
		text, calls = text[:at], found
	}
	f.show(len(text))
	return f.withoutGap(text), calls
}

// wasSent reports whether a passage is in the request, outside the model's own messages.
func (f *Filter) wasSent(passage string, contains func(text, passage string) bool) bool {
	return contains(f.Request.System, passage) || slices.ContainsFunc(f.Request.Messages, func(m llm.Message) bool {
		return m.Role != llm.Assistant && contains(m.Content, passage)
	})
}
