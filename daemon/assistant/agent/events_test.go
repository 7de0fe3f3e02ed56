package agent_test

import (
	"reflect"
	"testing"

	"assent/daemon/assistant/agent"
	"assent/daemon/llm"

	. "assent/daemon/daemontest"
)

func TestEveryEventIsReadBackFromItsNameAndItsJSON(t *testing.T) {
	t.Parallel()
	call := agent.NewCallEvent(llm.Call{ID: "a", Tool: "fly", Arguments: "{not JSON"})
	for _, want := range []agent.Event{
		agent.ConversationEvent{ID: "a", From: 2}, agent.NoticeEvent{Detail: "a"}, agent.TextEvent{Delta: "a"},
		agent.RetractEvent{}, call, agent.ProgressEvent{Detail: "a"}, agent.RequestEvent{CallEvent: call, Token: "a"},
		agent.ResultEvent{Content: "a"}, agent.ErrorEvent{Stopped: true}, agent.DoneEvent{},
	} {
		got, err := agent.ParseEvent(want.Name(), []byte(JSON(want)))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, %v, want %#v", got, err, want)
		}
	}
	if got, err := agent.ParseEvent("newer", []byte("{}")); got != nil || err != nil {
		t.Errorf("an unknown event gave %v, %v", got, err)
	}
}
