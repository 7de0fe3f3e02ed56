package ledger

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"

	"assent/gitops"
	"assent/texts"
)

// A Kind is what happened in an event.
type Kind string

// The kinds of event.
const (
	EventProposed   Kind = "proposed"
	EventClassified Kind = "classified"
	EventPassed     Kind = "passed"
	EventVetoed     Kind = "vetoed"
	EventHeld       Kind = "held"
	EventUnreviewed Kind = "unreviewed"
	EventRestacked  Kind = "restacked"
	EventConflicted Kind = "conflicted"
	EventSuperseded Kind = "superseded"
	EventRevised    Kind = "revised"
	EventOverridden Kind = "overridden"
	EventDenied     Kind = "denied"
	EventApproved   Kind = "approved"
	EventAborted    Kind = "aborted"
	EventApplied    Kind = "applied"
	EventReverted   Kind = "reverted"
	EventBootFailed Kind = "boot_failed"
)

// The actors that are not people.
const (
	Assistant = "assistant"
	Precheck  = "precheck"
	Critic    = "critic"
	Verify    = "verify"
	Assent    = "assent"
	Policy    = "policy" // the setting that lets added memories be applied without asking
)

// An Event is one commit of the ledger.
type Event struct {
	ID       int         `json:"id"` // counts from 1 over the whole ledger
	Proposal int         `json:"proposal"`
	Kind     Kind        `json:"event"`
	Actor    string      `json:"actor"`
	Time     time.Time   `json:"time"`
	Reason   string      `json:"reason,omitempty"`
	Via      string      `json:"via,omitempty"`
	Commit   gitops.Hash `json:"commit,omitempty"`
	Digest   string      `json:"digest,omitempty"`
	Title    string      `json:"title,omitempty"` // the proposal's title; set when an event is read
	Place    string      `json:"place,omitempty"` // the proposal's place; set when an event is read
}

// ActorName returns the actor's name without an email address.
func (e Event) ActorName() string {
	name, _, _ := strings.Cut(texts.OneLine(e.Actor), " <")
	return name
}

func (e Event) subjectPrefix() string {
	return fmt.Sprintf("Proposal %d %s by %s: ", e.Proposal, e.Kind, e.ActorName())
}

func (e Event) message(title string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s%s\n\n%s", e.subjectPrefix(), title, paragraph(e.Reason))
	fmt.Fprintf(&out, "Proposal: %d\nEvent: %s\nActor: %s\n", e.Proposal, e.Kind, texts.OneLine(e.Actor))
	for _, t := range [][2]string{
		{"Commit", string(e.Commit)}, {"Via", e.Via}, {"Digest", e.Digest}, {"Sequence", strconv.Itoa(e.ID)},
	} {
		if t[1] != "" {
			fmt.Fprintf(&out, "%s: %s\n", t[0], t[1])
		}
	}
	return out.String()
}

// margin indents every line of free text in a commit or a note, so that a model's text cannot pass for a trailer.
const margin = "    "

func indent(text string) string {
	var out strings.Builder
	for line := range strings.Lines(texts.Clean(text)) {
		if line != "\n" {
			out.WriteString(margin)
		}
		out.WriteString(texts.Terminated(line))
	}
	return out.String()
}

func paragraph(text string) string {
	if indented := indent(text); indented != "" {
		return indented + "\n"
	}
	return ""
}

// parseEvent reads an event from its commit. The ID is 0 if the commit is not an event.
func parseEvent(c gitops.Commit) Event {
	_, body, _ := strings.Cut(c.Message, "\n")
	var reason strings.Builder
	t := map[string]string{} // the trailers
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, margin) || line == "\n" {
			reason.WriteString(strings.TrimPrefix(line, margin))
		} else if key, value, ok := strings.Cut(line, ": "); ok {
			t[key] = strings.TrimSpace(value)
		}
	}
	e := Event{
		Kind: Kind(t["Event"]), Actor: t["Actor"], Time: c.Time.UTC(), Reason: strings.TrimSpace(reason.String()),
		Via: t["Via"], Commit: gitops.Hash(t["Commit"]), Digest: t["Digest"],
	}
	e.ID, _ = strconv.Atoi(t["Sequence"])
	e.Proposal, _ = strconv.Atoi(t["Proposal"])
	e.Title = strings.TrimPrefix(c.Subject(), e.subjectPrefix())
	return e
}

// A StrayError reports a commit on the ledger that is not an event.
type StrayError struct{ Commit gitops.Hash }

func (e *StrayError) Error() string {
	return fmt.Sprintf("the ledger's commit %s is not an event that assent wrote", e.Commit.Short())
}

// Events yields the ledger's events, newest first. It continues after a [*StrayError], and stops at any other error.
func (l *Ledger) Events() iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		for at := l.Tip(); ; {
			c, err := l.batch.Commit(at)
			if err != nil {
				yield(Event{}, err)
				return
			}
			at = c.Parent()
			if at == "" { // the first commit is no event
				return
			}
			e := parseEvent(c)
			if e.ID == 0 || c.Committer != gitops.Assent {
				err = &StrayError{c.Hash}
			}
			if !yield(e, err) {
				return
			}
		}
	}
}
