package turns_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"assent/daemon/assistant/turns"
	. "assent/daemon/daemontest"
	"assent/gitops/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func chat(r *Rig, id, message string) string {
	r.T.Helper()
	r.Model.Chat(Say("Reply."))
	return r.Converse(id, message)
}

func TestAConversationThatACrashCutShortGoesOn(t *testing.T) {
	t.Parallel()
	r := New(t)
	id := chat(r, "", "One")
	file := ".git/assent/conversations/" + id + ".jsonl"
	r.Write(file, r.Read(file)+`{"role":"user","content":"Read"}`+"\n"+
		`{"role":"assistant","content":"","calls":[{"id":"c","tool":"read_file","arguments":"{"}]}`+"\n"+
		`{"role":"tool","content":"`+strings.Repeat("torn", 99))
	r = r.Reopen()
	chat(r, id, "Two")
	chat(r, id, "Three")
	want := "user:One assistant:Reply user:Read assistant: tool:The t user:Two assistant:Reply user:Three "
	if got := r.Model.LastRoles(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAConversationFromANewerAssentIsRefused(t *testing.T) {
	t.Parallel()
	r := New(t)
	id := chat(r, "", "One")
	r.Write(".git/assent/conversations/"+id+".jsonl", `{"format":2}`+"\n")
	_, err := r.Turns.Get(id)
	Mentions(t, err, "upgrade assent")
}

func TestAnEmptyFileIsNoConversation(t *testing.T) {
	t.Parallel()
	r := New(t)
	id, empty := chat(r, "", "One"), "0fffffffffffff-aaaaaaaa"
	r.Write(".git/assent/conversations/"+empty+".jsonl", "")
	if list, err := r.Turns.List(turns.Query{Limit: 1}); err != nil || list[0].ID != id {
		t.Errorf("got %v, %v", list, err)
	}
	if _, err := r.Turns.Get(empty); !errors.Is(err, turns.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestASecretIsKeptOutOfEveryFileOfAConversation(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Model.Chat(Fail(400, "No such key as "+Key))
	id, events := r.Turn(turns.Request{Message: "My key is " + Key})
	if _, err := r.Turns.Rename(id, Key); err != nil {
		t.Fatal(err)
	}
	stem := ".git/assent/conversations/" + id
	all := r.Read(stem+".jsonl") + r.Read(stem+".notes") + fmt.Sprint(events)
	if Mentions(t, all, "No such key"); strings.Contains(all, Key) {
		t.Error(all)
	}
}
