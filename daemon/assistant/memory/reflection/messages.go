package reflection

import (
	"context"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/turns"
	"assent/daemon/llm"
)

// lookBack is how old a message can be and still teach something.
const lookBack = 60 * 24 * time.Hour

// A message is something that the owner typed.
type message struct {
	Source
	words   string
	time    time.Time
	earlier []message // in the same conversation
}

// unread returns the messages that no run has read, those of the oldest conversation first.
func (r *run) unread(ctx context.Context) (unread []message, err error) {
	since, exists := time.Now().Add(-lookBack), map[string]bool{}
	if r.forgotten, err = r.Recall.Forgotten(ctx, r.version, since); err != nil {
		return nil, err
	}
	headings, err := r.Conversations.List(turns.Query{Limit: math.MaxInt})
	for _, heading := range slices.Backward(headings) {
		exists[heading.ID] = true
		if heading.Updated.Before(since) {
			continue
		}
		c, err := r.Conversations.Get(heading.ID)
		if err != nil {
			continue // it has just been deleted, or opening it says what is wrong
		}
		for _, m := range r.ownersMessages(c) {
			if m.Message >= r.state.Read[c.ID] && m.time.After(since) {
				unread = append(unread, m)
			}
		}
	}
	maps.DeleteFunc(r.state.Read, func(id string, _ int) bool { return !exists[id] })
	r.state.Corrections = slices.DeleteFunc(r.state.Corrections, func(c correction) bool {
		quote, isThere := r.quote(c.Source)
		return !isThere || quote.Time.Before(since)
	})
	return unread, err
}

// ownersMessages leaves out commands, a schedule's message, one that is still being answered,
// any that has had its proposal, and any that tells what has since been forgotten.
func (r *run) ownersMessages(c *turns.Conversation) (all []message) {
	at := 0
	for exchange := range c.Messages.Exchanges() {
		first, source := exchange[0], Source{c.ID, at}
		at += len(exchange)
		hasProposed := slices.ContainsFunc(exchange, func(e agent.Entry) bool { return e.Proposal != 0 })
		isRunning := c.Busy && at == len(c.Messages)
		words := ownWords(first)
		if words != "" && !hasProposed && !isRunning && !r.forgotten.Since(first.Time).IsIn(words) {
			all = append(all, message{source, words, first.Time, all})
		}
	}
	return all
}

// pasted finds what the owner has marked as somebody else's: a fenced block or a quoted line.
var pasted = regexp.MustCompile("(?ms)^\\s*```.*?(?:^\\s*```|\\z)|^\\s*>[^\n]*")

// mostTyped is the length, in bytes, above which a message is taken for a pasted one.
const mostTyped = 1200

// ownWords returns what the owner typed in an entry, or "".
func ownWords(e agent.Entry) string {
	words := strings.TrimSpace(pasted.ReplaceAllString(e.Content, ""))
	if e.Role != llm.User || e.Scheduled || e.Piped || strings.HasPrefix(words, "/") || len(words) > mostTyped {
		return ""
	}
	return words
}
