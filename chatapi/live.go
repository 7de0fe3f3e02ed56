package chatapi

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// The page's one stream. A browser opens only six connections to a server, across all its windows, so one window holds
// this stream for the rest. It carries no content. It names the topics that have changed, and each view then fetches
// what it shows. web/live.js lists the topics.

const (
	// livePause is the least time between two events, so that a fast model does not cause a request for each word.
	livePause = 50 * time.Millisecond
	// liveCheck is how often the stream looks at the files that another process may have changed.
	liveCheck = 500 * time.Millisecond
)

var errReplaced = errors.New("another window has taken the stream")

// liveStreams holds the stream that each browser has open.
type liveStreams struct {
	byBrowser sync.Map // from the name that a browser has given itself to a *context.CancelCauseFunc
}

// replace ends a browser's earlier stream, which a frozen window could never close, and returns the new one's context.
func (l *liveStreams) replace(ctx context.Context, browser string) (_ context.Context, done func()) {
	ctx, end := context.WithCancelCause(ctx)
	if earlier, ok := l.byBrowser.Swap(browser, &end); ok {
		endEarlier := *earlier.(*context.CancelCauseFunc)
		endEarlier(errReplaced)
	}
	return ctx, func() {
		l.byBrowser.CompareAndDelete(browser, &end)
		end(nil)
	}
}

func (s *server) live(w http.ResponseWriter, r *http.Request) error {
	ctx, done := s.streams.replace(r.Context(), r.URL.Query().Get("browser"))
	defer done()
	watch := &topicWatch{server: s}
	watch.lastEvent, _ = s.Audit.LastEvent(r.Context()) // each view reports a ledger that cannot be read
	watch.versions = s.topicVersions(r.Context())
	out := &stream{w: w}
	defer out.close()
	out.open()
	for ctx.Err() == nil && s.roleOf(r) == owner { // the stream ends if its token is rotated
		gateChanged, chatsChanged, answered := s.Gate.Changed(), s.chatsChanged(), s.answers.finished.Next()
		if topics := watch.changed(ctx, gateChanged); len(topics) > 0 {
			out.send(0, "changed", topics)
			time.Sleep(livePause)
		}
		select {
		case <-ctx.Done():
		case <-gateChanged:
		case <-chatsChanged:
		case <-answered:
		case <-time.After(liveCheck):
		}
	}
	if errors.Is(context.Cause(ctx), errReplaced) {
		out.send(0, "replaced", nil)
	}
	return nil
}

// chatsChanged returns nil in the guard's home, which has no chats.
func (s *server) chatsChanged() <-chan struct{} {
	a, err := s.Assistant()
	if err != nil {
		return nil
	}
	return a.Turns.Changed()
}

// topicVersions returns, for each topic but the ledger's, a text that differs once that topic has changed.
func (s *server) topicVersions(ctx context.Context) map[string]string {
	versions := map[string]string{}
	if version, err := s.Home.Current(ctx); err == nil {
		versions["main"] = string(version.Tip.Commit)
	}
	for _, id := range s.answers.ready() {
		versions["answer:"+id] = "ready"
	}
	a, err := s.Assistant()
	if err != nil {
		return versions
	}
	versions["chats"] = a.Turns.Version()
	for id, event := range a.Turns.LastEvents() {
		versions["chat:"+id] = strconv.Itoa(event)
	}
	versions["schedules"] = s.schedulesVersion()
	return versions
}

// A topicWatch remembers what one stream has reported.
type topicWatch struct {
	*server
	versions  map[string]string
	lastEvent int             // of the ledger
	gate      <-chan struct{} // the gate's Changed channel when the ledger was last read
}

// changed returns the topics that have changed since it was last called. It reads the ledger only if the gate has
// a new Changed channel, which means that a ref has moved.
func (t *topicWatch) changed(ctx context.Context, gate <-chan struct{}) (topics []string) {
	if gate != t.gate {
		t.gate = gate
		topics = t.ledgerTopics(ctx)
	}
	versions := t.topicVersions(ctx)
	for topic, version := range versions {
		if version != t.versions[topic] {
			topics = append(topics, topic)
		}
	}
	t.versions = versions
	return topics
}

// ledgerTopics returns the numbers of the proposals that have new events, and "ledger" if there is any.
func (t *topicWatch) ledgerTopics(ctx context.Context) (topics []string) {
	news, _ := t.Audit.NewsAfter(ctx, t.lastEvent) // each view reports a ledger that cannot be read
	for _, e := range news.Events {
		t.lastEvent = e.ID
		topics = append(topics, strconv.Itoa(e.Proposal))
	}
	if len(topics) > 0 {
		topics = append(topics, "ledger")
	}
	return topics
}
