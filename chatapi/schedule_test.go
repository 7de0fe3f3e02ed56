package chatapi

import (
	"strings"
	"testing"
	"time"

	"assent/gitops/ledger"

	. "assent/daemon/daemontest"
)

func TestTheModelKnowsTheTimeAndEarlierMessagesStayAsTheyWereSent(t *testing.T) {
	t.Parallel()
	r := New(t, "timezone: Asia/Kathmandu")
	r.Model.Chat(Say("Hello."), Say("Late."))
	id := r.Converse(r.Converse("", "Hi"), "What time is it?")
	c, _ := r.Turns.Get(id)
	sent, zone := r.Model.ChatRequests(), time.FixedZone("", 5*3600+45*60)
	Mentions(t, sent[1].System(), "Asia/Kathmandu (UTC+05:45)")
	Mentions(t, sent[1].Last(), c.Messages[2].Time.In(zone).Format("2006-01-02 15:04"))
	if sent[0].Last() != sent[1].Messages[1].Content || c.Messages[0].Content != "Hi" {
		t.Error(sent[1].Messages, c.Messages)
	}
}

func TestAScheduleIsAHighStakesProposalThatKeepsWhatAnEditLeavesOut(t *testing.T) {
	t.Parallel()
	r := New(t, "timezone: UTC", `stakes.low: ["**"]`, "action_tool_policy: allow")
	c := serve(r)
	edit := func(arguments string) *Stream {
		return c.Chat("", `/edit_schedule {"name": "my news", "justification": "Asked", `+arguments+`}`)
	}
	s := edit(`"cron": "0 7 * * 1-5", "message": "Summarise.", "tools": []`)
	request := s.Until("tool_request")
	Mentions(t, JSON(request.Proposal), `"stakes":"high"`,
		"Every weekday at 07:00 (UTC). Next:", "It may read the home.")
	s.Answer(200, request, true, "")
	s.Finish()
	Mentions(t, edit(`"cron": "0 8 * * *"`).Until("tool_request").Proposal.Diff, "+cron: \"0 8 * * *\"\n tools: []\n")
	Mentions(t, edit(`"at": "2020-01-01 09:00"`).Result("error").Content, "has passed")
	Mentions(t, edit(`"cron": "daily"`).Result("error").Content, "a minute, an hour")
	Mentions(t, JSON(edit(`"delete": true`).Until("tool_request").Proposal), "It no longer runs.")
	Mentions(t, r.Propose(ledger.Vetoed, Write("schedules/a.md", "No time.\n")).Reason, "would not load")
}

func TestASmallModelsReadingOfATimeBecomesASchedule(t *testing.T) {
	t.Parallel()
	const remind = `"task":"Remind me to ring Mum."}`
	for answer, want := range map[string]string{
		`{"kind":"once","day":"tomorrow","time":"09:00",` + remind:           " 09:00\"\n+tools: []",
		`{"kind":"once","day":"02-28","time":"18:30",` + remind:              "-02-28 18:30",
		`{"kind":"delay","amount":2,"unit":"hours",` + remind:                "b/schedules/ring-mum-2.md",
		`{"kind":"interval","amount":15,"unit":"minutes",` + remind:          "*/15 * * * *",
		`{"kind":"repeat","days":["1","15"],"time":"09:05",` + remind:        "5 9 1,15 * *",
		`{"kind":"repeat","days":["weekdays"],"time":"07:00","task":"Sum."}`: "0 7 * * 1-5\"\n+---",
		`{"kind":"cancel"}`: "-Remind me to ring Mum.",
	} {
		r, c := small(t)
		r.Commit("schedules/ring-mum.md", "---\ncron: 0 9 * * 0\n---\nRemind me to ring Mum.\n")
		r.Model.Chat(Say(answer))
		diff := c.Chat("", "About that reminder to ring Mum").Until("tool_request").Proposal.Diff
		if !strings.Contains(diff, want) {
			t.Errorf("%s gave\n%s", answer, diff)
		}
	}
}

func TestAWordOfTheMessageDoesNotOverruleTheDayThatTheModelRead(t *testing.T) {
	t.Parallel()
	for _, message := range []string{
		"Every Friday at 5pm remind me to plan the weekend",
		"Note that I want a reminder on Fridays at 5pm, for weekday meals",
	} {
		r, c := small(t)
		r.Model.Chat(Say(`{"kind":"repeat","days":["friday"],"time":"17:00","task":"Remind me to plan."}`))
		Mentions(t, c.Chat("", message).Until("tool_request").Proposal.Diff, `"0 17 * * 5"`)
	}
}

func TestASmallModelDoesWhatAScheduleSaysAndMakesNoOther(t *testing.T) {
	t.Parallel()
	r, _ := small(t)
	r.Commit("schedules/a.md", "---\ncron: 0 9 * * 0\n---\nRemind me at 9:00 to ring Mum.\n")
	r.Model.Chat(Say("Ring Mum."))
	if _, reply, err := r.Schedules.RunNow(t.Context(), "a"); reply != "Ring Mum." || len(r.Model.ChatRequests()) != 1 {
		t.Error(reply, err)
	}
}
