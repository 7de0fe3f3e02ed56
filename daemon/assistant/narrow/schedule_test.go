package narrow_test

import (
	"testing"

	"assent/daemon/assistant/tools"

	. "assent/daemon/daemontest"
)

const vetReminder = "---\nat: 2027-02-01 09:00\n---\nRemind me to ring the vet.\n"

func TestAReminderGetsAnUnusedNameAndNoTools(t *testing.T) {
	t.Parallel()
	plan := newReader(t, "schedules/ring-the-vet.md", vetReminder).read("Remind me on Monday at 3 to ring the vet",
		`{"kind":"once","day":"monday","time":"15:00","task":"Remind me to ring the vet."}`)
	expectCall(t, plan, tools.EditSchedule, `"at":"2027-01-11 15:00"`, `"name":"ring-the-vet-2"`, `"tools":[]`)
}

func TestARegularTaskKeepsItsTools(t *testing.T) {
	t.Parallel()
	plan := newReader(t).read("Every morning, give me a riddle",
		`{"kind":"repeat","days":["daily"],"time":"07:00","task":"Give me a riddle."}`)
	if args := Decode[tools.EditScheduleArgs](t, plan.Call.Arguments); args.Cron != "0 7 * * *" || args.Tools != nil {
		t.Errorf("got %+v", args)
	}
}

func TestATimeThatDoesNotExistProposesNothing(t *testing.T) {
	t.Parallel()
	plan := newReader(t).read("Remind me on 30 February", `{"kind":"once","day":"02-30","time":"09:00","task":"Go."}`)
	expectCall(t, plan, "")
	Mentions(t, plan.Notice, "could not tell when")
}

func TestOnlyAScheduleThatTheMessageNamesIsCancelled(t *testing.T) {
	t.Parallel()
	r := newReader(t, "schedules/vet.md", vetReminder)
	expectCall(t, r.read("Stop the vet reminder", `{"kind":"cancel"}`), tools.EditSchedule, `"delete":true`, `"vet"`)
	expectCall(t, r.read("Stop the dentist reminder", `{"kind":"cancel"}`, "chat (dentist)"), "")
}

func TestAFactWithATimeInItIsNoSchedule(t *testing.T) {
	t.Parallel()
	plan := newReader(t).read("Note that my shift starts at 7am",
		"save The owner's shift starts at 7am.", `{"kind":"save","text":"The owner's shift starts at 7am."}`)
	expectCall(t, plan, tools.Remember, "shift starts at 7am")
}
