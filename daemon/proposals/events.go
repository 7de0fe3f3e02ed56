package proposals

import (
	"context"
	"errors"
	"slices"

	"assent/gitops"
	"assent/gitops/ledger"
)

// Events returns the ledger's events, newest first: one proposal's, or with an
// id of 0 everyone's.
func (s *Service) Events(ctx context.Context, id int, page Page) ([]ledger.Event, error) {
	t, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	if id == 0 {
		return t.events(page, 0)
	}
	r, err := t.ledger.Record(id)
	if err != nil {
		return nil, err
	}
	events := []ledger.Event{}
	for _, e := range slices.Backward(r.Events) {
		if page.admits(e.ID) && !page.isFull(len(events)) {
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
		} else if r.State == ledger.Reviewing {
			news.Reviewing = append(news.Reviewing, id)
		}
	}
	news.Events, err = t.events(Page{}, after)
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

func (t *tx) events(page Page, after int) ([]ledger.Event, error) {
	events := []ledger.Event{}
	for e, err := range t.ledger.Events() {
		if _, stray := errors.AsType[*ledger.StrayError](err); stray {
			continue // Verify reports it
		} else if err != nil {
			return nil, err
		}
		if e.ID <= after || page.isFull(len(events)) {
			break
		}
		if page.admits(e.ID) {
			events = append(events, e)
		}
	}
	return events, nil
}
