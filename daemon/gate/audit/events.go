package audit

import (
	"context"
	"errors"
	"slices"
	"strings"

	"assent/configs"
	"assent/daemon/gate/proposals"
	"assent/gitops"
	"assent/gitops/ledger"
	"assent/texts"
)

// An EventQuery selects events. An empty field matches every event.
type EventQuery struct {
	Page
	Proposal int
	Kinds    []string
	Text     string // a [texts.Search] of the title, the actor, the reason, the paths and the changed lines
}

// selector returns a function that reports whether an event matches q. It reads each proposal's patch at most once.
func (q EventQuery) selector(l *ledger.Ledger) func(ledger.Event) bool {
	search := texts.NewSearch(q.Text)
	notInChange := map[int]texts.Search{} // by proposal
	return func(e ledger.Event) bool {
		if !q.includes(e.ID) || len(q.Kinds) > 0 && !slices.Contains(q.Kinds, string(e.Kind)) {
			return false
		}
		about := e.Title + "\n" + e.Actor + "\n" + e.Reason + "\n" + e.Place
		if len(search.Missing(about)) == 0 {
			return true
		}
		if _, known := notInChange[e.Proposal]; !known {
			notInChange[e.Proposal] = search.Missing(changedText(l, e.Proposal))
		}
		return len(notInChange[e.Proposal].Missing(about)) == 0
	}
}

// changedText returns a proposal's paths and changed lines. It leaves out what cannot be read.
func changedText(l *ledger.Ledger, id int) string {
	var lines []string
	if record, err := l.Record(id); err == nil {
		for _, file := range record.Files {
			lines = append(lines, file.Path)
		}
	}
	patch, _ := l.Patch(id)
	for _, line := range gitops.ChangedLines(patch) {
		lines = append(lines, line[1:])
	}
	return strings.Join(lines, "\n")
}

// Events returns the ledger's events, newest first.
func (r *Reader) Events(ctx context.Context, q EventQuery) ([]ledger.Event, error) {
	v, err := r.gate.View(ctx)
	if err != nil {
		return nil, err
	}
	if q.Proposal == 0 {
		return latestEvents(v, q, 0)
	}
	record, err := v.Ledger.Record(q.Proposal)
	if err != nil {
		return nil, err
	}
	events, selects := []ledger.Event{}, q.selector(v.Ledger)
	for _, e := range slices.Backward(record.Events) {
		e.Title, e.Place = record.Title, record.Place
		if selects(e) && !q.isFull(len(events)) {
			events = append(events, e)
		}
	}
	return events, nil
}

// News is the recent events, and the proposals under review, for a client that watches the ledger.
type News struct {
	Events    []ledger.Event // oldest first
	Reviewing []int          // the proposals that wait for the critic or for verify
}

// NewsAfter returns what has happened since the event with this ID.
func (r *Reader) NewsAfter(ctx context.Context, after int) (news News, err error) {
	v, err := r.gate.View(ctx)
	if err != nil {
		return news, err
	}
	for _, id := range v.Ledger.Open() {
		if record, err := v.Ledger.Record(id); err != nil {
			return news, err
		} else if record.State == ledger.Reviewing && !v.IsFollower() {
			news.Reviewing = append(news.Reviewing, id)
		}
	}
	news.Events, err = latestEvents(v, EventQuery{}, after)
	slices.Reverse(news.Events)
	return news, err
}

// LastEvent returns the ID of the latest event, or 0.
func (r *Reader) LastEvent(ctx context.Context) (int, error) {
	v, err := r.gate.View(ctx)
	if err != nil {
		return 0, err
	}
	return v.Ledger.LastEvent(), nil
}

func latestEvents(v *proposals.View, q EventQuery, after int) ([]ledger.Event, error) {
	events, selects := []ledger.Event{}, q.selector(v.Ledger)
	for e, err := range v.Ledger.Events() {
		if _, stray := errors.AsType[*ledger.StrayError](err); stray {
			continue // Verify reports it
		} else if err != nil {
			return nil, err
		}
		if e.ID <= after || q.isFull(len(events)) {
			break
		}
		// A private proposal's record has the real title while it is open, and once it is applied.
		isWithheld := e.Title == ledger.PrivateTitle || e.Title == ledger.PasswordTitle
		if isWithheld || v.Version.Config.Guards == configs.Machine {
			if record, err := v.Ledger.Record(e.Proposal); err == nil {
				e.Title, e.Place = record.Title, record.Place
			}
		}
		if selects(e) {
			events = append(events, e)
		}
	}
	return events, nil
}
