package chatapi

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"assent/daemon/assistant/turns"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func detached(c Client, message string) *Stream {
	c.T.Helper()
	return c.Start(map[string]any{"message": message, "detach": true})
}

func TestADetachedTurnWaitsForAnAnswerFromAnyDevice(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	r.Model.Chat(Chunks(Text("Let me see."), CallChunk("edit_playbook", rule), Finish("tool_calls")), Say(" Done."))
	first := detached(c, "Be brief")
	first.Until("text")
	_ = first.Close()

	phone, resumed := attach(c, first.Conversation, ""), attach(c, first.Conversation, first.LastID)
	request := phone.Until("tool_request")
	phone.Answer(200, request, true, "")
	phone.Answer(403, request, true, "")
	if whole, rest := phone.Finish(), resumed.Finish(); whole != "Let me see. Done." || rest != " Done." {
		t.Errorf("one saw %q, and the other %q", whole, rest)
	}
	r.Expect(1, ledger.Applied)
	if late := attach(c, first.Conversation, "").Finish(); late != "Let me see. Done." {
		t.Errorf("after its end it has %q", late)
	}
	if after := attach(c, first.Conversation, phone.LastID); after.Finish() != "" || len(after.Seen) != 1 {
		t.Errorf("after its last event it has %s", after)
	}
}

func TestADetachedTurnEndsWhenItIsStoppedOrItsTimeIsUp(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	s := detached(c, "/edit_playbook "+rule)
	request, route := s.Until("tool_request"), "/conversations/"+s.Conversation
	Mentions(t, c.Expect(200, "POST "+route+"/cancel", ""), `"cancelled":true`)
	Mentions(t, s.Until("error").Data, "you stopped", `"stopped":true`)
	s.Answer(403, request, true, "")
	Mentions(t, c.Expect(200, "GET "+route, ""), `"kind":"stopped"`, `"busy":false`)
	Mentions(t, c.Expect(200, "POST "+route+"/cancel", ""), `"cancelled":false`)

	r.Commit("assent.yaml", r.Read("assent.yaml")+"approval.timeout: 1s\n")
	s = detached(c, fetchCall)
	Mentions(t, s.Until("tool_request").Data, `"question":"Fetch this page?"`)
	_ = s.Close()
	attach(c, s.Conversation, "").Result("timeout")
	r.Expect(1, ledger.Pending)
}

func TestConversationsAreListedByLastUseSearchedRenamedAndDeleted(t *testing.T) {
	t.Parallel()
	r := New(t)
	c := serve(r)
	r.Model.Chat(Say("Lisbon."), Say("Yes."), Say("No."))
	a, b := r.Converse("", "Alpha"), r.Converse("", "Beta")
	expect := func(query, want string) {
		t.Helper()
		var titles []string
		body := c.Expect(200, "GET /conversations"+query, "")
		for _, h := range Decode[struct{ Conversations []turns.Heading }](t, body).Conversations {
			titles = append(titles, h.Title)
		}
		if got := strings.Join(titles, ", "); got != want {
			t.Errorf("%q lists %s, want %s", query, got, want)
		}
	}
	expect("", "Beta, Alpha")
	file := filepath.Join(r.Dir, ".git/assent/conversations", b+".jsonl")
	if err := os.Chtimes(file, time.Time{}, time.Now().Add(-time.Minute)); err != nil { // file times are coarse
		t.Fatal(err)
	}
	r.Converse(a, "More")
	expect("", "Alpha, Beta")
	expect("?before="+a, "Beta")
	expect("?text=LISBON", "Alpha")

	Mentions(t, c.Expect(200, "PATCH /conversations/"+b, `{"title": " A\ntrip "}`), `"title":"A trip"`)
	c.Expect(422, "PATCH /conversations/"+b, `{"title": " "}`)
	expect("?text=trip", "A trip")

	waiting := c.Start(map[string]any{"message": fetchCall, "conversation_id": b, "detach": true})
	waiting.Until("tool_request")
	c.Expect(204, "DELETE /conversations/"+b, "")
	waiting.Finish()
	c.Expect(404, "DELETE /conversations/"+b, "")
	expect("", "Alpha")
	if left, _ := filepath.Glob(filepath.Join(r.Dir, ".git/assent/*", b+"*")); len(left) > 0 {
		t.Errorf("it has left %s", left)
	}
}

// attach follows a conversation's turn, after an event if lastID is not empty.
func attach(c Client, id, lastID string) *Stream {
	c.T.Helper()
	s := c.Stream(c.Send(http.MethodGet, "/conversations/"+id+"/events", "", "Last-Event-ID", lastID))
	s.Conversation = id
	return s
}
