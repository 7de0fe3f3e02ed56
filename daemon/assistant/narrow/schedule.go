package narrow

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"assent/configs"
	"assent/daemon/assistant/tools"
	"assent/texts"
	"assent/texts/rank"
)

// timeCue matches a reminder, a time of day or a repetition, in the common languages. A message that does not match
// is not asked about schedules.
var timeCue = texts.Pattern(`(?i)remind|schedul|recu[eé]rdame|recordatorio|av[ií]same|lembr|rappel|erinner|` +
	`ricordami|напом|提醒|リマインド|知らせ|` +
	`\d ?(am|pm|h\d*|uhr)\b|\d:\d\d|\d ?[時点]|o.clock|\b(a las?|às) \w|` +
	`\bat (\d|noon|midnight|half|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)|` +
	`\bin (\d+|an?|half an|\w+) (minute|min|hour|day|week)|` +
	`\b(every|each) (\w+ )?(\w*day|morning|evening|night|hour|minute|week|month)`)

// givesAFact matches a message such as "remember that ...", whose time is probably part of a fact.
var givesAFact = texts.Pattern(`(?i)^(please )?(remember|note|forget) that\b`)

func mayAskForSchedule(message string) bool {
	isOnlyAFact := givesAFact().MatchString(message) && !strings.Contains(strings.ToLower(message), "remind")
	return timeCue().MatchString(message) && !isOnlyAFact
}

// changeSchedule returns the plan that adds or cancels a schedule, or the zero plan if the message asks for neither.
func (r Reader) changeSchedule(ctx context.Context, message string) (Plan, error) {
	var t timing
	err := r.ask(ctx, scheduleQuestion.request("Message: "+message, timingSchema()), &t)
	if err != nil || t.Kind == "none" {
		return Plan{}, err
	} else if t.Kind == "cancel" {
		return r.cancelSchedule(message), nil
	}
	return r.addSchedule(t, message), nil
}

// addSchedule returns the plan that adds the schedule which the model has read in a message.
func (r Reader) addSchedule(t timing, message string) Plan {
	task := strings.TrimSpace(t.Task)
	args := tools.EditScheduleArgs{
		Name: r.unusedScheduleName(task), Message: task, Justification: justification("Schedule: "+task, message),
		At: t.at(r.Now, r.Config.Settings), Cron: t.cron(),
	}
	if args.At+args.Cron == "" || task == "" {
		return Plan{IsLasting: true, Notice: "assent could not tell when that is meant for, so nothing was proposed; " +
			`give a day and a time, as in "on Friday at 9:00"`}
	}
	if strings.HasPrefix(task, "Remind ") {
		args.Tools = []string{} // a reminder needs no tools
	}
	return lastingPlan(args)
}

// unusedScheduleName returns a name made of the first words of task, numbered if a schedule already has it.
func (r Reader) unusedScheduleName(task string) string {
	task = regexp.MustCompile(`^remind me (to |of |about |that )?`).ReplaceAllString(strings.ToLower(task), "")
	words := strings.FieldsFunc(task, func(c rune) bool { return !unicode.In(c, unicode.L, unicode.N) })
	stem := fmt.Sprintf("%.40s", cmp.Or(strings.Join(words[:min(len(words), 4)], "-"), "reminder"))
	for name, n := stem, 2; ; name, n = fmt.Sprint(stem, "-", n), n+1 {
		if _, err := fs.Stat(r.Config.FS, configs.SchedulePath(name)); err != nil {
			return name
		}
	}
}

// cancelSchedule returns the plan that deletes the schedule most like the message. If none is like it, it returns the
// zero plan, since the message may be about a rule.
func (r Reader) cancelSchedule(message string) Plan {
	all, _ := r.Config.Schedules()
	var lines []string
	for _, s := range all {
		lines = append(lines, s.Name+" "+strings.TrimPrefix(s.Message, "Remind me"))
	}
	alike := rank.Lines(lines, message)
	if len(alike) == 0 {
		return Plan{}
	}
	name := all[slices.Index(lines, alike[0])].Name
	why := justification("Cancel the schedule "+name, message)
	return lastingPlan(tools.EditScheduleArgs{Name: name, Delete: true, Justification: why})
}

func timed(message string, t timing) [2]string { return example("Message: "+message, t) }

var scheduleQuestion = question{
	system: `You read a message that the owner sent to their assistant. Never answer it. ` +
		`Say in a few English words what the owner does, and whether the assistant must act by itself at a later time.

once: on one day, at a time of day
delay: once, after some time
repeat: on some days, at a time of day
interval: every few minutes or hours
cancel: it must stop a reminder or a regular task
none: anything else, such as a question, a remark, a fact, or how to reply

A time has 24 hours. A date is MM-DD. The task is what the assistant does then, in English, without the time.`,
	examples: [][2]string{
		timed("remind me on friday at 3 to ring the vet", timing{
			Owner: "wants a reminder", Kind: "once", Day: "friday", Time: "15:00", Task: "Remind me to ring the vet.",
		}),
		timed("I get up at six every day, is that healthy?", timing{Owner: "asks about sleep", Kind: "none"}),
		timed("Todos los lunes y jueves a las ocho y media, dame una receta", timing{
			Owner: "wants a regular task", Kind: "repeat", Days: []string{"monday", "thursday"}, Time: "08:30",
			Task: "Give me a recipe.",
		}),
		timed("Remind me what a gerund is", timing{Owner: "asks about grammar", Kind: "none"}),
		timed("Erinnere mich in einer halben Stunde an den Ofen", timing{
			Owner: "wants a reminder", Kind: "delay", Amount: 30, Unit: "minutes", Task: "Remind me of the oven.",
		}),
		timed("Note that my shift starts at 7am on weekdays", timing{Owner: "gives a fact to keep", Kind: "none"}),
		timed("On weekdays at noon, give me a riddle", timing{
			Owner: "wants a regular task", Kind: "repeat", Days: []string{"weekdays"}, Time: "12:00",
			Task: "Give me a riddle.",
		}),
		timed("No more watering reminders please", timing{Owner: "ends a reminder", Kind: "cancel"}),
		timed("Each evening ask me how the day went", timing{
			Owner: "wants a regular task", Kind: "repeat", Days: []string{"daily"}, Time: "19:00",
			Task: "Ask me how the day went.",
		}),
		timed("Make me a plan for every evening of the holiday", timing{Owner: "wants a plan now", Kind: "none"}),
		timed("Write an invitation for tomorrow at 5pm", timing{Owner: "wants a text now", Kind: "none"}),
		timed("Rappelle-moi le 3 mars de payer l'assurance", timing{
			Owner: "wants a reminder", Kind: "once", Day: "03-03", Time: "09:00",
			Task: "Remind me to pay the insurance.",
		}),
		timed("Always remind me of the risks when I ask about shares",
			timing{Owner: "sets how to reply", Kind: "none"}),
	},
}
