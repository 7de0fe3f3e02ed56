// Package prose sets a model's reply apart from what only looks like one: reasoning
// and tool calls that the server passed on as text, and a time stamp copied from the prompt.
//
// Nothing here is a security boundary. A call that is read from text goes the same
// way as any other, through consent and the gate.
package prose

import (
	"slices"
	"strings"

	"assent/daemon/llm"
)

// A Filter takes a reply as it streams, and shows only its prose.
type Filter struct {
	Show func(delta string)
	// Retract says that all that was shown was reasoning.
	Retract func()
	// Request is what the model was sent. What it only repeats from there is text.
	Request *llm.Request
	// Tools are the names that a call with no marker around it can have.
	Tools []string
	// OnlyOwnTools leaves a call of any other tool as text, marker or not. It is for
	// a client that may have tools of its own.
	OnlyOwnTools bool
	// Hold keeps the text back until </think> or the end.
	Hold bool
	// ThoughtAloud is set on meeting that tag with no opening one.
	ThoughtAloud bool

	held     string          // the end of what has arrived, if that may be a stamp's beginning
	text     strings.Builder // the reply so far, without its reasoning
	shown    int             // how much of that has been shown
	searched int             // how much of it is known to hold no end of the reasoning
	reasoned bool            // the reasoning has ended
}

const thinkOpen, thinkClose = "<think>", "</think>"

// Add takes the next piece of the reply.
func (f *Filter) Add(delta string) {
	delta, f.held = cutStamp(f.held + delta)
	f.take(delta)
}

func (f *Filter) take(delta string) {
	f.text.WriteString(delta)
	if !f.reasoned {
		f.dropReasoning()
	}
	if text := f.text.String(); f.reasoned || !f.Hold && !isOpenedBy(text, thinkOpen) {
		f.show(f.surelyProse(text))
	}
}

func isOpenedBy(text, tag string) bool { return strings.HasPrefix(strings.TrimSpace(text), tag) }

func (f *Filter) dropReasoning() {
	text := f.text.String()
	at := strings.Index(text[f.searched:], thinkClose)
	if at < 0 {
		f.searched = max(len(text)-len(thinkClose), 0)
		return
	}
	before, after := text[:f.searched+at], text[f.searched+at+len(thinkClose):]
	f.reasoned = true
	if !isOpenedBy(before, thinkOpen) {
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

// surelyProse returns how much of the text can be no part of a call or a tag.
func (f *Filter) surelyProse(text string) int {
	const enough = 100 // for a bare call to have named its tool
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

// Finish shows what was held back, and returns the prose. If the reply may have
// calls, it also returns those that the text ends with.
func (f *Filter) Finish(mayCall bool) (text string, calls []llm.Call) {
	f.take(f.held)
	text = f.text.String()
	if !f.reasoned && isOpenedBy(text, thinkOpen) {
		return "", nil // it never got past its reasoning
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
