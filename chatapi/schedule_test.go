package chatapi

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"assent/configs"
	"assent/daemon/gate/proposals"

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
	Mentions(t, JSON(edit(`"delete": true`).Until("tool_request").Proposal), "it no longer runs.")
	Mentions(t, JSON(r.Propose(ledger.Vetoed, Write("schedules/a.md", "No time.\n"))), "would not load", "cannot run")
}

const remindOfTheBank = `{"name": "bank", "at": "2099-03-02 09:00", "message": "Remind me to call the bank.", ` +
	`"justification": "Asked"}`

func TestAPlainReminderNeedsAYesAndNoCritic(t *testing.T) {
	t.Parallel()
	r := New(t, "timezone: UTC")
	s := serve(r).Chat("", "/edit_schedule "+remindOfTheBank)
	request := s.Until("tool_request")
	Mentions(t, JSON(request.Proposal), `"stakes":"low"`, `"state":"pending"`,
		`"reminder":{"when":"Monday 2 March 2099, 09:00 UTC","message":"Remind me to call the bank."}`)
	s.Answer(200, request, true, "")
	s.Finish()
	Mentions(t, r.Git("show", "main"), "+tools: []", "call the bank")
	r.Land(proposals.FileEdit{Path: "schedules/bank.md", Delete: true})
	if n := len(r.Model.CriticRequests()); n != 0 {
		t.Errorf("the critic was asked %d times", n)
	}
}

func TestAScheduleThatIsMoreThanAReminderGetsTheCriticAndTheWholeCard(t *testing.T) {
	t.Parallel()
	r := New(t, "tools: {fetch_url: allow}")
	const at = "---\nat: \"2099-03-02 09:00\"\n"
	for name, text := range map[string]string{
		"repeats":    "---\ncron: \"0 9 * * *\"\ntools: []\n---\n\nGo.\n",
		"tools":      at + "tools: [\"remember\"]\n---\n\nGo.\n",
		"any":        at + "---\n\nGo.\n",
		"command":    at + "tools: []\n---\n\n/reflect\n",
		"hidden":     at + "tools: []\n# Not on the card\n---\n\nGo.\n",
		"It is safe": at + "tools: []\n---\n\nGo.\n",
		"long":       at + "tools: []\n---\n\n" + strings.Repeat("Go on. ", 100) + "Go.\n",
	} {
		p := r.Propose(ledger.Pending, Write("schedules/"+name+".md", text))
		if p.Stakes != "high" || p.Card.Reminder != nil {
			t.Errorf("%s: %s", name, JSON(p))
		}
	}
	both := r.Propose(ledger.Pending,
		Write("schedules/a.md", at+"tools: []\n---\n\nGo.\n"), Write("playbooks/a.md", "Go.\n"))
	asked := serve(r).Chat("", "/edit_schedule "+remindOfTheBank).Until("tool_request").Proposal
	if both.Card.Reminder != nil || asked.Card.Reminder != nil { // it may have been meant to fetch a page
		t.Errorf("got %s and %s", JSON(both.Card), JSON(asked.Card))
	}
}

func TestACardSaysWhenItsOneTimeHasPassed(t *testing.T) {
	t.Parallel()
	r := New(t, "timezone: UTC")
	for days, want := range map[int]string{1: "as soon as it is approved", 8: "it will not run"} {
		at := time.Now().UTC().AddDate(0, 0, -days).Format(configs.AtLayout)
		p := r.Propose(ledger.Pending, Write(fmt.Sprintf("schedules/s%d.md", days), "---\nat: "+at+"\n---\nGo.\n"))
		Mentions(t, p.Card.Rows, want)
		if rows := fmt.Sprint(r.Approve(p).Card.Rows); strings.Contains(rows, want) {
			t.Error(rows)
		}
	}
}

func TestASmallModelProposesTheTimeThatADenialAsksFor(t *testing.T) {
	t.Parallel()
	r, c := small(t)
	at := func(clock string) Reply {
		return Say(`{"kind":"once","day":"tomorrow","time":"` + clock + `","task":"Remind me to ring Mum."}`)
	}
	r.Model.Chat(at("09:00"), at("10:00"), at("10:00"))
	s := c.Chat("", "Remind me tomorrow at 9 to ring Mum")
	s.Answer(200, s.Until("tool_request"), false, "no, make it 10")
	second := s.Until("tool_request")
	Mentions(t, second.Proposal.Diff, " 10:00")
	Mentions(t, r.Model.ChatRequests()[1].Last(), "at 9 to ring Mum", "make it 10")
	s.Answer(200, second, false, "never mind")
	s.Result("denied")
	s.Finish()
	if _, err := r.Audit.Get(t.Context(), 3); err == nil {
		t.Error("a reason that gives no other time has led to a proposal")
	}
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
