package agent_test

import (
	"fmt"
	"strings"
	"testing"

	. "assent/daemon/daemontest"
)

func TestThePromptHasItsPartsInOrderAndWarnsOfMemoryThatDoesNotFit(t *testing.T) {
	r := New(t, "system_prompt: Be dry.", "model.context_tokens: 1024")
	memory := "# Memory\n\n"
	for i := range 100 {
		memory += fmt.Sprintf("- Fact %02d.\n", i)
	}
	r.Commit("playbooks/charter.md", "Be good.\n", "playbooks/main.md", "Help.\n",
		"memory/USER.md", "- Key "+Key+"\n", "memory/MEMORY.md", memory,
		"skills/trip/SKILL.md", "---\ndescription: Trips.\n---\nRead on demand.\n")
	version, err := r.Home.Current(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	rest := r.Agent.Prompt(t.Context(), version).String()
	if strings.Contains(rest, "Fact 70") || strings.Contains(rest, "on demand") {
		t.Errorf("it has too much:\n%s", rest)
	}
	for _, next := range []string{
		"Be good.", "Be dry.", "Help.", "Key [REDACTED]", "71 older lines", "Fact 71", "Fact 99",
		"trip (skills/trip/SKILL.md): Trips.", "Today is ",
	} {
		Mentions(t, rest, next)
		_, rest, _ = strings.Cut(rest, next)
	}
}
