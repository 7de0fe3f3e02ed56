package chatapi

import (
	"strings"
	"testing"

	. "assent/daemon/daemontest"
)

var costs = []string{
	"skills/trip/SKILL.md", "---\ndescription: Planning trips.\n---\nFor the cost, run cost.sh NIGHTS.\n",
	"skills/trip/scripts/cost.sh", `. scripts/rate.sh; echo "$(($1 * rate)) euros"`,
	"skills/trip/scripts/rate.sh", "rate=70",
}

func TestASmallModelRunsAScriptOfTheSkillThatFits(t *testing.T) {
	t.Parallel()
	r, c := small(t)
	r.Commit(costs...)
	r.Model.Chat(says(`{"kind":"chat"}`, `{"fits":"yes"}`, `{"script":"scripts/cost.sh"}`, `{"args":["3"],"stdin":""}`,
		"It is 210 euros.")...)
	s := c.Chat("", "What does a trip of three nights cost?")
	request := s.Until("tool_request")
	Mentions(t, request.Data, "Run this script?", "skills/trip/scripts/cost.sh")
	s.Answer(200, request, true, "")
	s.Finish()
	sent := r.Model.ChatRequests()
	if Mentions(t, sent[4].Last(), "210 euros"); strings.Contains(sent[2].Body, "rate.sh") {
		t.Error("it was offered a file that the skill does not name")
	}
}

func TestASmallModelIsNotAskedAboutAScriptThatMayNotRun(t *testing.T) {
	t.Parallel()
	r, c := small(t, "tools.run_snippet: off")
	r.Commit(costs...)
	r.Model.Chat(says(`{"kind":"chat"}`, `{"fits":"yes"}`, "I cannot work that out.")...)
	Mentions(t, c.Chat("", "What does a trip of three nights cost?").Finish(), "I cannot work that out.")
	Mentions(t, c.Chat("", `/run_script {"skill": "trip", "script": "cost.sh"}`).Result("refused").Content,
		"tools.run_snippet is off")
}

func TestThePageShowsAScriptAndItsArgumentsAsTextAndThenItsOutput(t *testing.T) {
	t.Parallel()
	r := New(t)
	r.Commit(costs...)
	p := browse(r, "")
	p.say(`/run_script {"skill": "trip", "script": "cost.sh", "args": ["2", "<b>a\nb</b>"]}`)
	p.see(".card", "Run this script?", "skills/trip/scripts/cost.sh", "$1 * rate", "scripts/rate.sh", `"<b>a\nb</b>"`)
	p.look("script")
	p.press("[data-action=approve]")
	p.see("[data-fence=assent-run]", "skills/trip/scripts/cost.sh", "140 euros", "exit code 0")
}
