package agent_test

import (
	"testing"

	"assent/daemon/assistant/consent"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

// constrained returns a session whose model gives each message this quick label.
func constrained(t *testing.T, label string, odds map[string]float64) *session {
	s := newSession(t, "  tool_calls: constrained")
	s.Model.Always(Glance, Likely(label, odds))
	s.Model.Always(Scope, Say("none"))
	s.Model.Always(Clash, Say(`{"line":"none"}`))
	return s
}

func TestAConstrainedModelSeesACallsResultAsAPlainMessage(t *testing.T) {
	t.Parallel()
	s := constrained(t, "chat (files)", map[string]float64{"chat": 1})
	s.say("List your files", Say(`{"tool":"list_files"}`), done)
	s.expect("ok text")
	s.expectSent("user:List  ")
	Mentions(t, s.lastRequest().Last(), "(The result of list_files", "playbooks/main.md")
	if sent := s.lastRequest(); len(sent.Tools) > 0 {
		t.Errorf("it was sent %s", sent.Body)
	}
}

func TestARetryThatBeginsWithACallLeavesOutTheFirstReply(t *testing.T) {
	t.Parallel()
	s := constrained(t, "chat (files)", map[string]float64{"chat": 1})
	s.say("List your files", Say(`{"tool":"none"}`), Say("Wrong"))
	s.say("", Say(`{"tool":"list_files"}`), Say("Right"))
	s.expectSent("user:List  ")
	s.say("Thanks", Say(`{"tool":"none"}`), done)
	s.expectSent("user:List  assistant:Right user:Thank ")
}

func TestAReplyThatAProposalFollowedStaysEvenIfItsMessageHadNoTopic(t *testing.T) {
	t.Parallel()
	s := constrained(t, "save The owner is vegan.", map[string]float64{"save": 0.6, "chat": 0.4})
	s.say("Vegan here, what shall I cook?", Say("Dal."), Say(`{"kind":"save","text":"The owner is vegan."}`))
	s.expect("text ask ok")
	s.say("How long does that take?", done, Say(`{"kind":"chat"}`))
	Mentions(t, s.Model.ChatRequests()[2].Messages, "Dal.\n\nProposal 1 was approved")
}

func TestARetryDoesNotMakeTheSameProposalAgain(t *testing.T) {
	t.Parallel()
	s := constrained(t, "rule (form) Always rhyme.", map[string]float64{"rule": 1})
	s.say("Always rhyme.")
	s.expect("ask ok")
	s.say("", done)
	s.expect("text")
	s.Expect(1, ledger.Applied)
}

func TestAReplyThatBreaksARuleIsRetractedAndOnlyItsRewriteIsSaved(t *testing.T) {
	t.Parallel()
	s := constrained(t, "chat (fruit)", map[string]float64{"chat": 1})
	s.Commit("playbooks/main.md", "Help.\n\n- Never say 'delicious'.\n")
	s.say("How is a mango?", Say("Delicious!"), Say("Tasty."))
	s.expect("text retract notice text")
	if len(s.history) != 2 || s.history[1].Content != "Tasty." {
		t.Errorf("it saved %+v", s.history)
	}
}

func TestAProgramIsSentOnlyTheRewriteOfAReplyThatBreaksARule(t *testing.T) {
	t.Parallel()
	s := constrained(t, "chat (fruit)", map[string]float64{"chat": 1})
	s.audience = consent.Program
	for _, rule := range []string{"Never say 'delicious'.", "Answer in at most two words.", "Always call me Boss."} {
		s.Commit("playbooks/main.md", "Help.\n\n- "+rule+"\n")
		s.say("How is a mango?", Say("It is delicious!"), Say("Tasty, Boss."))
		s.expect("notice text")
		Mentions(t, s.events[len(s.events)-1], "Tasty, Boss.")
	}
}

func TestATrialOfAConstrainedModelRepliesAndProposesNothing(t *testing.T) {
	t.Parallel()
	s := constrained(t, "rule (form) Always rhyme.", map[string]float64{"rule": 1})
	p := s.Propose(ledger.Pending, Append("playbooks/main.md", "- Be blunt."))
	s.Model.Chat(Say("Before."), Say("After."))
	if trial, err := s.Agent.Try(t.Context(), p.ID, "Always rhyme."); err != nil || trial.After != "After." {
		t.Errorf("got %+v, %v", trial, err)
	}
	s.ExpectStory(2, "")
}
