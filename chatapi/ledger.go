package chatapi

import (
	"cmp"
	"net/http"

	"assent/daemon/gate/audit"
)

func (s *server) ledger(r *http.Request) (any, error) {
	id, idErr := queryInt(r, "proposal")
	pg, pageErr := queryPage(r)
	if err := cmp.Or(idErr, pageErr); err != nil {
		return nil, err
	}
	query := audit.EventQuery{Page: pg, Proposal: id, Kinds: queryList(r, "event"), Text: r.URL.Query().Get("text")}
	events, err := s.Audit.Events(r.Context(), query)
	return map[string]any{"events": events}, err
}

// events streams the ledger's new events, or all since the Last-Event-ID of a client that reconnects. It reads them
// from the ledger, not from a queue, so a slow client misses nothing.
func (s *server) events(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	only, onlyErr := queryInt(r, "proposal")
	last, ledgerErr := s.Audit.LastEvent(ctx)
	seen, seenErr := lastEventID(r, last)
	if err := cmp.Or(onlyErr, ledgerErr, seenErr); err != nil {
		return err
	}
	last = min(last, seen)
	out := &stream{w: w}
	defer out.close()
	out.open()
	for s.roleOf(r) != anyone { // the stream ends if its token is rotated
		changed := s.Gate.Changed()
		news, err := s.Audit.NewsAfter(ctx, last)
		if err != nil && ctx.Err() == nil {
			out.send(0, "error", map[string]string{"detail": s.Home.Mask(err.Error())})
		}
		for _, e := range news.Events {
			last = e.ID
			if only == 0 || e.Proposal == only {
				out.send(e.ID, "message", e)
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-changed:
		}
	}
	return nil
}
