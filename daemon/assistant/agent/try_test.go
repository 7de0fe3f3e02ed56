package agent_test

import (
	"errors"
	"strings"
	"testing"

	"assent/daemon/assistant/agent"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestATrialAnswersUnderBothVersionsAndCanOnlyRead(t *testing.T) {
	t.Parallel()
	r := New(t, "action_tool_policy: allow")
	p := r.Propose(ledger.Pending, Append("playbooks/main.md", "- Always rhyme."))
	r.Model.Chat(Say("Plain."), Call("remember", `{"text": "Rows"}`), Say("Rhymed."))
	trial, err := r.Agent.Try(t.Context(), p.ID, "Hi")
	if err != nil || trial != (agent.Trial{Before: "Plain.", After: "Rhymed."}) || r.Story(2) != "" {
		t.Fatalf("got %+v, %v", trial, err)
	}
	for i, sent := range r.Model.ChatRequests() {
		if strings.Contains(sent.System(), "- Always rhyme.") != (i > 0) || sent.Offers("remember") {
			t.Errorf("request %d is %s", i, sent.Body)
		}
	}
	r.Model.Chat(Fail(400, "broken"))
	if _, err := r.Agent.Try(t.Context(), p.ID, "Hi"); !errors.Is(err, agent.ErrModel) {
		t.Errorf("got %v", err)
	}
}
