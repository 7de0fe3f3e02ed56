package agent_test

import (
	"testing"

	. "assent/daemon/daemontest"
)

func TestATurnStopsAtItsLimitOfSteps(t *testing.T) {
	t.Parallel()
	s, list := newSession(t, "agent.max_steps: 2"), Call("list_files", "{}")
	Mentions(t, s.run("Go", list, list, list), "stopped after 2 model calls", "agent.max_steps")
	s.expect("ok ok")
}

func TestAReplyThatIsEmptyOrCutOffIsAnError(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	Mentions(t, s.run("Hi", Say(" ")), "reply was empty")
	Mentions(t, s.run("Hi", Chunks(Text("Once upon"), Finish("length"))), "ran out of tokens", "model.max_tokens")
}

func TestAClaimOfAChangeGetsAWarningOnlyIfNothingWasProposed(t *testing.T) {
	t.Parallel()
	s, claim := newSession(t), Say("I have updated my instructions.")
	s.say("Rhyme", claim)
	s.expect("text notice")
	s.say("Rhyme", addRule("Rhyme."), claim)
	s.expect("ask ok text")
}
