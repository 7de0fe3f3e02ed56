package daemontest

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"assent/daemon/gate/proposals"
)

// HTTP is the tests' own client. Closing any httptest.Server closes the idle connections
// of http.DefaultClient, which can fail the request of a test that runs in parallel.
var HTTP = &http.Client{Transport: &http.Transport{}}

// A Client calls the HTTP API as a program would.
type Client struct {
	T          testing.TB
	URL, Token string
}

// Request returns a request with the client's token. header lists more headers, as pairs of a name and a value.
func (c Client) Request(method, path, body string, header ...string) *http.Request {
	c.T.Helper()
	req, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+path, strings.NewReader(body))
	if err != nil {
		c.T.Fatal(err)
	}
	if c.Token != "" {
		req.Header.Set("Authorization", "Bearer "+c.Token)
	}
	for i := 0; i < len(header); i += 2 {
		req.Header.Set(header[i], header[i+1])
	}
	return req
}

// Send makes a request. The body is closed when the test ends.
func (c Client) Send(method, path, body string, header ...string) *http.Response {
	c.T.Helper()
	resp, err := HTTP.Do(c.Request(method, path, body, header...))
	if err != nil {
		c.T.Fatal(err)
	}
	c.T.Cleanup(func() { _ = resp.Body.Close() })
	return resp
}

// Expect makes a request such as "GET /ledger", checks its status, and returns its body.
func (c Client) Expect(status int, route, body string) string {
	c.T.Helper()
	method, path, _ := strings.Cut(route, " ")
	resp := c.Send(method, path, body)
	data, err := io.ReadAll(resp.Body)
	if err != nil || resp.StatusCode != status {
		c.T.Fatalf("%s: %d %s %v, want %d", route, resp.StatusCode, data, err, status)
	}
	if status >= 400 &&
		(resp.Header.Get("Content-Type") != "application/problem+json" ||
			Decode[struct{ Detail string }](c.T, string(data)).Detail == "") {
		c.T.Errorf("%s: %s is not a problem with a detail", route, data)
	}
	return string(data)
}

// Decode parses JSON.
func Decode[T any](t testing.TB, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// An Event is any event of a stream.
type Event struct {
	Name, Data                                                   string `json:"-"`
	Commit, Delta, Tool, Token, Status, Content, Detail, Caution string
	ID                                                           any
	Proposal                                                     *proposals.Proposal `json:"-"`
}

// A Stream is a response of server-sent events.
type Stream struct {
	Client
	Conversation string
	LastID       string // of the latest event that had one
	Seen         []Event
	Close        func() error
	lines        *bufio.Reader
}

// Stream reads a response as events.
func (c Client) Stream(resp *http.Response) *Stream {
	c.T.Helper()
	if resp.Header.Get("Content-Type") != "text/event-stream" {
		data, _ := io.ReadAll(resp.Body)
		c.T.Fatalf("not a stream: %d %s", resp.StatusCode, data)
	}
	return &Stream{Client: c, Close: resp.Body.Close, lines: bufio.NewReader(resp.Body)}
}

// Chat sends a message, in a new conversation if that is empty.
func (c Client) Chat(conversation, message string) *Stream {
	c.T.Helper()
	return c.Start(map[string]any{"message": message, "conversation_id": conversation})
}

// Start posts a body to /chat, and reads the first event.
func (c Client) Start(body map[string]any) *Stream {
	c.T.Helper()
	s := c.Stream(c.Send(http.MethodPost, "/chat", JSON(body)))
	s.Conversation, _ = s.Until("conversation").ID.(string)
	return s
}

// Until reads up to the next event with one of these names, and returns it.
func (s *Stream) Until(names ...string) Event {
	s.T.Helper()
	for name := ""; ; {
		line, err := s.lines.ReadString('\n')
		if err != nil {
			s.T.Fatalf("the stream ended before %s: %v, after %s", names, err, s)
		}
		field, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		switch field {
		case "id":
			s.LastID = value
		case "event":
			name = value
		case "data":
			e := Decode[Event](s.T, value)
			e.Name, e.Data = name, value
			if strings.HasPrefix(name, "tool_") {
				e.Proposal = Decode[struct{ Proposal *proposals.Proposal }](s.T, value).Proposal
			}
			s.Seen = append(s.Seen, e)
			if slices.Contains(names, name) {
				return e
			}
		}
	}
}

// Result reads up to the next tool_result event, which must have this status.
func (s *Stream) Result(status string) Event {
	s.T.Helper()
	e := s.Until("tool_result")
	if e.Status != status {
		s.T.Fatalf("the status is %s, want %s: %s", e.Status, status, e.Content)
	}
	return e
}

// Answer answers a tool_request, and checks the status of that.
func (s *Stream) Answer(status int, request Event, approved bool, reason string) string {
	s.T.Helper()
	return s.Expect(status, "POST /chat/approve", JSON(map[string]any{
		"conversation_id": s.Conversation, "token": request.Token, "approved": approved, "reason": reason,
	}))
}

// Finish reads to the end, and returns the text of the whole turn.
func (s *Stream) Finish() (text string) {
	s.T.Helper()
	s.Until("done")
	for _, e := range s.Seen {
		text += e.Delta
	}
	return text
}

func (s *Stream) String() (all string) {
	for _, e := range s.Seen {
		all += e.Name + " " + e.Data + "\n"
	}
	return all
}

// Poll sends requests continuously until stop is called, and fails the test if one is lost. They are POSTs, since Go's
// client would silently retry a GET.
func (c Client) Poll() (stop func()) {
	ctx, cancel := context.WithCancel(c.T.Context())
	var pollers sync.WaitGroup
	for _, keepAlive := range []bool{true, false} {
		client := &http.Client{Transport: &http.Transport{DisableKeepAlives: !keepAlive}}
		pollers.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
				resp, err := client.Post(c.URL+"/chat", "application/json", strings.NewReader("{}"))
				if err == nil {
					_, err = io.Copy(io.Discard, resp.Body)
					resp.Body.Close()
				}
				if err != nil || resp.StatusCode != http.StatusUnauthorized {
					c.T.Errorf("a request was lost: %v, %v", err, resp)
					return
				}
			}
		})
	}
	stop = func() { cancel(); pollers.Wait() }
	c.T.Cleanup(stop)
	return stop
}
