package turns_test

import (
	"errors"
	"testing"

	"assent/daemon/assistant/turns"
	. "assent/daemon/daemontest"
)

func TestAReplyIsUnreadFromItsEndUntilItIsMarkedRead(t *testing.T) {
	t.Parallel()
	r := New(t)
	turn, release := stalled(r, "")
	id := turn.Conversation
	if err := r.Turns.MarkRead(id); err != nil || get(r, id).Unread {
		t.Errorf("while it runs: %v, %+v", err, get(r, id).Heading)
	}
	release()
	for range turn.Events(t.Context(), 0) {
	}
	r = r.Reopen()
	if list, err := r.Turns.List(turns.Query{Limit: 1}); err != nil || !list[0].Unread || !get(r, id).Unread {
		t.Errorf("after a restart: %v, %+v", err, list)
	}
	if err := r.Turns.MarkRead(id); err != nil || get(r, id).Unread {
		t.Errorf("once it is read: %v, %+v", err, get(r, id).Heading)
	}
	if err := r.Turns.MarkRead("../nothing"); !errors.Is(err, turns.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestAWatchedOrStoppedReplyLeavesItsConversationRead(t *testing.T) {
	t.Parallel()
	r := New(t)
	id := chat(r, "", "One")
	r.Model.Chat(Say("Reply."))
	r.Turn(turns.Request{Conversation: id, Message: "Two", Watched: true})
	if get(r, id).Unread {
		t.Error("a watched reply is unread")
	}
	stalled(r, id)
	if _, err := r.Turns.Cancel(t.Context(), id); err != nil || get(r, id).Unread {
		t.Errorf("a stopped reply: %v, %+v", err, get(r, id).Heading)
	}
}
