package chatapi

import (
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

// awaitTopic reads the page's stream until it names a topic.
func awaitTopic(t *testing.T, stream io.ReadCloser, topic string) {
	t.Helper()
	defer time.AfterFunc(time.Minute, func() { _ = stream.Close() }).Stop()
	var seen strings.Builder
	for !strings.Contains(seen.String(), `"`+topic+`"`) {
		if _, err := io.CopyN(&seen, stream, 1); err != nil {
			t.Fatalf("the stream ended without %s: %s", topic, seen.String())
		}
	}
}

func TestThePagesStreamNamesWhatAnotherProcessChangesUntilItIsReplaced(t *testing.T) {
	t.Parallel()
	r := New(t)
	c, other := serve(r), r.Reopen()
	first := c.Send("GET", "/web/live?browser=a", "").Body
	elsewhere := c.Send("GET", "/web/live?browser=b", "").Body
	other.Converse("", "/read_file {}")
	awaitTopic(t, first, "chats")
	other.Commit("schedules/a.md", "---\ncron: 0 9 * * 0\n---\n/read_file {}\n")
	awaitTopic(t, first, "main")
	if _, _, err := other.Schedules.RunNow(t.Context(), "a"); err != nil {
		t.Fatal(err)
	}
	awaitTopic(t, first, "schedules")

	c.Send("GET", "/web/live?browser=a", "")
	rest, _ := io.ReadAll(first)
	Mentions(t, string(rest), "event: replaced")
	other.Propose(ledger.Pending, Write("playbooks/a.md", "A.\n"))
	awaitTopic(t, elsewhere, "ledger")
}

func TestAHandOverWaitsForADeferredAnswer(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Propose(ledger.Pending, Write("playbooks/a.md", "A.\n"))
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	handOver, handedOver := make(chan struct{}), make(chan error, 1)
	go func() { handedOver <- Serve(t.Context(), r.Daemon, socket, handOver) }()
	c := Client{T: t, URL: "http://" + socket.Addr().String(), Token: r.Home.Tokens().Owner}
	stream := c.Send("GET", "/web/live", "").Body
	reply, _, release := Stall(Say("Late."))
	defer release()
	r.Model.Chat(reply, Say("Late."))
	response := c.Send("POST", "/proposals/1/try", `{"message": "Hi"}`, deferHeader, "1")
	body, _ := io.ReadAll(response.Body)
	id := Decode[map[string]string](t, string(body))["id"]
	c.Expect(http.StatusAccepted, "GET /web/answers/"+id, "")
	c.Expect(http.StatusGone, "GET /web/answers/other", "")

	close(handOver)
	select {
	case err := <-handedOver:
		t.Fatal("it left while a request was running:", err)
	case <-time.After(2 * time.Second):
	}
	release()
	awaitTopic(t, stream, "answer:"+id)
	Mentions(t, c.Expect(http.StatusOK, "GET /web/answers/"+id, ""), "Late.")
	if err := <-handedOver; err != nil {
		t.Error(err)
	}
}
