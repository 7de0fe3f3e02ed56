package turns_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"assent/daemon/assistant/consent"
	"assent/daemon/assistant/turns"
	"assent/daemon/gate/proposals"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

// stalled starts a turn whose model does not answer until release.
func stalled(r *Rig, id string) (turn *turns.Turn, release func()) {
	r.T.Helper()
	reply, asked, release := Stall(Say("Late."))
	r.T.Cleanup(release)
	r.Model.Chat(reply)
	turn, err := r.Turns.Start(r.T.Context(), turns.Request{Conversation: id, Message: "Slowly"})
	if err != nil {
		r.T.Fatal(err)
	}
	<-asked
	return turn, release
}

func get(r *Rig, id string) *turns.Conversation {
	r.T.Helper()
	c, err := r.Turns.Get(id)
	if err != nil {
		r.T.Fatal(err)
	}
	return c
}

func TestASecondProcessIsToldThatTheConversationIsBusy(t *testing.T) {
	t.Parallel()
	r := New(t)
	turn, release := stalled(r, "")
	id, other := turn.Conversation, r.Reopen()
	_, startErr := other.Turns.Start(t.Context(), turns.Request{Conversation: id, Message: "Me too"})
	_, attachErr := other.Turns.Attach(t.Context(), id)
	for _, err := range []error{startErr, attachErr, other.Turns.Delete(t.Context(), id)} {
		if !errors.Is(err, turns.ErrBusy) {
			t.Errorf("got %v", err)
		}
	}
	if c := get(other, id); !c.Busy || len(c.Notes) > 0 {
		t.Errorf("got %+v", c)
	}
	release()
	for range turn.Events(t.Context(), 0) {
	}
	chat(other, id, "Two")
	chat(r, id, "Three")
	if got := r.Model.LastRoles(); got != "user:Slowl assistant:Late. user:Two assistant:Reply user:Three " {
		t.Error(got)
	}
}

func TestATurnThatWasCutOffSaysSoOnce(t *testing.T) {
	t.Parallel()
	for name, cutOff := range map[string]func(r *Rig) string{
		"by a stop": func(r *Rig) string {
			turn, _ := stalled(r, "")
			r.Turns.Drain(t.Context())
			return turn.Conversation
		},
		"by a kill": func(r *Rig) string {
			id := chat(r, "", "One")
			r.Write(".git/assent/turns/"+id, "\x00") // the mark of a running turn, with no lock
			return id
		},
	} {
		r := New(t)
		id := cutOff(r)
		r = r.Reopen()
		get(r, id)
		if c := get(r, id); c.Busy || len(c.Notes) != 1 || !strings.Contains(c.Notes[0].Detail, "cut off") {
			t.Errorf("%s: %+v", name, c)
		}
		turn, err := r.Turns.Attach(t.Context(), id)
		if err != nil {
			t.Fatal(err)
		}
		var replayed string
		for _, e := range turn.Events(t.Context(), 0) {
			replayed += fmt.Sprintln(e.Name(), e)
		}
		Mentions(t, replayed, "conversation {"+id, "error {this turn was cut off", "done")
	}
}

func TestAReplySoFarOutlivesAKillWithoutItsSecrets(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(func(w http.ResponseWriter, req Request) {
		fmt.Fprintf(w, "data: %s\n\n", Text("So far "+Key+" and"))
		w.(http.Flusher).Flush()
		<-req.HTTP.Context().Done()
	})
	turn, err := r.Turns.Start(t.Context(), turns.Request{Message: "Go on"})
	if err != nil {
		t.Fatal(err)
	}
	id, private := turn.Conversation, filepath.Join(".git", "assent")
	Eventually(t, "the reply is saved", func() bool {
		saved, _ := os.ReadFile(filepath.Join(r.Dir, private, "turns", id+".reply"))
		return strings.HasSuffix(string(saved), "}")
	})
	killed := New(t) // it gets the files as a kill would leave them, with no lock
	for _, name := range []string{"conversations/.jsonl", "conversations/.unread", "turns/", "turns/.reply"} {
		file := filepath.Join(private, strings.Replace(name, "/", "/"+id, 1))
		killed.Write(file, r.Read(file))
		if strings.Contains(r.Read(file), Key) {
			t.Errorf("%s has the secret", file)
		}
	}
	r.Turns.Drain(t.Context())
	get(killed, id)
	if c := get(killed, id); len(c.Messages) != 2 || len(c.Notes) != 1 || c.Notes[0].After != 2 || !c.Unread {
		t.Fatalf("got %+v", c)
	}
	Mentions(t, get(killed, id).Messages[1].Content, "So far")
}

func TestARetryAnswersTheLastMessageAndDoesNotRepeatIt(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Chunks(Text("Half a"), Finish("length")), Say("Whole."))
	id, _ := r.Turn(turns.Request{Message: "One"})
	if c := get(r, id); c.Messages[1].Content != "Half a" || c.Notes[0].Kind != turns.Failed || c.Notes[0].After != 2 {
		t.Errorf("got %+v", c)
	}
	r.Turn(turns.Request{Conversation: id, Retry: true})
	if got := r.Model.LastRoles(); got != "user:One " {
		t.Error(got)
	}
	chat(r, id, "Two")
	if got := r.Model.LastRoles(); got != "user:One assistant:Whole user:Two " {
		t.Error(got)
	}
}

func TestALaterDecisionReachesTheModelOnce(t *testing.T) {
	t.Parallel()
	for want, decide := range map[string]func(*Rig, *proposals.Proposal){
		"was approved and applied": func(r *Rig, p *proposals.Proposal) { r.Approve(p) },
		"was approved":             func(r *Rig, p *proposals.Proposal) { r.Git("merge", p.Branch) },
		"its branch was deleted":   func(r *Rig, p *proposals.Proposal) { r.Git("branch", "-D", p.Branch) },
		"The reason: Too terse": func(r *Rig, p *proposals.Proposal) {
			_, _ = r.Gate.Deny(t.Context(), p.ID, "Too terse", "cli")
		},
		"has since been reverted": func(r *Rig, p *proposals.Proposal) {
			_, _ = r.Gate.Revert(t.Context(), r.Approve(p).ID, proposals.Yes{Via: "cli"})
		},
	} {
		r := New(t)
		id, _ := r.Turn(turns.Request{Message: "/rule Be terse", Audience: consent.Away})
		last := func(message string) string {
			chat(r, id, message)
			sent := r.Model.ChatRequests()
			return sent[len(sent)-1].Said()
		}
		before := last("Before")
		decide(r, r.Expect(1, ledger.Pending))
		Mentions(t, last("After"), "Proposal 1", want, "After")
		if again := last("Again"); before != "Before" || again != "Again" {
			t.Errorf("with no news it was sent %q and %q", before, again)
		}
	}
}
