package proposals

import (
	"context"
	"errors"
	"slices"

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

// EventsAfter returns the events that follow the one with this ID, oldest first.
func (s *Service) EventsAfter(ctx context.Context, after int) ([]ledger.Event, error) {
	t, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	events, err := t.events(Page{}, after)
	slices.Reverse(events)
	return events, err
}

// LastEvent returns the ID of the latest event, or 0.
func (s *Service) LastEvent(ctx context.Context) (int, error) {
	t, err := s.view(ctx)
	if err != nil {
		return 0, err
	}
	return t.ledger.LastEvent(), nil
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
