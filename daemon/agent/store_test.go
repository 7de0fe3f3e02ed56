package agent_test

import (
	"fmt"
	"strings"
	"testing"

	"assent/daemon/agent"

	. "assent/daemon/daemontest"
)

func chat(r *Rig, id, message string) string {
	r.T.Helper()
	r.Model.Chat(Say("Reply."))
	err := r.Agent.Chat(r.T.Context(), id, message, agent.Present, func(e agent.Event) {
		switch e := e.(type) {
		case agent.ConversationEvent:
			id = e.ID
		case agent.ErrorEvent:
			r.T.Error(e.Detail)
		}
	})
	if err != nil {
		r.T.Fatal(err)
	}
	return id
}

func lastSent(r *Rig) (roles string) {
	sent := r.Model.ChatRequests()
	for _, m := range sent[len(sent)-1].Messages[1:] {
		roles += fmt.Sprintf("%s:%.5s ", m.Role, m.Content)
	}
	return roles
}

func TestAConversationThatACrashCutShortGoesOn(t *testing.T) {
	r := New(t)
	id := chat(r, "", "One")
	file := ".git/assent/conversations/" + id + ".jsonl"
	r.Write(file, r.Read(file)+`{"role":"assistant","content":"","calls":[{"id":"c","tool":"read_file","arguments":"{"}]}`+"\n"+`{"role":"tool","content":"`+strings.Repeat("torn", 99))
	r = r.Reopen()
	chat(r, id, "Two")
	chat(r, id, "Three")
	if got, want := lastSent(r), "user:One assistant:Reply assistant: tool:The t user:Two assistant:Reply user:Three "; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAConversationFromANewerAssentIsRefused(t *testing.T) {
	r := New(t)
	id := chat(r, "", "One")
	r.Write(".git/assent/conversations/"+id+".jsonl", `{"format":2}`+"\n")
	_, err := r.Agent.Conversations.Get(id)
	Mentions(t, err, "upgrade assent")
}
