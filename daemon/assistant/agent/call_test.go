package agent_test

import (
	"strings"
	"testing"

	"assent/daemon/assistant/consent"

	. "assent/daemon/daemontest"
)

func TestTheModelIsToldWhyACallDidNotRun(t *testing.T) {
	t.Parallel()
	s := newSession(t, "tools.fetch_url: off")
	for want, call := range map[string]Reply{
		`no tool called "fly"; the tools are edit_playbook`: Call("fly", "{}"),
		"tools.fetch_url is off":                            Call("fetch_url", `{"url": "https://a.example"}`),
		"cut off at the token limit":                        Chunks(CallChunk("list_files", "{}"), Finish("length")),
	} {
		s.say("Go", call, done)
		Mentions(t, s.lastRequest().Last(), want)
	}
	if s.lastRequest().Offers("fetch_url") {
		t.Error("a tool that is off is offered")
	}
}

func TestASecretInAResultReachesNeitherTheModelNorTheOwner(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.Commit("note.md", "Key "+Key+"\n")
	s.say("Read", Call("read_file", `{"path": "note.md"}`), done)
	Mentions(t, s.lastRequest().Last(), "Key [REDACTED]")
	if strings.Contains(JSON(s.events)+JSON(s.history), Key) {
		t.Error("the secret was shown or saved")
	}
}

func TestThreeFailedEditsInARowEndTheEditsOfThatTurn(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.answer = &consent.Answer{}
	s.say("Go", addRule("One."), addRule("One."), addRule("Two."), addRule("Three."), done)
	s.expect("ask denied refused ask denied refused text")
	Mentions(t, s.lastRequest().Last(), "withheld for the rest of this turn")
	s.say("Again", addRule("Three."), done)
	s.expect("ask denied text")
}

func TestARewriteIsStaleAfterTheOwnersEditButNotAfterTheModelsOwn(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.Commit("playbooks/trip.md", "Pack.\n")
	rewrite := func(text string) Reply {
		return Call("edit_playbook", `{"name": "trip", "instructions": "`+text+`", "justification": "Reword"}`)
	}
	s.say("Go", Call("read_file", `{"path": "playbooks/trip.md"}`), rewrite("Pack light."), rewrite("Pack less."), done)
	s.expect("ok ask ok ask ok text")
	s.Commit("playbooks/trip.md", "Mine.\n")
	s.say("Go", rewrite("Pack nothing."), done)
	s.expect("refused text")
}
