package agent_test

import (
	"testing"

	"assent/daemon/assistant/agent"
	"assent/daemon/llm"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestAClientsConversationIsAnsweredWithItsPromptAndItsPages(t *testing.T) {
	t.Parallel()
	s := newSession(t, "tools.remember: allow")
	s.Model.Chat(Call("remember", `{"text": "Rows"}`), done)
	_, err := s.Agent.AnswerClient(t.Context(), agent.ClientChat{
		SystemPrompt: "Be dry.", URLs: []string{"https://a.example"},
		Messages: []llm.Message{
			{Role: llm.User, Content: "Hi"}, {Role: llm.Assistant, Content: "A"}, {Role: llm.Assistant, Content: "B"},
			{Role: llm.User, Content: "I row"},
		},
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	s.expectSent("user:Hi assistant:A\n\nB user:I row assistant: tool:Propo ")
	Mentions(t, s.lastRequest().System(), "personal assistant", "Be dry.")
	Mentions(t, s.Expect(1, ledger.Pending).Banners, "web_content")
}
