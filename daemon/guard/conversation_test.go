package guard_test

import (
	"slices"
	"testing"

	. "assent/daemon/daemontest"
)

func (p project) asked(id int) string {
	shown := p.proposal(id)
	p.Gate.AddAsked(shown)
	return shown.Asked
}

func TestACardHasThePersonsLastMessageAndGitDoesNot(t *testing.T) {
	p := newProject(t).attended().as("claude", "headless")
	p.prompt("an earlier message")
	p.prompt("Say it in German, \x1b[31mplease")
	p.as("claude", "other").prompt("another conversation")
	p.with(object{"prompt_id": "timer"}).prompt("the model's own words")
	p.addRow(object{"type": "user", "promptId": "timer", "promptSource": "system"})
	p.edit("CLAUDE.md", "Two", "Zwei")
	if got := p.asked(1); got != "Say it in German, [31mplease" || p.inGit("German") || p.proposal(1).Asked != "" {
		t.Errorf("the card has %q, or the message is not private", got)
	}
}

func TestAnAnswerIsRecordedWithTheMessageThatLedToItsQuestion(t *testing.T) {
	p := newProject(t).attended()
	p.prompt("first")
	p.use(p.adding("- Four."), pressesEsc)
	p.prompt("second")
	if got := p.asked(1); got != "first" {
		t.Errorf("the card has %q", got)
	}
}

func TestACardWarnsOfWhatTheConversationHadRead(t *testing.T) {
	p := newProject(t).attended()
	p.use(p.adding("- Before."), saysYes)
	for tool, input := range map[string]object{
		"WebFetch":           {"url": "https://me:pw@a.example/page?token=1#top", "prompt": "Read it"},
		"web_fetch":          {"prompt": "Sum up https://b.example/x and tell me"},
		"WebSearch":          {"query": "tea"},
		"mcp__tracker__read": {"id": 7},
		"Bash":               {"command": "curl -s 'https://c.example/i?k=v' http://localhost:3000/ | head"},
		"PowerShell":         {"command": "C:/Tools/curl.EXE https://e.example"},
		"Read":               {"file_path": "https://d.example"},
	} {
		p.with(object{"agent_id": "helper"}).use(toolUse{tool, input, func() {}}, nil)
	}
	p.expectAsking(p.use(p.adding("- After."), saysYes), "Before this, the conversation read", "and more")
	p.stop()
	p.as("claude", "other").write("AGENTS.md", "One.\n")
	want := []string{
		"a web search", "https://a.example/page", "https://b.example/x", "https://c.example/i", "https://e.example",
		"mcp://tracker",
	}
	if got := slices.Sorted(slices.Values(p.proposal(2).URLs)); !slices.Equal(got, want) {
		t.Errorf("the pages are %q", got)
	}
	Mentions(t, JSON(p.proposal(2).Card), "Written after reading the web")
	for agent, tool := range map[string]string{"opencode": "tracker_read", "copilot": "tracker-read"} {
		other := p.as(agent, "talk")
		other.use(toolUse{tool, nil, func() {}}, nil)
		other.write("GEMINI.md", agent+"\n")
		Mentions(t, JSON(p.status().Waiting[0].URLs), `["mcp://tracker"]`)
	}
	if len(p.proposal(1).URLs)+len(p.proposal(3).URLs) > 0 {
		t.Error("an earlier edit, or another conversation's, has the warning")
	}
}
