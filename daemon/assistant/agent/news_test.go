package agent_test

import (
	"strings"
	"testing"

	"assent/daemon/assistant/consent"
	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestTheModelHearsOnceOfWhatTheOwnerDecidedElsewhere(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.audience = consent.Away
	s.say("Go", addRule("Rhyme."), addRule("Be blunt."), done)
	s.Approve(s.Expect(1, ledger.Pending))
	if _, err := s.Gate.Deny(t.Context(), 2, "Too rude.", "cli"); err != nil {
		t.Fatal(err)
	}
	s.say("And?", done)
	Mentions(t, s.lastRequest().Last(), `Proposal 1 ("Rhyme") was approved and applied.`,
		`Proposal 2 ("Be blunt") was denied by the owner, and nothing changed. The reason: Too rude.`)
	s.say("And now?", done)
	if last := s.lastRequest().Last(); strings.Contains(last, "Proposal") {
		t.Errorf("it was told again: %s", last)
	}
}
