package daemontest

import (
	"fmt"

	"assent/daemon/assistant/agent"
	"assent/daemon/assistant/turns"
)

// Turn runs a turn to its end, and returns its conversation and its events.
func (r *Rig) Turn(req turns.Request) (id string, events []agent.Event) {
	r.T.Helper()
	turn, err := r.Turns.Start(r.T.Context(), req)
	if err != nil {
		r.T.Fatal(err)
	}
	for _, e := range turn.Events(r.T.Context(), 0) {
		events = append(events, e)
	}
	return turn.Conversation, events
}

// Converse sends a message that must be answered, in a new conversation if id is empty.
func (r *Rig) Converse(id, message string) string {
	r.T.Helper()
	id, events := r.Turn(turns.Request{Conversation: id, Message: message})
	for _, event := range events {
		if e, failed := event.(agent.ErrorEvent); failed {
			r.T.Error(e.Detail)
		}
	}
	return id
}

// LastRoles summarises the latest chat request, as each message's role and first five characters.
func (m *Model) LastRoles() (roles string) {
	sent := m.ChatRequests()
	for _, message := range sent[len(sent)-1].Messages[1:] {
		roles += fmt.Sprintf("%s:%.5s ", message.Role, withoutTime(message.Content))
	}
	return roles
}

// CorrectTwice stores a conversation in which the owner makes one correction twice, in these words.
// It then scripts the answers with which the next reflection proposes "Use metric units."
func (r *Rig) CorrectTwice(first, second string) (conversation string) {
	for _, message := range []string{first, second} {
		r.Model.Chat(Say("A reply."))
		conversation = r.Converse(conversation, message)
	}
	metric, isFault := Say(`{"kind": "style", "text": "Use metric units."}`), Say(`{"it_is": "fault"}`)
	r.Model.Chat(metric, isFault, metric, isFault, Say(`{"answer": "different"}`))
	return conversation
}
