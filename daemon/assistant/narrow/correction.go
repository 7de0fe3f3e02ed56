package narrow

import (
	"context"
	"encoding/json"

	"assent/daemon/assistant/tools"
	"assent/daemon/llm"
)

// Correct returns the plan that adds a schedule at the time that the owner gave when they denied another. It returns
// the zero plan if the denied call added no schedule, or the reason gives no other time.
func (r Reader) Correct(ctx context.Context, message string, denied llm.Call, reason string) (Plan, error) {
	var before, after tools.EditScheduleArgs
	if denied.Tool != tools.EditSchedule || json.Unmarshal([]byte(denied.Arguments), &before) != nil || before.Delete {
		return Plan{}, nil
	}
	message, reason = shorten(message, r.Mask), shorten(reason, r.Mask)
	var t timing
	if err := r.ask(ctx, correctionQuestion.request(correction(message, reason), timingSchema()), &t); err != nil {
		return chatIfNoAnswer(Plan{}, err)
	}
	plan := r.addSchedule(t, message+" "+reason)
	_ = json.Unmarshal([]byte(plan.Call.Arguments), &after) // with no call, it stays without a time
	if after.At+after.Cron == "" || after.At == before.At && after.Cron == before.Cron {
		return Plan{}, nil
	}
	return plan, nil
}

func correction(message, reason string) string { return "Request: " + message + "\nThen: " + reason }

var correctionQuestion = question{
	system: `The owner asked their assistant to act at a later time, and then changed their mind. Never answer them. ` +
		`Say in a few English words what they change, and give the request as it now stands. ` +
		`Keep what they do not change.
once: on one day, at a time of day
delay: once, after some time
repeat: on some days, at a time of day
interval: every few minutes or hours
none: they no longer want it, or give no other time
A time has 24 hours. A date is MM-DD. The task is what the assistant does then, in English, without the time.`,
	examples: [][2]string{
		example(correction("remind me on friday at 3 to ring the vet", "no, 4"), timing{
			Owner: "changes the hour", Kind: "once", Day: "friday", Time: "16:00", Task: "Remind me to ring the vet.",
		}),
		example(correction("Remind me at noon to stretch", "forget it"), timing{Owner: "drops it", Kind: "none"}),
		example(correction("Recuérdame hoy a las ocho sacar la basura", "el lunes mejor"), timing{
			Owner: "changes the day", Kind: "once", Day: "monday", Time: "08:00", Task: "Remind me of the rubbish.",
		}),
		example(correction("On weekdays at 7, give me a riddle", "I meant in the evening"), timing{
			Owner: "changes the hour", Kind: "repeat", Days: []string{"weekdays"}, Time: "19:00",
			Task: "Give me a riddle.",
		}),
		example(correction("Remind me in an hour of the oven", "nope"), timing{Owner: "drops it", Kind: "none"}),
		example(correction("Remind me in an hour of the oven", "too late, 20 minutes"), timing{
			Owner: "changes the delay", Kind: "delay", Amount: 20, Unit: "minutes", Task: "Remind me of the oven.",
		}),
	},
}
