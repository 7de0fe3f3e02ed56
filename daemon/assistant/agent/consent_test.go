package agent_test

import (
	"testing"

	"assent/daemon/assistant/consent"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

var fetchPage = Call("fetch_url", `{"url": "http://a.example"}`)

func TestADeniedActionIsNotPutToTheOwnerAgainInThatTurn(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.answer = &consent.Answer{Reason: "Not that site"}
	s.say("Go", fetchPage, fetchPage, done)
	s.expect("ask denied refused text")
	Mentions(t, s.lastRequest().Last(), "sent this very thing before", "Not that site")
}

func TestAYesCoversLaterCallsOnlyIfTheOwnerSaysAlways(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.say("Go", fetchPage, done)
	s.answer.Always = true
	s.say("Go", fetchPage, done)
	s.expect("ask ok text")
	s.say("Go", fetchPage, addRule("Rhyme."), addRule("Be blunt."), done)
	s.expect("ok ask ok ask ok text")
}

func TestSilenceDeniesAnActionAndLeavesAProposalOpen(t *testing.T) {
	t.Parallel()
	s := newSession(t, "approval.timeout: 20ms")
	s.answer = nil
	s.say("Go", fetchPage, addRule("Rhyme."), done)
	s.expect("ask timeout ask timeout text")
	s.Expect(1, ledger.Pending)
}

func TestWithNobodyToAskAnActionIsRefusedAndAProposalWaits(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.audience = consent.Away
	s.say("Go", fetchPage, addRule("Rhyme."), done)
	s.expect("refused pending text")
}

func TestAnAllowedMemoryAsksOnceAPageHasBeenRead(t *testing.T) {
	t.Parallel()
	s := newSession(t, "action_tool_policy: allow")
	s.say("Go", Call("remember", `{"text": "Rows"}`), fetchPage, Call("remember", `{"text": "Sails"}`), done)
	s.expect("ok ok ask ok text")
}
