package guard_test

import (
	"strings"
	"testing"
	"time"

	. "assent/daemon/daemontest"
)

func TestATurnThatLeftProposalsEndsWithOneLine(t *testing.T) {
	p := newProject(t).as("codex", "one")
	p.edit("CLAUDE.md", "Two", "Zwei")
	p.expectSilence(p.as("codex", "other").stop())
	Mentions(t, p.stop(), "proposal 1 waits for your yes (Reword in CLAUDE.md: Zwei.)")
	p.expectSilence(p.stop())

	p.write("AGENTS.md", "One.\n")
	p.write("AGENTS.md", "Two.\n")
	p.write("GEMINI.md", "One.\n")
	if said := p.stop(); !strings.Contains(said, "proposals 3, 4 wait") || strings.Contains(said, `\n`) {
		t.Errorf("the turn ended with %s", said)
	}
}

func TestAQueueThatHasWaitedAWeekSaysSoOnceADay(t *testing.T) {
	const day = 24 * time.Hour
	p := newProject(t).as("codex", "one")
	p.edit("CLAUDE.md", "Two", "Zwei")
	p = p.as("codex", "later")
	p.expectSilence(p.after(6 * day).start())
	p.expectSilence(p.as("claude", "headless").after(8 * day).start())
	Mentions(t, p.after(8*day).start(), "a proposal has waited 8 days")
	p.expectSilence(p.after(8*day).start() + p.after(8*day).stop())
	Mentions(t, p.after(9*day).stop(), "9 days")
	Mentions(t, p.as("claude", attended).after(10*day).start(), "10 days")
	p.deny(1, "")
	p.expectSilence(p.after(11 * day).stop())
}
