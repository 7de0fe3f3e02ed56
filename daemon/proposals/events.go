package proposals

import (
	"context"
	"errors"
	"slices"
	"strings"

	"assent/gitops"
	"assent/gitops/ledger"
)

// An EventQuery selects events. What is left empty selects all.
type EventQuery struct {
	Page
	Proposal int
	Kinds    []string
	Text     string // in the title, the actor or the reason, in any letter case
}

func (q EventQuery) selects(e ledger.Event) bool {
	return q.admits(e.ID) && (len(q.Kinds) == 0 || slices.Contains(q.Kinds, string(e.Kind))) &&
		(q.Text == "" || strings.Contains(strings.ToLower(e.Title+"\n"+e.Actor+"\n"+e.Reason), strings.ToLower(q.Text)))
}

// Events returns the ledger's events, newest first.
func (s *Service) Events(ctx context.Context, q EventQuery) ([]ledger.Event, error) {
	t, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	if q.Proposal == 0 {
		return t.events(q, 0)
	}
	r, err := t.ledger.Record(q.Proposal)
	if err != nil {
		return nil, err
	}
	events := []ledger.Event{}
	for _, e := range slices.Backward(r.Events) {
		if e.Title = r.Title; q.selects(e) && !q.isFull(len(events)) {
			events = append(events, e)
		}
	}
	return events, nil
}

// News is what someone who follows the ledger needs to know.
type News struct {
	Events    []ledger.Event // oldest first
	Reviewing []int          // the proposals that wait for the critic or for verify
}

// NewsAfter returns what has happened since the event with this ID.
func (s *Service) NewsAfter(ctx context.Context, after int) (news News, err error) {
	t, err := s.view(ctx)
	if err != nil {
		return news, err
	}
	for _, id := range t.ledger.Open() {
		if r, err := t.ledger.Record(id); err != nil {
			return news, err
		} else if r.State == ledger.Reviewing && !t.follows() {
			news.Reviewing = append(news.Reviewing, id)
		}
	}
	news.Events, err = t.events(EventQuery{}, after)
	slices.Reverse(news.Events)
	return news, err
}

// LastEvent returns the ID of the latest event, or 0.
func (s *Service) LastEvent(ctx context.Context) (int, error) {
	t, err := s.view(ctx)
	if err != nil {
		return 0, err
	}
	return t.ledger.LastEvent(), nil
}

// Root returns the commit that main was at when the home was made.
func (s *Service) Root(ctx context.Context) (gitops.Hash, error) {
	t, err := s.view(ctx)
	if err != nil {
		return "", err
	}
	return t.ledger.Root(), nil
}

func (t *tx) events(q EventQuery, after int) ([]ledger.Event, error) {
	events := []ledger.Event{}
	for e, err := range t.ledger.Events() {
		if _, stray := errors.AsType[*ledger.StrayError](err); stray {
			continue // Verify reports it
		} else if err != nil {
			return nil, err
		}
		if e.ID <= after || q.isFull(len(events)) {
			break
		}
		if q.selects(e) {
			events = append(events, e)
		}
	}
	return events, nil
}
